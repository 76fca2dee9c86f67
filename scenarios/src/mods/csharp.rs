//! Mods in C#: one source file, or a DLL that was built against our assembly.

use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use bevy_app::App;
use framelab_document::{Document, read_bytes};
use framelab_dotnet::{Assembly, Sdk};
use framelab_scan::references_framelab;
use framelab_sim::ModId;

use super::{Loadable, Mod, ModFile, SAVED_DLL};
use crate::settings::OwnFiles;
use crate::{InputError, Runtime, Scenario};

struct CSharpMod {
    path: PathBuf,
    code: Code,
}

enum Code {
    Source(String),
    Dll(Vec<u8>),
}

pub(super) fn open(file: &ModFile) -> Result<Mod, InputError> {
    let whole = file.path.file_name().unwrap_or_default().to_string_lossy();
    let ends_with = |ending| whole.to_ascii_lowercase().ends_with(ending);
    let decode = |text: &str| {
        let damaged =
            |cause| InputError::new(file.path.display(), format!("it is damaged: {cause}"));
        BASE64_STANDARD.decode(text.trim()).map_err(damaged)
    };
    let (name, code) = if ends_with(".cs") {
        // Visual Studio may save a comment in the system's own encoding, as a spreadsheet does a note.
        (file.stem(), Code::Source(file.document(Document::open_table)?.text().to_owned()))
    } else if ends_with(SAVED_DLL) {
        let name = whole[..whole.len() - SAVED_DLL.len()].to_owned();
        (name, Code::Dll(decode(file.document(Document::open)?.text())?))
    } else if let Some(held) = file.held.get(file.word) {
        (file.stem(), Code::Dll(decode(held)?))
    } else {
        let bytes = read_bytes(&file.path)?;
        if !references_framelab(&bytes).map_err(|it| InputError::new(file.path.display(), it))? {
            return super::scanned::open(file);
        }
        (file.stem(), Code::Dll(bytes))
    };
    Ok(Mod::new(name, CSharpMod { path: file.path.clone(), code }))
}

impl CSharpMod {
    fn assembly(&self) -> Result<Assembly, InputError> {
        match &self.code {
            Code::Source(text) => Assembly::of_source(&Sdk::for_run()?, &self.path, text),
            Code::Dll(bytes) => Assembly::of_bytes(bytes),
        }
    }
}

impl Loadable for CSharpMod {
    fn prepare(&self, _: &mut App, scenario: &Scenario) -> Result<(), InputError> {
        if scenario.runtime != Runtime::Dotnet {
            let cause = "a mod in C# runs only under --runtime dotnet. It can then do all that you \
                         can, so run only code that you trust";
            return Err(InputError::new(self.path.display(), cause));
        }
        self.assembly().map(drop)
    }

    fn load(&self, app: &mut App, id: ModId, scenario: &Scenario) -> Result<(), InputError> {
        if scenario.is_only_checked {
            return Ok(());
        }
        let dll =
            std::path::absolute(&self.path).ok().filter(|_| matches!(self.code, Code::Dll(_)));
        let libraries = dll.as_deref().and_then(Path::parent);
        framelab_dotnet::load(app.world_mut(), id, &self.assembly()?, libraries)
            .map_err(|cause| InputError::new(self.path.display(), cause))
    }

    fn save(&self, name: &str, files: &mut OwnFiles) -> String {
        let (ending, text) = match &self.code {
            Code::Source(text) => (".cs", text.clone()),
            Code::Dll(bytes) => (SAVED_DLL, BASE64_STANDARD.encode(bytes)),
        };
        // A held DLL keeps its real path, so that the libraries beside it are still found.
        let word = match files.are_written_beside {
            true => format!("mod/{name}/{name}{ending}"),
            false => self.path.display().to_string(),
        };
        files.texts.insert(word.clone(), text);
        word
    }

    fn is_csharp(&self) -> bool {
        true
    }
}
