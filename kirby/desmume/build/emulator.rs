//! Which of the emulator's files are compiled, and how hard each is optimised.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use crate::Result;

pub(crate) const LIBRARY: &str = "framelab_desmume_core";

/// Files that share a level of optimisation.
#[derive(Hash)]
struct Group {
    level: u32,
    flags: &'static [&'static str],
    /// Among the emulator's own.
    files: &'static [&'static str],
    /// In `units/`. Each includes many of its small files, whose headers take longer than they do.
    units: &'static [&'static str],
}

const PLAIN: Group = Group { level: 0, flags: &[], files: &[], units: &[] };

const GROUPS: [Group; 3] = [
    Group { level: 1, files: &["GPU", "arm_instructions", "thumb_instructions"], ..PLAIN },
    Group { level: 2, units: &["machine", "devices"], ..PLAIN },
    Group { units: &["support", "cartridge", "add_ons"], ..PLAIN },
];

const RECOMPILER_GROUPS: [Group; 2] = [
    // Only its loads and stores run in every frame, and they force their own inlining. To inline
    // the rest would double the time that it takes to compile.
    Group { level: 1, flags: &["-fno-inline"], units: &["recompiler"], ..PLAIN },
    Group { units: &["x86_assembler"], ..PLAIN },
];

/// The recompiler writes x86-64 code, into memory that it gets by Unix's calls.
pub(crate) fn has_recompiler() -> bool {
    std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "x86_64")
        && std::env::var_os("CARGO_CFG_UNIX").is_some()
}

fn groups() -> Vec<Group> {
    GROUPS.into_iter().chain(RECOMPILER_GROUPS.into_iter().filter(|_| has_recompiler())).collect()
}

/// Makes the archive in `OUT_DIR`.
pub(crate) fn compile(settings: &cc::Build, source: &Path) -> Result<()> {
    let mut objects = Vec::new();
    for Group { level, flags, files, units } in groups() {
        let mut build = settings.clone();
        build.opt_level(level).flags(flags).cargo_metadata(false);
        build.files(files.iter().map(|name| source.join(format!("{name}.cpp"))));
        build.files(units.iter().map(|name| format!("units/{name}.cpp")));
        objects.extend(build.try_compile_intermediates()?);
    }
    Ok(settings.clone().cargo_metadata(false).objects(objects).try_compile(LIBRARY)?)
}

/// A hash of all that decides the archive. The cargo profile is not among it.
pub(crate) fn key(settings: &cc::Build, compiler_version: &[u8]) -> Result<u64> {
    let mut hasher = DefaultHasher::new();
    let compiler = settings.clone().opt_level(0).try_get_compiler()?;
    // The arguments hold the source's path, and so its version.
    (compiler.path(), compiler.args(), compiler_version).hash(&mut hasher);
    (std::env::var("TARGET")?, groups()).hash(&mut hasher);
    for path in [files_in("stand_ins")?, files_in("units")?].concat() {
        (fs::read(&path)?, path).hash(&mut hasher);
    }
    Ok(hasher.finish())
}

fn files_in(folder: &str) -> Result<Vec<PathBuf>> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
