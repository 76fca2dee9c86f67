//! The scenario file: reading one, and writing a scenario as one.

use std::collections::BTreeMap;
use std::path::Path;

use framelab_document::{Document, to_ron};

use crate::recording::Recording;
use crate::settings::{OwnFiles, ScenarioFile};
use crate::{Catalogue, InputError, Overrides, Reference, Scenario};

impl Scenario {
    /// Reads the built-in scene or the file that `scene` names.
    pub fn load(scene: &str) -> Result<Self, InputError> {
        let scene = Catalogue::Scenes.refer(scene).map_err(|it| InputError::new("SCENE", it))?;
        Self::read(&scene, None)
    }

    /// Reads the file at `path`.
    pub fn open(path: &Path) -> Result<Self, InputError> {
        Self::read(&Reference::File(path.to_owned()), None)
    }

    /// This scenario, overridden by every field that the file at `path` gives.
    pub fn overlaid_with(&self, path: &Path) -> Result<Self, InputError> {
        let changed = Self::read(&Reference::File(path.to_owned()), Some(self.clone()))?;
        Ok(Self { name: self.name.clone(), ..changed })
    }

    fn read(scene: &Reference, start: Option<Self>) -> Result<Self, InputError> {
        Self::from_document(scene.open()?, &scene.name(), start)
    }

    /// Reads `text`, which errors call `name`. Paths in it are from the working folder.
    pub fn parse(name: &str, text: &str) -> Result<Self, InputError> {
        Self::from_document(Document::built_in(name, text), name, None)
    }

    /// The file's fields override those of `start`, or else the defaults.
    fn from_document(
        document: Document,
        name: &str,
        start: Option<Self>,
    ) -> Result<Self, InputError> {
        let file: ScenarioFile = document.parse()?;
        let base = file.based_on.as_ref().map(|it| Catalogue::Scenes.refer_from(&document, it));
        let mut scenario = match base.transpose()? {
            None => start.map_or_else(Self::with_defaults, Ok)?,
            Some(base @ Reference::BuiltIn { .. }) => Self::read(&base, start)?,
            Some(Reference::File(_)) => {
                let cause = "a scenario can be based only on a built-in scene";
                return Err(document.error_at("based_on", cause));
            }
        };
        let mut changes = file.settings(&document)?;
        let seconds = changes.seconds;
        // A file that is laid over a recording may name its own copy of the biome or the ROM map.
        let (biome, rom_map) = (changes.biome.take(), changes.rom_map.take());
        scenario.apply(changes)?;
        scenario.change_settings(Overrides { biome, rom_map, ..Overrides::default() });
        scenario.name = file.name.unwrap_or_else(|| name.to_owned());
        if let Some(lines) = file.recording {
            let recording = Recording::from_lines(lines, scenario.pace).map_err(|cause| {
                document.error_at("recording:", format!("the recording is damaged: {cause}"))
            })?;
            scenario.seconds = seconds.unwrap_or(recording.length);
            recording
                .check_length(scenario.seconds)
                .map_err(|cause| document.error_at("seconds:", cause))?;
            scenario.recording = Some(recording);
        }
        if let Some(mut plan) = file.plan {
            plan.iter_mut().try_for_each(|step| step.read_edit_file(&document))?;
            (scenario.plan, scenario.plan_document) = (plan, document);
        }
        Ok(scenario)
    }

    /// The paths and texts of files that hold this scenario and need no others: `scenario.ron`
    /// with every field filled in, and a copy of each of the user's own files that it names.
    pub fn to_files(&self) -> Vec<(String, String)> {
        let mut file = self.to_file(true);
        let own_files = std::mem::take(&mut file.files);
        own_files.into_iter().chain([("scenario.ron".to_owned(), to_ron(&file))]).collect()
    }

    /// The text of one file that needs no other, since it holds the user's own files too.
    pub fn to_one_file(&self) -> String {
        to_ron(&self.to_file(false))
    }

    fn to_file(&self, are_written_beside: bool) -> ScenarioFile {
        let mut own_files = OwnFiles { texts: BTreeMap::new(), are_written_beside };
        let mut file = ScenarioFile::of_settings(self, &mut own_files);
        // A whole recording gives its own length, so that no edit can cut it short unnoticed.
        if self.recording.as_ref().is_some_and(|it| it.length == self.seconds) {
            file.seconds.0 = None;
        }
        file.name = Some(self.name.clone());
        file.plan = Some(self.plan.clone());
        file.files = own_files.texts;
        file.recording = self.recording.as_ref().map(Recording::to_lines);
        file
    }
}
