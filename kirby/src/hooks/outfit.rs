//! Hiding the host's own hero. The host goes on drawing his three sprites, which are his outfit.

use bevy_ecs::prelude::*;
use framelab_mobs::Gallery;
use framelab_render_soft::{HSpriteDraw, SavedPage, Screen, Sprite};
use framelab_sim::{Hooking, ModId};

use crate::Guest;

/// Skips the outfit's three sprites. To find them, every sprite on screen pays for a crossing.
pub(crate) fn hook_every_sprite(world: &mut World, owner: ModId) {
    let page = world.resource::<Gallery>().outfit_page();
    let outfit = Vec::from_iter(world.resource::<Screen>().atlas.regions_on(page));
    world.hook::<HSpriteDraw>(owner, move |world, original, entity| {
        let region = world.get::<Sprite>(entity).map(|it| it.region);
        // Nearly every sprite fails the first test, which is far quicker.
        let is_outfit = region.is_some_and(|it| {
            (outfit.first()..=outfit.last()).contains(&Some(&it)) && outfit.contains(&it)
        });
        if !(is_outfit && world.contains_resource::<Guest>()) {
            original.call(world, entity);
        }
        Ok(())
    });
}

/// The outfit's pixels, while its atlas page is blank.
#[derive(Resource)]
pub(crate) struct OutfitPage(SavedPage);

/// The `sprite-hook` fix: the host still draws the three sprites, but their atlas page is blank.
pub(crate) fn blank_page(
    guest: Option<Res<Guest>>,
    gallery: Res<Gallery>,
    mut screen: ResMut<Screen>,
    mut commands: Commands,
) {
    if guest.is_some() {
        commands.insert_resource(OutfitPage(screen.atlas.blank_page(gallery.outfit_page())));
    }
}

pub(crate) fn restore_page(
    saved: Option<Res<OutfitPage>>,
    mut screen: ResMut<Screen>,
    mut commands: Commands,
) {
    if let Some(saved) = saved {
        screen.atlas.restore_page(&saved.0);
        commands.remove_resource::<OutfitPage>();
    }
}
