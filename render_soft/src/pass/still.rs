//! Sprites that never move, which an R-tree finds without looking at them all.

use bevy_ecs::prelude::*;
use glam::IVec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::{Screen, Sprite};
use crate::Rect;

/// Marks a sprite that keeps its place and size. It is drawn once [`StillSprites::index`] has run.
#[derive(Component, Clone, Copy, Debug)]
pub struct Still;

/// A spatial index of the [`Still`] sprites.
#[derive(Resource, Default)]
pub struct StillSprites(RTree<GeomWithData<Rectangle<[f32; 2]>, Entity>>);

impl StillSprites {
    /// Indexes the still sprites that the world has now.
    pub fn index(world: &mut World) {
        let mut sprites = world.query_filtered::<(Entity, &Sprite), With<Still>>();
        let atlas = &world.resource::<Screen>().atlas;
        let boxes = sprites.iter(world).map(|(entity, sprite)| {
            GeomWithData::new(envelope(sprite.bounds(atlas, IVec2::ZERO)).into(), entity)
        });
        let tree = RTree::bulk_load(boxes.collect());
        world.insert_resource(Self(tree));
    }

    pub(super) fn touching(&self, view: Rect) -> impl Iterator<Item = Entity> {
        self.0.locate_in_envelope_intersecting(envelope(view)).map(|found| found.data)
    }
}

fn envelope(rect: Rect) -> AABB<[f32; 2]> {
    AABB::from_corners([rect.x as f32, rect.y as f32], [rect.right() as f32, rect.bottom() as f32])
}
