//! Strikes: areas that hurt for one fixed step, and whom they reach.

use bevy_ecs::prelude::*;
use framelab_sim::{Area, Hook};
use glam::Vec2;

use super::{EntityTakeHit, Hurtbox, Team};
use crate::body::is_line_clear;
use crate::level::Nearby;
use crate::{Body, CELL, Presence, Terrain};

/// The quadtree holds feet as they were when the frame began. This covers a creature's height
/// and the furthest that it can have moved since.
const SEARCH_MARGIN: Vec2 = Vec2::splat(6.0 * CELL);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Strike {
    pub(crate) area: Area,
    pub(crate) team: Team,
    pub(crate) damage: f32,
    /// Victims are knocked away from here, and a wall in between protects them.
    pub(crate) origin: Vec2,
    /// A shot that stops at the first thing it hits.
    pub(crate) spends: Option<Entity>,
}

/// This step's strikes. They land after every entity has moved, so that none is favoured.
#[derive(Resource, Default)]
pub(crate) struct Strikes {
    pub(crate) pending: Vec<Strike>,
    /// The victim, the damage and the side to which it is knocked.
    hits: Vec<(Entity, f32, f32)>,
}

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
            if let Some(mut shot) = strike.spends.and_then(|shot| presences.get_mut(shot).ok()) {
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
