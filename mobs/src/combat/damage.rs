//! What a hit does: damage, knock-back and death.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use framelab_render_soft::Colour;
use framelab_sim::{Ledger, Nanos, hook_point};
use glam::Vec2;

use crate::hero;
use crate::props::LootSpawner;
use crate::state::{
    Body, Drops, Figure, Health, Hero, HitStop, Hurtbox, LevelMeters, Mob, Particles, Presence,
    Progress, steps,
};

const KNOCK_BACK: Vec2 = Vec2::new(150.0, -210.0);
/// The hero cannot be hurt for this many steps after a hit, so that he can get away.
const HERO_SAFE_STEPS: u16 = steps(0.7);
const STOP_AFTER_A_HIT: Nanos = Nanos::from_millis(40);
const STOP_AFTER_A_KILL: Nanos = Nanos::from_millis(90);
const SPARK: Colour = Colour::rgb(255, 214, 140);
const SHARD: Colour = Colour::rgb(190, 60, 70);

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

fn take_hit(
    In((victim, damage, side)): In<(Entity, f32, f32)>,
    mut victims: Query<(&mut Health, &mut Body, &mut Figure, &Hurtbox, &Presence)>,
    mut creatures: Query<(Option<&mut Mob>, Option<&mut Hero>)>,
    Effects { mut particles, mut hit_stop, mut ledger, meters, mut progress }: Effects,
    mut commands: Commands,
) -> bool {
    let Ok((mut health, mut body, mut figure, hurtbox, presence)) = victims.get_mut(victim) else {
        return false;
    };
    if !presence.in_game || health.safe_steps > 0 {
        return false;
    }
    ledger.count(meters.hit, 1);
    particles.burst(hurtbox.area(&body).centre(), SPARK, 5);
    match creatures.get_mut(victim) {
        Ok((Some(mob), _)) if mob.blocks(&body, side) => return false,
        Ok((Some(mut mob), _)) => {
            mob.reel(&mut figure);
            progress.hits = progress.hits.saturating_add(1);
            hit_stop.last_at_least(if damage < health.life {
                STOP_AFTER_A_HIT
            } else {
                STOP_AFTER_A_KILL
            });
        }
        Ok((_, Some(mut hero))) => {
            hero.stagger(&mut body, side.signum());
            health.safe_steps = HERO_SAFE_STEPS;
            hit_stop.last_at_least(STOP_AFTER_A_HIT);
        }
        _ => {}
    }
    health.life = (health.life - damage).clamp(0.0, health.full);
    body.velocity = KNOCK_BACK * Vec2::new(side.signum(), 1.0);
    figure.flash();
    if health.life == 0.0 {
        particles.burst(hurtbox.area(&body).centre(), SHARD, 16);
        if matches!(creatures.get(victim), Ok((_, Some(_)))) {
            commands.run_system_cached(hero::revive);
        } else {
            commands.run_system_cached_with(die, victim);
        }
    }
    true
}

fn die(
    In(victim): In<Entity>,
    mut victims: Query<(&mut Presence, &Body, Option<&mut Mob>, Option<&Drops>)>,
    mut progress: ResMut<Progress>,
    mut loot: LootSpawner,
) {
    let Ok((mut presence, body, mob, drops)) = victims.get_mut(victim) else { return };
    presence.in_game = false;
    if let Some(mut mob) = mob {
        mob.target = None;
        progress.kills += 1;
    }
    if let Some(&drops) = drops {
        loot.scatter(drops, body.position);
    }
}
