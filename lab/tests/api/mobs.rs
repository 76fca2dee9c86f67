//! `framelab::mobs`, apart from its hook points.

use std::fmt::Debug;

use framelab::bevy_ecs::prelude::{Component, Entity, Resource, World};
use framelab::glam::Vec2;
use framelab::mobs::*;
use framelab::render_soft::*;
use framelab::sim::*;

use super::returned::*;

const _: fn() = || {
    implements!(Body: Clone, Component, Debug);
    fields!(
        Body {
            position: Position,
            previous: Vec2,
            velocity: Vec2,
            facing: f32,
            on_ground: bool,
            falls: bool
        },
        ..
    );
    let _: fn(&Body) -> Vec2 = Body::feet;
    let _: fn(&mut Body, Position) = Body::warp;
    let _: fn(&Body, &TileMap) -> bool = Body::is_in_wall;

    let _: f32 = CELL;
    implements!(Camera: Debug, Default, Resource);
    fields!(Camera { focus: Vec2 });
    let _: fn(&Camera) -> Area = Camera::view;

    implements!(Class: Component, Copy, Debug, Eq);
    variants!(Class { Hero, Mob, Shot, Loot, Door, Fixture, HiddenTrigger, Breakable }, ..);

    implements!(Health: Component, Copy, Debug);
    fields!(Health { life: f32, full: f32 }, ..);

    implements!(Hero: Component, Debug, Default);
    fields!(Hero { jumps: u32, warps: u32, hurts: u32, knocked_to: f32, is_climbing: bool }, ..);

    implements!(Hurtbox: Component, Copy, Debug);
    fields!(Hurtbox { top: f32, size: Vec2 });
    let _: fn(&Hurtbox, &Body) -> Area = Hurtbox::area;

    implements!(Missile: Copy, Debug, Eq, Send, Sync);
    variants!(Missile { Arrow, Grenade }, ..);

    implements!(Mob: Component, Debug);
    fields!(Mob { target: Option<Entity>, stance: Stance, is_mind_locked: bool, is_steered: bool }, ..);
    let _: fn(&Mob) -> &str = Mob::species;

    implements!(Position: Copy, Debug, PartialEq, Send, Sync);
    fields!(Position { cell: Cell, ratio: Vec2 });
    let _: fn(Cell) -> Position = Position::standing_in;
    let _: fn(Vec2) -> Position = Position::from_pixels;
    let _: fn(Position) -> Vec2 = Position::pixels;

    implements!(Presence: Component, Copy, Debug);
    fields!(Presence { always_updates: bool, in_game: bool, frozen: bool }, ..);

    implements!(Roster: Debug, Default, Resource);
    let _: fn(&Roster) -> &[(Entity, Class)] = Roster::members;
    let _ = |a: &Roster| Roster::entities(a).count();

    implements!(Stance: Copy, Debug, Eq, Send, Sync);
    variants!(
        Stance { Resting, Patrolling, Engaging, Turning, WindingUp, Recovering, Reeling },
        ..
    );

    implements!(Team: Component, Copy, Debug, Eq);
    variants!(Team { Hero, Level });

    implements!(TheHero: Copy, Debug, Resource);
    fields!(TheHero { 0: Entity });

    let _: fn(&World, Entity) -> Option<Vec2> = drawn_at;
    let _: fn(&World) -> f32 = step_seconds;
    let _: fn(&World) -> bool = level_is_running;
    let _: fn(&mut World, Vec2) = look_at;
    let _: fn(&mut World, Entity, Vec2) = place;
    let _: fn(&mut World, Entity, Colour) = set_tint;
    let _: fn(&mut World, Missile, Team, f32, Vec2, Vec2) -> Entity = shoot;
    let _: fn(&mut World, Enemy, Position) -> Result<Entity, UnknownName> = spawn_enemy;
    implements!(Enemy: Copy, Debug, Default, Send, Sync);
    fields!(Enemy { kind: &str, is_elite: bool, life: Option<f32>, is_mind_locked: bool, guards: Option<LockId> });
};
