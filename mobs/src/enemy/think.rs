//! One fixed step of an enemy: the cycle of stances that every kind goes through.

use std::ops::Range;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use framelab_levelgen::TileMap;
use framelab_sim::{Area, Hook, Stream, hook_point};
use glam::Vec2;
use rand::RngExt;

use crate::points::EntityFixedUpdate;
use crate::shots;
use crate::state::{
    Attack, Body, CELL, CHEST_HEIGHT, Decision, Figure, Hurtbox, LevelClock, Mob, Pose, Shot,
    Sight, Stance, Strike, Strikes, Team, Terrain, TheHero, can_walk,
};

/// The share of its speed that an enemy which is not walking keeps in each 1/30 s on the ground.
const SLIDE: f32 = 0.6;
/// An enemy notices the hero behind its back within this distance.
const HEARING: f32 = 2.5 * CELL;
/// An enemy gives up on a target beyond this multiple of its range of sight.
const PERSISTENCE: f32 = 1.8;
const BLOW_HEIGHT: f32 = 26.0;

/// The random numbers that decide where enemies patrol, and for how long.
#[derive(Resource)]
pub(super) struct PatrolRandom(pub(super) Stream);

#[derive(SystemParam)]
struct Surroundings<'w> {
    hero: Res<'w, TheHero>,
    terrain: Res<'w, Terrain>,
    clock: Res<'w, LevelClock>,
}

hook_point! {
    /// One fixed step of a mob: its mind, then its physics.
    MobFixedUpdate = "Mob.fixedUpdate", fixed_update(Entity) -> (), called by "Level.update"
}

fn fixed_update(
    In(mob): In<Entity>,
    world: &mut World,
    mut think: Hook<MobThink>,
    mut physics: Hook<EntityFixedUpdate>,
) {
    think.call(world, mob);
    physics.call(world, mob);
}

hook_point! {
    /// A mob's decision in a fixed step: to patrol, chase, wind up or strike.
    MobThink = "Mob.think", think(Entity) -> (), called by "Mob.fixedUpdate"
}

fn think(
    In(entity): In<Entity>,
    mut mobs: Query<(&mut Mob, &mut Body, &mut Figure)>,
    targets: Query<(&Body, &Hurtbox), Without<Mob>>,
    Surroundings { hero, terrain, clock }: Surroundings,
    mut random: ResMut<PatrolRandom>,
    mut commands: Commands,
) {
    let Ok((mut mob, mut body, mut figure)) = mobs.get_mut(entity) else { return };
    let target = targets.get(hero.0).ok().filter(|_| !mob.is_mind_locked);
    let sight = target.and_then(|(target, hurtbox)| {
        let range = mob.kind.sight * PERSISTENCE;
        Sight::of(hurtbox.area(target).centre(), &body, range, &terrain.tiles)
    });
    let is_after_hero =
        sight.is_some_and(|sight| mob.target.is_some() || notices(&mob, &body, sight));
    mob.target = is_after_hero.then_some(hero.0);
    mob.timer.tick(clock.step);
    if body.on_ground && !mob.is_steered {
        let speed = body.velocity.x;
        body.velocity.x = if speed.abs() < 1.0 { 0.0 } else { speed * clock.step.decay(SLIDE) };
    }

    let (mob, body, tiles) = (&mut *mob, &mut *body, &terrain.tiles);
    match (mob.stance, sight.filter(|_| is_after_hero)) {
        (Stance::WindingUp | Stance::Recovering | Stance::Reeling, _) if mob.timer.is_running() => {
        }
        (Stance::Turning, Some(_)) if mob.timer.is_running() => {}
        (Stance::WindingUp, Some(sight)) => attack(mob, body, sight, &mut commands),
        _ if mob.is_mind_locked || !body.on_ground => mob.take_stance(Stance::Resting, 0.0),
        (_, Some(sight)) => engage(mob, body, sight, tiles),
        (_, None) => patrol(mob, body, tiles, &mut random.0),
    }
    figure.set_pose(match mob.stance {
        Stance::WindingUp => Pose::WindUp,
        Stance::Recovering => Pose::Attack,
        Stance::Reeling => Pose::Hurt,
        _ if body.velocity.x.abs() > 10.0 => Pose::Run,
        _ => Pose::Idle,
    });
}

fn notices(mob: &Mob, body: &Body, sight: Sight) -> bool {
    let range = if sight.side() == body.facing { mob.kind.sight } else { HEARING };
    let is_in_view =
        sight.is_clear && sight.offset.y.abs() < 3.0 * CELL && sight.distance() <= range;
    is_in_view || mob.stance == Stance::Reeling
}

fn patrol(mob: &mut Mob, body: &mut Body, tiles: &TileMap, random: &mut Stream) {
    if !mob.timer.is_running() && mob.stance == Stance::Resting {
        mob.take_stance(Stance::Patrolling, random_seconds(random, 1.0..4.0));
        body.facing = if random.random_bool(0.5) { 1.0 } else { -1.0 };
    } else if !mob.timer.is_running() {
        mob.take_stance(Stance::Resting, random_seconds(random, 0.5..2.0));
    }
    if mob.stance == Stance::Patrolling {
        if can_walk(body, body.facing, tiles) {
            body.velocity.x = body.facing * mob.kind.patrol_speed;
        } else {
            body.velocity.x = 0.0;
            if can_walk(body, -body.facing, tiles) {
                body.facing = -body.facing;
            }
        }
    }
}

/// In whole thirtieths of a second, so that the same seed gives the same times at any step's rate.
fn random_seconds(random: &mut Stream, range: Range<f32>) -> f32 {
    let thirtieths = |seconds: f32| (30.0 * seconds) as u16;
    f32::from(random.random_range(thirtieths(range.start)..thirtieths(range.end))) / 30.0
}

fn engage(mob: &mut Mob, body: &mut Body, sight: Sight, tiles: &TileMap) {
    if sight.side() != body.facing && mob.stance != Stance::Turning && mob.kind.turn > 0.0 {
        return mob.take_stance(Stance::Turning, mob.kind.turn);
    }
    body.facing = sight.side();
    match mob.mind.engage(&mob.kind, sight) {
        Decision::WindUp => mob.take_stance(Stance::WindingUp, mob.kind.wind_up),
        Decision::Approach(speed) => {
            mob.take_stance(Stance::Engaging, 0.0);
            let velocity = speed * sight.side();
            body.velocity.x = if can_walk(body, velocity.signum(), tiles) { velocity } else { 0.0 };
        }
    }
}

/// The enemy attacks to the side that it faced while winding up, which lets a player dodge.
fn attack(mob: &mut Mob, body: &mut Body, sight: Sight, commands: &mut Commands) {
    mob.take_stance(Stance::Recovering, mob.kind.recovery);
    let (chest, forwards) = (body.feet() - Vec2::Y * CHEST_HEIGHT, Vec2::new(body.facing, 1.0));
    let (team, damage) = (Team::Level, mob.damage());
    match mob.mind.attack(&mob.kind, Sight { offset: sight.offset * forwards, ..sight }) {
        Attack::Blow { reach, lunge } => {
            body.velocity.x = lunge * body.facing;
            let half = Vec2::new(reach, BLOW_HEIGHT) / 2.0;
            let area = Area::around(chest + half * forwards * Vec2::X, half);
            let strike = Strike { area, team, damage, origin: chest, shot: None };
            // Few steps strike, and a parameter of `think` is fetched for every enemy in every step.
            commands.queue(move |world: &mut World| {
                world.resource_mut::<Strikes>().pending.push(strike)
            });
        }
        Attack::Shoot { missile, velocity } => {
            let shot = Shot::new(missile, team, damage);
            commands.queue(shots::new(shot, chest, velocity * forwards));
        }
    }
}
