//! Strikes: areas that hurt for one fixed step, and whom they reach.

use bevy_ecs::prelude::*;
use framelab_sim::{Area, Hook};
use glam::Vec2;

use super::{EntityTakeHit, Hurtbox, Team};
use crate::level::Nearby;
use crate::{Body, CELL, Presence};

/// The quadtree holds feet as they were when the frame began. This covers a creature's height
/// and the furthest that it can have moved since.
const SEARCH_MARGIN: Vec2 = Vec2::splat(6.0 * CELL);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Strike {
    pub(crate) area: Area,
    pub(crate) team: Team,
    pub(crate) damage: f32,
    /// Victims are knocked away from this x.
    pub(crate) origin: f32,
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
    victims: Query<(&Body, &Hurtbox, &Team)>,
    mut presences: Query<&mut Presence>,
    mut candidates: Local<Vec<(u32, Entity)>>,
) {
    let Strikes { pending, hits } = &mut *strikes;
    for strike in pending.drain(..) {
        nearby.find(strike.area.grown(SEARCH_MARGIN), &mut candidates);
        for &(_, victim) in &*candidates {
            let Ok((body, hurtbox, &team)) = victims.get(victim) else { continue };
            if team == strike.team || !hurtbox.area(body).overlaps(strike.area) {
                continue;
            }
            hits.push((victim, strike.damage, (body.feet().x - strike.origin).signum()));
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
