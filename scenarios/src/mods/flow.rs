//! Mods that are Flow graphs. A graph is compiled to Lua, and then runs as a Lua mod does.

use bevy_app::App;
use framelab_flow::Flow;
use framelab_script::Source;
use framelab_sim::{HookPoints, ModId};

use super::{Loadable, Mod, ModFile};
use crate::settings::OwnFiles;
use crate::{InputError, Scenario};

struct FlowMod(Source);

pub(super) fn open(file: &ModFile) -> Result<Mod, InputError> {
    let source = super::lua::open_source(file)?;
    Ok(Mod::new(source.name(), FlowMod(source)))
}

impl Loadable for FlowMod {
    fn load(&self, app: &mut App, id: ModId, scenario: &Scenario) -> Result<(), InputError> {
        let (source, points) = (&self.0, app.world().resource::<HookPoints>().all());
        // Checked before Lua asks for the translation, so that an error points into the graph.
        Flow::read(source.path(), &|file| source.read(file), points)?;
        source.translated_by(Flow::translator(source.path(), points)).load(app, id, scenario)
    }

    fn save(&self, name: &str, files: &mut OwnFiles) -> String {
        self.0.save(name, files)
    }

    fn hash_of(&self, file: &str) -> Option<String> {
        self.0.hash_of(file)
    }
}
