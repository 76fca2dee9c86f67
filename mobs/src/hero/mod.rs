//! The host game's own hero, and his controller.

pub(crate) mod controller;
mod flask;
mod movement;
mod poses;
mod unlocks;
mod update;
mod warp;
mod weapons;

use bevy_app::App;
use framelab_levelgen::Cell;

pub use controller::GetMovementSticks;
pub use flask::HealFlaskIsEnabled;
pub use movement::{HeroMove, HeroUpdateBodyHeight};
pub use poses::UpdateHeadFx;
pub use unlocks::HasUnlockedItem;
pub use update::{HeroFixedUpdate, HeroPostUpdate, HeroPreUpdate};
pub(crate) use warp::{revive, warp};
pub use weapons::UpdateWeapon;

use crate::state::{
    Abilities, Body, Class, Flask, Health, Hero, Hurtbox, Position, Presence, Shape, Team, TheHero,
    Weapons,
};

const LIFE: f32 = 200.0;

pub(crate) fn plugin(app: &mut App) {
    let world = app.world_mut();
    let body = Body::new(Position::standing_in(Cell::default()), Shape::CREATURE);
    let presence = Presence { always_updates: true, in_game: true, frozen: false };
    let gear = (Flask::default(), Weapons::default());
    let fighter = (Health::new(LIFE), Hurtbox::CREATURE, Team::Hero);
    let hero = world.spawn((Hero::default(), Class::Hero, body, presence, gear, fighter)).id();
    world.insert_resource(TheHero(hero));
    world.insert_resource(Abilities::all(true));
    poses::sprites().for_each(|sprite| sprite.add_to(world, hero));
}
