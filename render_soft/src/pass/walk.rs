//! Walking the sprites in view, from back to front.

use bevy_ecs::prelude::*;
use framelab_sim::Hook;

use super::{HSpriteDraw, Layer, Screen, Sprite, Still, StillSprites};
use crate::Rect;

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
    let candidates = index.touching(view).filter_map(|entity| still.get(entity).ok()).chain(moving);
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
