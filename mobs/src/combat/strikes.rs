//! Strikes: areas that hurt for one fixed step, and whom they reach.

use bevy_ecs::prelude::*;
use framelab_sim::Hook;
use glam::Vec2;

use crate::points::EntityTakeHit;
use crate::state::{Body, CELL, Hurtbox, Nearby, Presence, Strikes, Team, Terrain, is_line_clear};

/// The quadtree holds the positions of feet when the frame began. This margin covers a creature's
/// height, and the furthest that it can have moved since.
const SEARCH_MARGIN: Vec2 = Vec2::splat(6.0 * CELL);

pub(crate) fn find_hits(
    mut strikes: ResMut<Strikes>,
    nearby: Res<Nearby>,
    terrain: Res<Terrain>,
    victims: Query<(&Body, &Hurtbox, &Team)>,
    mut presences: Query<&mut Presence>,
    mut candidates: Local<Vec<(u32, Entity)>>,
) {
    let Strikes { pending, hits } = &mut *strikes;
    for strike in pending.drain(..) {
        nearby.find(strike.area.grown(SEARCH_MARGIN), &mut candidates);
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
