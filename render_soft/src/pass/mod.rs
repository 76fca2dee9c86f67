//! The Draw phase: sprites in the world become a draw list, and the ledger is charged for it.

mod screen;
mod sprite;
mod walk;

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_sim::{Draw, Hooking, Present};

pub use screen::{PIXEL_METERS, Screen};
pub use sprite::{HSpriteDraw, Layer, Sprite};
pub use walk::{Still, StillSprites, draw_sprites_up_to};

/// The steps of the Draw phase, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DrawSet {
    /// The list is emptied, and the sprites in view are found.
    Begin,
    /// The game fills the list, from back to front.
    Scene,
    /// Mods and tools draw over it.
    Overlay,
    /// The ledger is charged for the list. On the wall clock, the list is also painted.
    Finish,
}

/// Adds the sprite pass to a frame loop.
pub fn plugin(app: &mut App) {
    use DrawSet::{Begin, Finish, Overlay, Scene};
    app.init_resource::<Screen>()
        .init_resource::<screen::DrawMeters>()
        .init_resource::<sprite::SpawnCount>()
        .init_resource::<StillSprites>()
        .init_resource::<walk::SpritesInView>()
        .configure_sets(Draw, (Begin, Scene, Overlay, Finish).chain())
        .add_systems(Draw, (screen::begin_list, walk::find_sprites).chain().in_set(Begin))
        .add_systems(Draw, screen::finish_list.in_set(Finish))
        .add_systems(Present, screen::present);
    app.world_mut().add_hook_point::<HSpriteDraw>();
}
