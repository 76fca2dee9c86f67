//! The collection of everything painted.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use framelab_levelgen::{Scenery, TileMap};
use framelab_render_soft::{Atlas, PageId};

use crate::clip::ClipWriter;
use crate::stage::{self, Tileset};
use crate::{Clip, Costume, Outline, Stage, hud, props, puppet, scenery};

/// The game's clips by name, and the tiles of the looks used so far.
///
/// Every method that takes an atlas must be given the one that [`Art::paint`] was.
#[derive(Clone, Debug)]
pub struct Art {
    clips: BTreeMap<String, Clip>,
    outfit_page: PageId,
    common_page: PageId,
    tilesets: BTreeMap<&'static str, Tileset>,
}

impl Art {
    /// The names of the looks that a level can have.
    pub fn looks() -> impl Iterator<Item = &'static str> {
        stage::LOOKS.into_iter().map(|look| look.name)
    }

    /// Paints the hero, props, shots, scenery and HUD into `atlas`.
    pub fn paint(atlas: &mut Atlas) -> Self {
        let (outfit_page, common_page) = (atlas.add_page(), atlas.add_page());
        let mut clips = BTreeMap::new();
        let mut writer = ClipWriter { atlas, page: outfit_page, clips: &mut clips };
        puppet::hero::paint(&mut writer);
        writer.page = common_page;
        props::paint(&mut writer);
        scenery::paint(&mut writer);
        hud::paint(&mut writer);
        Self { clips, outfit_page, common_page, tilesets: BTreeMap::new() }
    }

    /// Every clip without its pixels.
    pub fn outlines(&self, atlas: &Atlas) -> impl Iterator<Item = Outline> {
        self.clips.iter().map(|(name, clip)| Outline::of(name, clip, atlas, self.outfit_page))
    }

    /// The art that `paint` makes, from its `outlines`. `paint` runs only once a pixel is needed.
    pub fn outlined(
        atlas: &mut Atlas,
        outlines: &[Outline],
        paint: fn(&mut Atlas) -> Self,
    ) -> Self {
        let painted = Arc::new(LazyLock::new(move || {
            let mut atlas = Atlas::default();
            (paint(&mut atlas), atlas)
        }));
        let (outfit_page, common_page) = (atlas.add_page(), atlas.add_page());
        let clips = outlines.iter().map(|outline| {
            let page = if outline.is_outfit { outfit_page } else { common_page };
            let clip = outline.to_clip(|index, [size, pivot]| {
                let (painted, name) = (painted.clone(), outline.name.clone());
                let image = move || painted.1.image(painted.0.clips[&name].frames[index]);
                atlas.add_later(page, size, pivot, image)
            });
            (outline.name.clone(), clip)
        });
        Self { clips: clips.collect(), outfit_page, common_page, tilesets: BTreeMap::new() }
    }

    /// The clip of this name.
    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.clips.get(name)
    }

    /// Every clip's name, in alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.clips.keys().map(String::as_str)
    }

    /// The page that holds the hero and nothing else, so that blanking it hides just him.
    pub fn outfit_page(&self) -> PageId {
        self.outfit_page
    }

    /// Paints an enemy as the clips `NAME.idle`, `.walk`, `.windup`, `.strike` and `.hurt`,
    /// replacing any of those names.
    pub fn paint_enemy(&mut self, atlas: &mut Atlas, name: &str, costume: &Costume) {
        let mut writer = ClipWriter { atlas, page: self.common_page, clips: &mut self.clips };
        puppet::enemy::paint(&mut writer, name, costume);
    }

    /// The layers of a level, or `None` if `look` is not in [`Art::looks`]. The back wall's arches
    /// and pillars keep clear of `scenery`, so that no torch hangs in an opening.
    ///
    /// Each tile of a look is painted when a picture first shows it, and kept for later levels.
    pub fn stage_around(
        &mut self,
        atlas: &mut Atlas,
        look: &str,
        map: &TileMap,
        scenery: &[Scenery],
    ) -> Option<Stage> {
        let look = stage::LOOKS.into_iter().find(|it| it.name == look)?;
        let tileset = self.tilesets.entry(look.name).or_insert_with(|| Tileset::new(atlas, look));
        Some(tileset.stage(atlas, map, scenery))
    }
}
