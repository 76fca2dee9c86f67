//! Finding the sprites in view, and walking them from back to front. An R-tree finds those that
//! never move without looking at them all.

use bevy_ecs::prelude::*;
use framelab_sim::Hook;
use glam::IVec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::{HSpriteDraw, Layer, Screen, Sprite};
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
}

fn envelope(rect: Rect) -> AABB<[f32; 2]> {
    AABB::from_corners([rect.x as f32, rect.y as f32], [rect.right() as f32, rect.bottom() as f32])
}

/// The sprites that this frame has yet to draw, with the next one last.
#[derive(Resource, Default)]
pub(super) struct SpritesInView(Vec<(Layer, u64, Entity)>);

pub(super) fn find_sprites(
    screen: Res<Screen>,
    index: Res<StillSprites>,
    still: Query<(Entity, &Sprite), With<Still>>,
    moving: Query<(Entity, &Sprite), Without<Still>>,
    mut in_view: ResMut<SpritesInView>,
) {
    let Screen { atlas, scroll, size, list, .. } = &*screen;
    let view = Rect::new(scroll.x, scroll.y, size.x, size.y);
    let touching = index.0.locate_in_envelope_intersecting(envelope(view));
    let candidates = touching.filter_map(|found| still.get(found.data).ok()).chain(moving);
    in_view.0.clear();
    candidates.for_each(|(entity, sprite)| {
        if sprite.visible && sprite.bounds(atlas, *scroll).intersection(list.screen()).is_some() {
            in_view.0.push((sprite.layer, sprite.serial, entity));
        }
    });
    in_view.0.sort_unstable_by_key(|&(layer, serial, _)| std::cmp::Reverse((layer, serial)));
}

/// A system that draws the sprites of every layer up to `last` that are not drawn yet.
pub fn draw_sprites_up_to(last: Layer) -> impl FnMut(&mut World, Hook<HSpriteDraw>) {
    move |world, mut draw| {
        while let Some((.., entity)) =
            world.resource_mut::<SpritesInView>().0.pop_if(|(layer, ..)| *layer <= last)
        {
            draw.call(world, entity);
        }
    }
}
