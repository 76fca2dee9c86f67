//! Arrows and grenades.

use bevy_ecs::prelude::*;
use framelab_render_soft::Colour;
use framelab_sim::{Area, Hook, hook_point};
use glam::Vec2;

use super::{Strike, Strikes, Team};
use crate::body::Shape;
use crate::level::{Class, join, steps};
use crate::look::{Pose, dress, layers};
use crate::points::EntityFixedUpdate;
use crate::{Body, CELL, Particles, Position, Presence};

const ARROW_THICKNESS: f32 = 3.0;
const BLAST_REACH: Vec2 = Vec2::splat(1.75 * CELL);
const FIRE: Colour = Colour::rgb(255, 150, 50);
/// The share of its speed that a rolling grenade keeps in each step.
const ROLLING: f32 = 0.5;

/// What can be shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Missile {
    /// Flies straight, and stops at the first thing it hits.
    Arrow,
    /// Falls, and bursts when its fuse has burnt.
    Grenade,
}

#[derive(Component, Clone, Copy, Debug)]
pub(crate) struct Shot {
    missile: Missile,
    pub(crate) team: Team,
    damage: f32,
    steps_left: u16,
}

impl Shot {
    pub(crate) fn new(missile: Missile, team: Team, damage: f32) -> Self {
        let steps_left = match missile {
            Missile::Arrow => steps(1.5),
            Missile::Grenade => steps(1.2),
        };
        Self { missile, team, damage, steps_left }
    }
}

/// Lets a shot go from `from`, which must be in the open.
pub(crate) fn fire(world: &mut World, shot: Shot, from: Vec2, velocity: Vec2) -> Entity {
    let mut body = Body::new(Position::from_pixels(from), Shape::SMALL);
    (body.velocity, body.facing) = (velocity, velocity.x.signum());
    body.falls = shot.missile == Missile::Grenade;
    let entity = join(world, Class::Shot, (body, shot));
    let clip = if shot.missile == Missile::Arrow { "shot.arrow" } else { "shot.grenade" };
    dress(world, entity, layers::SHOTS, &[(Pose::Idle, clip)]);
    entity
}

hook_point! {
    /// One fixed step of an arrow or a grenade.
    ShotFixedUpdate = "Shot.fixedUpdate", fixed_update(Entity) -> (), called by "Level.update"
}

fn fixed_update(In(entity): In<Entity>, world: &mut World, mut physics: Hook<EntityFixedUpdate>) {
    physics.call(world, entity);
    let Ok(mut shot) = world.get_entity_mut(entity) else { return };
    let Ok((mut shot, mut body, mut presence)) =
        shot.get_components_mut::<(&mut Shot, &mut Body, &mut Presence)>()
    else {
        return;
    };
    shot.steps_left = shot.steps_left.saturating_sub(1);
    let (Shot { missile, team, damage, steps_left }, at) = (*shot, body.feet());
    let strike = |area, origin, spends| Strike { area, team, damage, origin, spends };
    match missile {
        Missile::Arrow => {
            presence.in_game &= steps_left > 0 && body.velocity.x != 0.0;
            // All of this step's flight, so that it cannot skip over anyone.
            let path = Area { min: at.min(body.previous), max: at.max(body.previous) };
            let strike =
                strike(path.grown(Vec2::splat(ARROW_THICKNESS)), body.previous, Some(entity));
            world.resource_mut::<Strikes>().pending.push(strike);
        }
        Missile::Grenade if steps_left == 0 => {
            presence.in_game = false;
            let strike = strike(Area::around(at, BLAST_REACH), at - Vec2::Y, None);
            world.resource_mut::<Strikes>().pending.push(strike);
            world.resource_mut::<Particles>().burst(at, FIRE, 40);
        }
        Missile::Grenade if body.on_ground => body.velocity.x *= ROLLING,
        Missile::Grenade => {}
    }
}
