//! Finding .NET on this machine.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX};
use std::env::var_os;
use std::path::{Path, PathBuf};

use framelab_document::InputError;
use semver::Version;

/// That of the real loader, and the one that framelab is tested with.
pub(crate) const MAJOR_VERSION: u64 = 10;
const USUAL_ROOTS: [&str; 5] = [
    "/usr/share/dotnet",
    "/usr/lib/dotnet",
    "/usr/lib64/dotnet",
    "/usr/local/share/dotnet",
    r"C:\Program Files\dotnet",
];

/// An installed .NET SDK.
#[derive(Clone, Debug)]
pub struct Sdk {
    pub(crate) program: PathBuf,
    pub(crate) hostfxr: PathBuf,
    pub(crate) compiler: PathBuf,
    /// The folder of the assemblies to compile against.
    pub(crate) references: PathBuf,
    /// The version of its runtime.
    pub version: String,
}

impl Sdk {
    /// The SDK in `DOTNET_ROOT`, or else the first that is on the path, in conda or in a usual place.
    pub fn find() -> Result<Self, String> {
        let named = var_os("DOTNET_ROOT").filter(|it| !it.is_empty()).map(PathBuf::from);
        let roots = named.clone().map_or_else(likely_roots, |root| vec![root]);
        roots.iter().find_map(|root| Self::at(&std::path::absolute(root).ok()?)).ok_or_else(|| {
            let lack = match (roots.iter().find(|root| root.join("host/fxr").is_dir()), named) {
                (Some(root), _) => format!("{} has a .NET without it", root.display()),
                (None, Some(root)) => format!("DOTNET_ROOT is {}, which has none", root.display()),
                (None, None) => "none was found".to_owned(),
            };
            format!(
                "framelab needs the .NET {MAJOR_VERSION} SDK, and {lack}. Install it from \
                 https://dotnet.microsoft.com/download or as conda-forge's `dotnet-sdk`, and put \
                 `dotnet` on the path or its folder in DOTNET_ROOT"
            )
        })
    }

    /// Like [`Self::find`], for a run that cannot do without it.
    pub fn for_run() -> Result<Self, InputError> {
        Self::find().map_err(|cause| InputError::new("--runtime dotnet", cause))
    }

    fn at(root: &Path) -> Option<Self> {
        let is_ours = |version: &Version| version.major == MAJOR_VERSION;
        let newest = |folder: &str, is_usable: &dyn Fn(&Version) -> bool| {
            let entries = root.join(folder).read_dir().ok()?.flatten();
            let versions = entries
                .filter_map(|it| Some((Version::parse(it.file_name().to_str()?).ok()?, it.path())));
            versions.filter(|(version, _)| is_usable(version)).max()
        };
        // A later hostfxr starts any earlier runtime.
        let hostfxr = newest("host/fxr", &|version| version.major >= MAJOR_VERSION)?.1;
        let references = newest("packs/Microsoft.NETCore.App.Ref", &is_ours)?.1;
        Some(Self {
            program: root.join(format!("dotnet{EXE_SUFFIX}")),
            hostfxr: hostfxr.join(format!("{DLL_PREFIX}hostfxr{DLL_SUFFIX}")),
            compiler: newest("sdk", &is_ours)?.1.join("Roslyn/bincore/csc.dll"),
            references: references.join(format!("ref/net{MAJOR_VERSION}.0")),
            version: newest("shared/Microsoft.NETCore.App", &is_ours)?.0.to_string(),
        })
    }
}

fn likely_roots() -> Vec<PathBuf> {
    let on_path = which::which("dotnet").ok().and_then(|it| it.canonicalize().ok());
    let own = [
        on_path.and_then(|program| Some(program.parent()?.to_owned())),
        var_os("CONDA_PREFIX").map(|prefix| Path::new(&prefix).join("lib/dotnet")),
        std::env::home_dir().map(|home| home.join(".dotnet")),
    ];
    own.into_iter().flatten().chain(USUAL_ROOTS.map(PathBuf::from)).collect()
}
