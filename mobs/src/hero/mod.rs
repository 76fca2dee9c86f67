//! The host game's own hero, and his controller.

pub(crate) mod controller;
mod flask;
mod movement;
mod poses;
mod update;
mod weapons;

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_levelgen::Cell;

pub use controller::GetMovementSticks;
pub use flask::HealFlaskIsEnabled;
pub use movement::{HeroMove, HeroUpdateBodyHeight, RUN_SPEED};
pub use poses::UpdateHeadFx;
pub use update::{HeroFixedUpdate, HeroPostUpdate, HeroPreUpdate};
pub use weapons::{HasUnlockedItem, UpdateWeapon};

use crate::state::{
    Abilities, Body, Camera, Class, CurrentLevel, Flask, Health, Hero, Hurtbox, Position, Presence,
    Progress, REST_OFFSET, Shape, Team, TheHero, Weapons,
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

/// Puts the hero at `position`, and the camera with him.
pub(crate) fn warp(
    In(position): In<Position>,
    hero: Res<TheHero>,
    mut heroes: Query<(&mut Hero, &mut Body)>,
    mut camera: ResMut<Camera>,
) {
    if let Ok((mut hero, mut body)) = heroes.get_mut(hero.0) {
        hero.warp(&mut body, position);
    }
    camera.focus = position.pixels() + REST_OFFSET;
}

/// Death only sends the hero back to the entrance, so that the run can go on being measured.
pub(crate) fn revive(
    hero: Res<TheHero>,
    mut healths: Query<&mut Health>,
    level: Res<CurrentLevel>,
    mut progress: ResMut<Progress>,
    mut commands: Commands,
) {
    progress.deaths += 1;
    if let Ok(mut health) = healths.get_mut(hero.0) {
        health.heal(1.0);
    }
    commands.run_system_cached_with(warp, Position::standing_in(level.0.entrance));
}
