//! Arrows and grenades.

use bevy_ecs::prelude::*;
use framelab_render_soft::Colour;
use framelab_sim::{Area, Hook, hook_point};
use glam::Vec2;

use crate::look::NewSprite;
use crate::new_entity::NewEntity;
use crate::points::EntityFixedUpdate;
use crate::run_now;
use crate::state::{
    Body, CELL, Class, LevelClock, Missile, Particles, Pose, Position, Presence, Shape, Shot,
    Strike, Strikes, layers,
};

const ARROW_THICKNESS: f32 = 3.0;
const BLAST_REACH: Vec2 = Vec2::splat(1.75 * CELL);
const FIRE: Colour = Colour::rgb(255, 150, 50);
/// The share of its speed that a rolling grenade keeps in each 1/30 s.
const ROLLING: f32 = 0.5;

/// A shot that starts at `from`, which must be outside any wall.
pub(crate) fn new(shot: Shot, from: Vec2, velocity: Vec2) -> NewEntity<impl Bundle> {
    let mut body = Body::new(Position::from_pixels(from), Shape::SMALL);
    (body.velocity, body.facing) = (velocity, velocity.x.signum());
    body.falls = shot.missile == Missile::Grenade;
    let clip = if shot.missile == Missile::Arrow { "shot.arrow" } else { "shot.grenade" };
    NewEntity::new(Class::Shot, (body, shot))
        .with(NewSprite::new(layers::SHOTS, [(Pose::Idle, clip)]))
}

hook_point! {
    /// One fixed step of an arrow or a grenade.
    ShotFixedUpdate = "Shot.fixedUpdate", fixed_update(Entity) -> (), called by "Level.update"
}

fn fixed_update(In(entity): In<Entity>, world: &mut World, mut physics: Hook<EntityFixedUpdate>) {
    physics.call(world, entity);
    run_now(world, strike_or_expire, entity);
}

fn strike_or_expire(
    In(entity): In<Entity>,
    mut shots: Query<(&mut Shot, &mut Body, &mut Presence)>,
    mut strikes: ResMut<Strikes>,
    mut particles: ResMut<Particles>,
    clock: Res<LevelClock>,
) {
    let Ok((mut shot, mut body, mut presence)) = shots.get_mut(entity) else { return };
    shot.lifetime.tick(clock.step);
    let (Shot { missile, team, damage, lifetime }, at) = (*shot, body.feet());
    let mut strike =
        |area, origin, shot| strikes.pending.push(Strike { area, team, damage, origin, shot });
    match missile {
        Missile::Arrow => {
            presence.in_game &= lifetime.is_running() && body.velocity.x != 0.0;
            // The strike covers this step's whole flight, so that the arrow skips nobody.
            let path = Area { min: at.min(body.previous), max: at.max(body.previous) };
            strike(path.grown(Vec2::splat(ARROW_THICKNESS)), body.previous, Some(entity));
        }
        Missile::Grenade if !lifetime.is_running() => {
            presence.in_game = false;
            strike(Area::around(at, BLAST_REACH), at - Vec2::Y, None);
            particles.burst(at, FIRE, 40);
        }
        Missile::Grenade if body.on_ground => body.velocity.x *= clock.step.decay(ROLLING),
        Missile::Grenade => {}
    }
}
