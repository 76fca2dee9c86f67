//! Combat: strikes, damage, death and hit-stop.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use framelab_render_soft::Colour;
use framelab_sim::{Hook, Ledger, Nanos, Process, ProcessTime, hook_point};
use glam::Vec2;

use crate::props::LootSpawner;
use crate::state::{
    Body, CELL, Class, Drops, Figure, Health, Hero, Hurtbox, LevelClock, LevelMeters, LevelProcess,
    Mob, Nearby, Particles, Presence, Progress, Strikes, Team, Terrain, Timer, is_line_clear,
};
use crate::{hero, run_now};

const KNOCK_BACK: Vec2 = Vec2::new(150.0, -210.0);
/// The hero cannot be hurt for this long after a hit, so that he can get away.
const HERO_SAFE_TIME: Timer = Timer::of(0.7);
const STOP_AFTER_A_HIT: Nanos = Nanos::from_millis(40);
const STOP_AFTER_A_KILL: Nanos = Nanos::from_millis(90);
const SLOWED_TO: f64 = 0.1;
const SPARK: Colour = Colour::rgb(255, 214, 140);
const SHARD: Colour = Colour::rgb(190, 60, 70);
const FLASH_SECONDS: f32 = 0.08;
/// The quadtree holds the positions of feet when the frame began. This margin covers a creature's
/// height, and the furthest that it can move in so many seconds. A longer frame widens it.
const SEARCH_MARGIN: (Vec2, f32) = (Vec2::splat(6.0 * CELL), 0.14);

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Strikes>().init_resource::<HitStop>();
}

pub(crate) fn find_hits(
    mut strikes: ResMut<Strikes>,
    nearby: Res<Nearby>,
    terrain: Res<Terrain>,
    clock: Res<LevelClock>,
    victims: Query<(&Body, &Hurtbox, &Team)>,
    mut presences: Query<&mut Presence>,
    mut candidates: Local<Vec<(u32, Entity)>>,
) {
    let Strikes { pending, hits } = &mut *strikes;
    let ((margin, seconds), stepped) =
        (SEARCH_MARGIN, clock.steps_in_frame as f32 * clock.step.seconds);
    let margin = margin * (stepped / seconds).max(1.0);
    for strike in pending.drain(..) {
        nearby.find(strike.area.grown(margin), &mut candidates);
        for &(_, victim) in &*candidates {
            let Ok((body, hurtbox, &team)) = victims.get(victim) else { continue };
            let area = hurtbox.area(body);
            let nearest = strike.origin.clamp(area.min, area.max.max(area.min));
            if team == strike.team
                || !area.overlaps(strike.area)
                || !is_line_clear(strike.origin, nearest, &terrain.tiles)
            {
                continue;
            }
            hits.push((victim, strike.damage, (body.feet().x - strike.origin.x).signum()));
            if let Some(mut shot) = strike.shot.and_then(|shot| presences.get_mut(shot).ok()) {
                shot.in_game = false;
                break;
            }
        }
    }
}

pub(crate) fn deliver_hits(
    world: &mut World,
    mut take_hit: Hook<EntityTakeHit>,
    mut hits: Local<Vec<(Entity, f32, f32)>>,
) {
    hits.append(&mut world.resource_mut::<Strikes>().hits);
    for hit in hits.drain(..) {
        take_hit.call(world, hit);
    }
}

hook_point! {
    /// Hits an entity with this damage, towards this side, and says whether that hurt it.
    EntityTakeHit = "Entity.takeHit", take_hit((Entity, f32, f32)) -> bool,
    called by "Level.update, for each entity that a strike reaches"
}

/// What a hit changes besides its victim.
#[derive(SystemParam)]
struct Effects<'w> {
    particles: ResMut<'w, Particles>,
    hit_stop: ResMut<'w, HitStop>,
    ledger: ResMut<'w, Ledger>,
    meters: Res<'w, LevelMeters>,
    progress: ResMut<'w, Progress>,
}

hook_point! {
    /// Wounds a mob with this damage, towards this side.
    MobOnDamage = "Mob.onDamage", wound_mob((Entity, f32, f32)) -> (),
    called by "Entity.takeHit, unless the mob blocks"
}

hook_point! {
    /// Wounds the hero with this damage, towards this side.
    HeroOnDamage = "Hero.onDamage", wound_hero((Entity, f32, f32)) -> (), called by "Entity.takeHit"
}

hook_point! {
    /// Takes a mob that has no life left out of the game, and scatters its loot.
    MobOnDie = "Mob.onDie", die(Entity) -> (), called by "Mob.onDamage"
}

hook_point! {
    /// Brings back the hero, who has no life left.
    HeroOnDie = "Hero.onDie", hero_dies(Entity) -> (), called by "Hero.onDamage"
}

type Hit = (Entity, f32, f32);

fn take_hit(
    In(hit): In<Hit>,
    world: &mut World,
    mut mob: Hook<MobOnDamage>,
    mut hero: Hook<HeroOnDamage>,
) -> bool {
    match run_now(world, land, hit) {
        None => return false,
        Some(Class::Mob) => mob.call(world, hit),
        Some(Class::Hero) => hero.call(world, hit),
        Some(_) if run_now(world, wound, hit) => run_now(world, die, hit.0),
        Some(_) => {}
    }
    true
}

fn wound_mob(In(hit): In<Hit>, world: &mut World, mut on_die: Hook<MobOnDie>) {
    if run_now(world, wound, hit) {
        on_die.call(world, hit.0);
    }
}

fn wound_hero(In(hit): In<Hit>, world: &mut World, mut on_die: Hook<HeroOnDie>) {
    if run_now(world, wound, hit) {
        on_die.call(world, hit.0);
    }
}

fn hero_dies(In(_): In<Entity>, world: &mut World) {
    run_now(world, hero::revive, ());
}

/// Gives the victim's class, unless it is safe or blocks the hit.
fn land(
    In((victim, _, side)): In<Hit>,
    victims: Query<(&Health, &Body, &Hurtbox, &Presence, &Class, Option<&Mob>), With<Figure>>,
    Effects { mut particles, mut ledger, meters, .. }: Effects,
) -> Option<Class> {
    let (health, body, hurtbox, presence, &class, mob) = victims.get(victim).ok()?;
    if !presence.in_game || health.safe.is_running() {
        return None;
    }
    ledger.count(meters.hit, 1);
    particles.burst(hurtbox.area(body).centre(), SPARK, 5);
    Some(class).filter(|_| !mob.is_some_and(|it| it.blocks(body, side)))
}

/// Says whether the victim has no life left.
fn wound(
    In((victim, damage, side)): In<Hit>,
    mut victims: Query<(&mut Health, &mut Body, &mut Figure, &Hurtbox)>,
    mut creatures: Query<(Option<&mut Mob>, Option<&mut Hero>)>,
    Effects { mut particles, mut hit_stop, mut ledger, meters, mut progress }: Effects,
) -> bool {
    let Ok((mut health, mut body, mut figure, hurtbox)) = victims.get_mut(victim) else {
        return false;
    };
    match creatures.get_mut(victim) {
        Ok((Some(mut mob), _)) => {
            ledger.count(meters.first_wound, (health.life == health.full).into());
            mob.reel(&mut figure);
            progress.hits = progress.hits.saturating_add(1);
            let stop = if damage < health.life { STOP_AFTER_A_HIT } else { STOP_AFTER_A_KILL };
            hit_stop.time_left = hit_stop.time_left.max(stop);
        }
        Ok((_, Some(mut hero))) => {
            hero.stagger(&mut body, side.signum());
            health.safe = HERO_SAFE_TIME;
            hit_stop.time_left = hit_stop.time_left.max(STOP_AFTER_A_HIT);
        }
        _ => {}
    }
    health.life = (health.life - damage).clamp(0.0, health.full);
    body.velocity = KNOCK_BACK * Vec2::new(side.signum(), 1.0);
    figure.flash_seconds = FLASH_SECONDS;
    if health.life == 0.0 {
        particles.burst(hurtbox.area(&body).centre(), SHARD, 16);
    }
    health.life == 0.0
}

fn die(
    In(victim): In<Entity>,
    mut victims: Query<(&mut Presence, &Body, Option<&mut Mob>, Option<&Drops>, Has<Hero>)>,
    mut progress: ResMut<Progress>,
    mut loot: LootSpawner,
) {
    let Ok((mut presence, body, mob, drops, is_hero)) = victims.get_mut(victim) else { return };
    // A handler may call the original twice, or with the hero.
    if !presence.in_game || is_hero {
        return;
    }
    presence.in_game = false;
    if let Some(mut mob) = mob {
        mob.target = None;
        progress.kills += 1;
    }
    if let Some(&drops) = drops {
        loot.scatter(drops, body.position);
    }
}

/// Hit-stop: the level nearly freezes for a moment after a hit, so that the hit feels heavy.
#[derive(Resource, Default)]
pub(crate) struct HitStop {
    time_left: Nanos,
    is_slowing: bool,
}

/// Runs in the Game process, whose own time is not slowed.
pub(crate) fn slow_the_level(
    mut stop: ResMut<HitStop>,
    time: Res<ProcessTime>,
    level: Option<Res<LevelProcess>>,
    mut processes: Query<&mut Process>,
) {
    let is_slowing = stop.time_left > Nanos::ZERO;
    stop.time_left = stop.time_left.saturating_sub(time.dt);
    // Set only when slowing starts or ends, so that a mod may set the multiplier between hits.
    if std::mem::replace(&mut stop.is_slowing, is_slowing) != is_slowing
        && let Some(mut level) = level.and_then(|level| processes.get_mut(level.0).ok())
    {
        level.time_multiplier = if is_slowing { SLOWED_TO } else { 1.0 };
    }
}
