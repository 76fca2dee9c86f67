//! A sprite, and the call that draws it.

use bevy_ecs::prelude::*;
use framelab_sim::{Lookup, PointBody, hook_point};
use glam::IVec2;

use super::Screen;
use crate::{Atlas, Colour, Rect, RegionId, SpriteDraw};

/// A sprite's depth. Higher layers are drawn later; within one, older sprites come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Layer(pub u8);

/// An image that is drawn at a position in the world or on the screen.
#[derive(Component, Clone, Copy, Debug)]
pub struct Sprite {
    /// Which image of the atlas it shows.
    pub region: RegionId,
    /// Where its pivot is, in the world or on the screen.
    pub position: IVec2,
    /// Whether it stays put on the screen when the view scrolls.
    pub on_screen: bool,
    /// Its depth.
    pub layer: Layer,
    /// Whether it is drawn.
    pub visible: bool,
    /// Whether left and right are swapped.
    pub mirrored: bool,
    /// Multiplies its colours.
    pub tint: Colour,
    /// Whether it shows as a white silhouette.
    pub flash: bool,
    /// The sprite's place in spawn order.
    pub(super) serial: u64,
}

#[derive(Resource, Default)]
pub(super) struct SpawnCount(u64);

impl Sprite {
    /// A visible sprite in the world, in front of the older ones of its layer.
    pub fn new(world: &mut World, region: RegionId, layer: Layer, position: IVec2) -> Self {
        let mut count = world.resource_mut::<SpawnCount>();
        count.0 += 1;
        Self {
            region,
            position,
            on_screen: false,
            layer,
            visible: true,
            mirrored: false,
            tint: Colour::WHITE,
            flash: false,
            serial: count.0,
        }
    }

    /// The pixels that it covers when the view is scrolled by `scroll`.
    #[inline]
    pub(super) fn bounds(&self, atlas: &Atlas, scroll: IVec2) -> Rect {
        let at = self.scrolled(scroll);
        atlas.bounds(self.region, at.x, at.y, self.mirrored)
    }

    #[inline]
    fn scrolled(&self, scroll: IVec2) -> IVec2 {
        if self.on_screen { self.position } else { self.position.saturating_sub(scroll) }
    }
}

hook_point! {
    /// Adds one sprite to the draw list. Tile layers and particles bypass it.
    HSpriteDraw = "HSprite.draw", (Entity) -> (), run by DrawSprite,
    called by "Boot.render, for each sprite in view"
}

#[derive(FromWorld)]
pub struct DrawSprite(Lookup<&'static Sprite>);

impl PointBody<HSpriteDraw> for DrawSprite {
    #[inline]
    fn run(&mut self, world: &mut World, entity: Entity) {
        let Some(&sprite) = self.0.get(world, entity) else { return };
        let Screen { list, atlas, scroll, .. } = world.resource_mut::<Screen>().into_inner();
        let (IVec2 { x, y }, Sprite { region, mirrored, tint, flash, .. }) =
            (sprite.scrolled(*scroll), sprite);
        list.sprite(atlas, SpriteDraw { region, x, y, mirrored, tint, flash });
    }
}
