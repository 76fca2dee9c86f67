//! What a hit does: damage, knock-back and death.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use framelab_render_soft::Colour;
use framelab_sim::{Ledger, hook_point};
use glam::Vec2;

use super::hit_stop::{AFTER_A_HIT, AFTER_A_KILL, HitStop};
use super::{Health, Hurtbox};
use crate::level::{LevelMeters, steps};
use crate::look::Figure;
use crate::props::{Drops, scatter_loot};
use crate::{Body, Hero, Mob, Particles, Presence, Progress, hero};

const KNOCK_BACK: Vec2 = Vec2::new(150.0, -210.0);
/// Time for the hero to get clear after a hit.
const HERO_SAFE_STEPS: u16 = steps(0.7);
const SPARK: Colour = Colour::rgb(255, 214, 140);
const SHARD: Colour = Colour::rgb(190, 60, 70);

hook_point! {
    /// Hits an entity with this damage, towards this side, and says whether that hurt it.
    EntityTakeHit = "Entity.takeHit", take_hit((Entity, f32, f32)) -> bool,
    called by "Level.update, for each entity that a strike reaches"
}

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
            hit_stop.last_at_least(if damage < health.life { AFTER_A_HIT } else { AFTER_A_KILL });
        }
        Ok((_, Some(mut hero))) => {
            hero.stagger(&mut body, side.signum());
            health.safe_steps = HERO_SAFE_STEPS;
            hit_stop.last_at_least(AFTER_A_HIT);
        }
        _ => {}
    }
    health.life = (health.life - damage).clamp(0.0, health.full);
    body.velocity = KNOCK_BACK * Vec2::new(side.signum(), 1.0);
    figure.flash();
    if health.life == 0.0 {
        particles.burst(hurtbox.area(&body).centre(), SHARD, 16);
        commands.queue(move |world: &mut World| die(world, victim));
    }
    true
}

fn die(world: &mut World, victim: Entity) {
    let Ok(mut entity) = world.get_entity_mut(victim) else { return };
    if entity.contains::<Hero>() {
        return hero::revive(world);
    }
    if let Some(mut presence) = entity.get_mut::<Presence>() {
        presence.in_game = false;
    }
    let was_mob = entity.get_mut::<Mob>().map(|mut mob| mob.target = None).is_some();
    let remains = entity.get::<Drops>().copied().zip(entity.get::<Body>().map(|it| it.position));
    world.resource_mut::<Progress>().kills += u32::from(was_mob);
    if let Some((drops, position)) = remains {
        scatter_loot(world, drops, position);
    }
}
