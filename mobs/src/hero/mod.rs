//! The host's own hero.

mod abilities;
mod flask;
mod movement;
mod poses;
mod update;
mod weapons;

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_levelgen::Cell;

pub use abilities::Abilities;
pub(crate) use flask::HEALED_SHARE;
pub use flask::{Flask, HealFlaskIsEnabled};
pub use movement::{HeroMove, HeroUpdateBodyHeight};
pub use poses::UpdateHeadFx;
pub use update::{HeroFixedUpdate, HeroPostUpdate, HeroPreUpdate};
pub use weapons::{UpdateWeapon, Weapons};

use crate::body::Shape;
use crate::level::{Class, CurrentLevel, steps};
use crate::{Body, Camera, Health, Hurtbox, Position, Presence, Progress, Team};

const LIFE: f32 = 200.0;

/// The hero's entity, which lives on from level to level.
#[derive(Resource, Clone, Copy, Debug)]
pub struct TheHero(pub Entity);

/// What the hero is doing.
#[derive(Component, Debug, Default)]
pub struct Hero {
    /// Jumps begun.
    pub jumps: u32,
    /// How often the game has put him somewhere else: at an entrance or a teleport.
    pub warps: u32,
    /// How often he has been hurt.
    pub hurts: u32,
    /// The side to which the last hit knocked him.
    pub knocked_to: f32,
    /// Whether he is on a ladder.
    pub is_climbing: bool,
    /// Whether he wants to use what he stands at, in this fixed step.
    pub(crate) interacts: bool,
    /// Where he last stood. The minimap shows him there, so that it does not bob with each jump.
    pub(crate) footing: Cell,
    /// The way that the stick has pointed along a ladder since the last step.
    reaches: f32,
    /// The stick's x in the last frame, and a push of it that no step has seen yet.
    stick_x: f32,
    unseen_push: f32,
    /// Steps for which he can still jump, having left the ground.
    grace_steps: u16,
    /// Steps for which a jump that came too early still counts.
    jump_steps: u16,
    stagger_steps: u16,
}

impl Hero {
    pub(crate) fn stagger(&mut self, body: &mut Body, side: f32) {
        (self.hurts, self.knocked_to) = (self.hurts + 1, side);
        self.stagger_steps = steps(0.2);
        self.let_go(body);
    }

    fn let_go(&mut self, body: &mut Body) {
        (self.is_climbing, body.falls) = (false, true);
    }
}

pub(crate) fn plugin(app: &mut App) {
    let world = app.world_mut();
    let body = Body::new(Position::standing_in(Cell::default()), Shape::CREATURE);
    let presence = Presence { always_updates: true, in_game: true, frozen: false };
    let gear = (Flask::default(), Weapons::default());
    let fighter = (Health::new(LIFE), Hurtbox::CREATURE, Team::Hero);
    let hero = world.spawn((Hero::default(), Class::Hero, body, presence, gear, fighter)).id();
    world.insert_resource(TheHero(hero));
    world.insert_resource(Abilities::all(true));
    poses::dress_hero(world, hero);
}

/// Puts the hero somewhere else at once, and the camera with him.
pub(crate) fn warp(world: &mut World, position: Position) {
    put_at(world, position);
    world.resource_mut::<Camera>().cut_to(position.pixels());
}

pub(crate) fn put_at(world: &mut World, position: Position) {
    let mut entity = world.entity_mut(world.resource::<TheHero>().0);
    if let Ok((mut hero, mut body)) = entity.get_components_mut::<(&mut Hero, &mut Body)>() {
        (hero.warps, hero.footing) = (hero.warps.wrapping_add(1), position.cell);
        hero.let_go(&mut body);
        body.warp(position);
    }
}

/// A run is there to be measured, so death only sends him back to the entrance.
pub(crate) fn revive(world: &mut World) {
    world.resource_mut::<Progress>().deaths += 1;
    if let Some(mut health) = world.get_mut::<Health>(world.resource::<TheHero>().0) {
        health.heal(1.0);
    }
    warp(world, Position::standing_in(world.resource::<CurrentLevel>().0.entrance));
}
