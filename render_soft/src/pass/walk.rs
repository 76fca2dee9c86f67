//! Finding the sprites in view, and walking them from back to front. An R-tree finds those that
//! never move without looking at them all.

use bevy_ecs::prelude::*;
use framelab_sim::Hook;
use glam::IVec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, Envelope, RTree, RTreeObject};

use super::{HSpriteDraw, Layer, Screen, Sprite};
use crate::Rect;

/// Marks a sprite that keeps its place and size. It is drawn once [`StillSprites::index`] has run.
#[derive(Component, Clone, Copy, Debug)]
pub struct Still;

/// The tree is searched this far around the view, so that one search serves many frames.
const SEARCH_MARGIN: i32 = 64;

type Entry = GeomWithData<Rectangle<[f32; 2]>, Entity>;

/// A spatial index of the [`Still`] sprites.
#[derive(Resource, Default)]
pub struct StillSprites {
    tree: RTree<Entry>,
    /// The area of the last search, and what it found.
    searched: Rect,
    found: Vec<Entry>,
}

impl StillSprites {
    /// Indexes the still sprites that the world has now.
    pub fn index(world: &mut World) {
        let mut sprites = world.query_filtered::<(Entity, &Sprite), With<Still>>();
        let atlas = &world.resource::<Screen>().atlas;
        let boxes = sprites.iter(world).map(|(entity, sprite)| {
            GeomWithData::new(envelope(sprite.bounds(atlas, IVec2::ZERO)).into(), entity)
        });
        let tree = RTree::<Entry>::bulk_load(boxes.collect());
        let found = Vec::with_capacity(tree.size());
        world.insert_resource(Self { tree, searched: Rect::default(), found });
    }

    fn touching(&mut self, view: Rect) -> impl Iterator<Item = Entity> {
        if self.searched.intersection(view) != Some(view) {
            self.searched = with_margin(view);
            self.found.clear();
            self.found.extend(self.tree.locate_in_envelope_intersecting(envelope(self.searched)));
        }
        let view = envelope(view);
        self.found.iter().filter(move |it| it.envelope().intersects(&view)).map(|it| it.data)
    }
}

fn envelope(rect: Rect) -> AABB<[f32; 2]> {
    AABB::from_corners([rect.x as f32, rect.y as f32], [rect.right() as f32, rect.bottom() as f32])
}

fn with_margin(Rect { x, y, width, height }: Rect) -> Rect {
    let [x, y] = [x, y].map(|it| it.saturating_sub(SEARCH_MARGIN));
    Rect::new(x, y, width + 2 * SEARCH_MARGIN, height + 2 * SEARCH_MARGIN)
}

/// A sprite's place in the order of drawing, and its entity.
type InView = (Layer, u64, Entity);

/// This frame's sprites.
#[derive(Resource, Default)]
pub(super) struct SpritesInView {
    as_found: Vec<InView>,
    back_to_front: Vec<InView>,
    drawn: usize,
}

pub(super) fn find_sprites(
    screen: Res<Screen>,
    mut index: ResMut<StillSprites>,
    still: Query<&Sprite, With<Still>>,
    moving: Query<(Entity, &Sprite), Without<Still>>,
    mut in_view: ResMut<SpritesInView>,
    mut found: Local<Vec<InView>>,
) {
    let Screen { atlas, scroll, size, list, .. } = &*screen;
    let mut add_if_seen = |entity, sprite: &Sprite| {
        if sprite.visible && sprite.bounds(atlas, *scroll).intersection(list.screen()).is_some() {
            found.push((sprite.layer, sprite.serial, entity));
        }
    };
    for entity in index.touching(Rect::new(scroll.x, scroll.y, size.x, size.y)) {
        still.get(entity).into_iter().for_each(|sprite| add_if_seen(entity, sprite));
    }
    // Most sprites are far away, which their pivot shows without their size.
    let reach = IVec2::splat(atlas.reach());
    let span = IVec2::new(list.screen().width, list.screen().height) + 2 * reach;
    moving.iter().for_each(|(entity, sprite)| {
        let corner = if sprite.on_screen { -reach } else { scroll.wrapping_sub(reach) };
        let IVec2 { x, y } = sprite.position.wrapping_sub(corner);
        if (x as u32) < span.x as u32 && (y as u32) < span.y as u32 {
            add_if_seen(entity, sprite);
        }
    });

    let SpritesInView { as_found, back_to_front, drawn } = &mut *in_view;
    if *found != *as_found {
        as_found.clone_from(&found);
        back_to_front.clone_from(&found);
        // Copies of one sprite tie, and of those the one that is found first is in front.
        back_to_front
            .sort_unstable_by_key(|&(layer, serial, _)| std::cmp::Reverse((layer, serial)));
        back_to_front.reverse();
    }
    found.clear();
    *drawn = 0;
}

/// A system that draws the sprites of every layer up to `last` that are not drawn yet.
pub fn draw_sprites_up_to(last: Layer) -> impl FnMut(&mut World, Hook<HSpriteDraw>) {
    move |world, mut draw| {
        // The list is borrowed from the world, which each call needs whole.
        let mut in_view = std::mem::take(&mut *world.resource_mut::<SpritesInView>());
        let rest = &in_view.back_to_front[in_view.drawn..];
        for &(.., entity) in rest.iter().take_while(|(layer, ..)| *layer <= last) {
            draw.call(world, entity);
            in_view.drawn += 1;
        }
        *world.resource_mut::<SpritesInView>() = in_view;
    }
}
