//! Hiding the host's own hero, whom it goes on drawing in a stand-in outfit.

use bevy_ecs::prelude::*;
use framelab_mobs::Gallery;
use framelab_render_soft::{HSpriteDraw, SavedPage, Screen, Sprite};
use framelab_sim::{Hooking, ModId};

use crate::Guest;

/// Three sprites are to be skipped, and every sprite on screen pays for a crossing to find them.
pub(crate) fn hook_every_sprite(world: &mut World, owner: ModId) {
    let outfit = world.resource::<Gallery>().outfit_page();
    world.hook::<HSpriteDraw>(owner, move |world, original, entity| {
        let atlas = &world.resource::<Screen>().atlas;
        let is_outfit =
            world.get::<Sprite>(entity).is_some_and(|it| atlas.page_of(it.region) == outfit);
        if !(is_outfit && world.contains_resource::<Guest>()) {
            original.call(world, entity);
        }
        Ok(())
    });
}

#[derive(Resource)]
struct Blanked(SavedPage);

/// The host draws the three sprites as ever, and there is nothing on them.
pub(crate) fn blank_page(world: &mut World, _: ModId) {
    if world.contains_resource::<Guest>() {
        let outfit = world.resource::<Gallery>().outfit_page();
        let saved = world.resource_mut::<Screen>().atlas.blank_page(outfit);
        world.insert_resource(Blanked(saved));
    }
}

pub(crate) fn restore_page(world: &mut World) {
    if let Some(Blanked(saved)) = world.remove_resource() {
        world.resource_mut::<Screen>().atlas.restore_page(&saved);
    }
}
