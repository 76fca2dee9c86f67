//! The game's art, by name.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use bevy_ecs::prelude::*;
use framelab_art::{Art, Clip};
use framelab_render_soft::{Atlas, PageId, Screen};
use framelab_sim::UnknownName;

use super::Kind;

/// What [`paint`] gives, without the pixels. The test below renews it.
const OUTLINES: &str = include_str!("../../data/outlines.json");

/// Games share their pixels, since a page starts a game whenever a control moves.
static SHARED: LazyLock<(Art, Atlas)> = LazyLock::new(|| {
    let mut atlas = Atlas::default();
    (outline(&mut atlas), atlas)
});

fn outline(atlas: &mut Atlas) -> Art {
    let outlines: Vec<_> = serde_json::from_str(OUTLINES).expect("the outlines are generated");
    Art::outlined(atlas, &outlines, paint)
}

fn paint(atlas: &mut Atlas) -> Art {
    let mut art = Art::paint(atlas);
    Kind::all().iter().for_each(|kind| art.paint_enemy(atlas, &kind.name, &kind.costume));
    art
}

/// The art in the screen's atlas.
#[derive(Resource)]
pub struct Gallery {
    pub(crate) art: Art,
    /// Clips in use, shared by everything that shows them.
    shared: BTreeMap<String, Arc<Clip>>,
}

impl FromWorld for Gallery {
    fn from_world(world: &mut World) -> Self {
        let atlas = &mut world.resource_mut::<Screen>().atlas;
        let art = if atlas.is_empty() {
            atlas.clone_from(&SHARED.1);
            SHARED.0.clone()
        } else {
            outline(atlas)
        };
        Self { art, shared: BTreeMap::new() }
    }
}

impl Gallery {
    /// The atlas page that holds the hero's outfit, and nothing else.
    pub fn outfit_page(&self) -> PageId {
        self.art.outfit_page()
    }

    /// The clip of this name. Only the game's own code names clips, so an unknown name panics.
    pub(crate) fn clip(&mut self, name: &str) -> Arc<Clip> {
        if let Some(clip) = self.shared.get(name) {
            return clip.clone();
        }
        let clip = self.art.clip(name).unwrap_or_else(|| panic!("the art has no clip `{name}`"));
        self.shared.entry(name.to_owned()).or_insert(Arc::new(clip.clone())).clone()
    }

    /// The art's own spelling of a piece of scenery that a biome names.
    pub(crate) fn scenery(&self, name: &str) -> Result<String, UnknownName> {
        if self.art.clip(&format!("scenery.{name}")).is_some() {
            return Ok(name.to_owned());
        }
        let names = self.art.names().filter_map(|known| known.strip_prefix("scenery."));
        UnknownName::choose("scenery", name, names.map(|it| (it, it))).map(str::to_owned)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_outlines_are_current() {
        let mut atlas = Atlas::default();
        let art = paint(&mut atlas);
        let lines = art.outlines(&atlas).map(|it| serde_json::to_string(&it).unwrap());
        let text = format!("[\n{}\n]\n", Vec::from_iter(lines).join(",\n"));
        if std::env::var_os("UPDATE").is_some() {
            return std::fs::write(
                concat!(env!("CARGO_MANIFEST_DIR"), "/data/outlines.json"),
                text,
            )
            .unwrap();
        }
        let is_current = OUTLINES.replace("\r\n", "\n") == text;
        assert!(is_current, "renew them with `UPDATE=1 cargo test --workspace current`");
    }
}
