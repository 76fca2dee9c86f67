//! Pushing overlapping enemies apart.

use bevy_ecs::prelude::*;
use framelab_sim::{Area, Ledger, Neighbourhoods};
use glam::Vec2;

use crate::state::{Body, CELL, LevelMeters, Mob, Nearby, Presence};

/// Two enemies overlap when their feet are this close.
const OVERLAP_DISTANCE: Vec2 = Vec2::new(12.0, CELL);
/// The push from one neighbour in exactly the same place, and the limit on the total push.
const PUSH_SPEED: f32 = 45.0;
/// An enemy with more neighbours than this is pushed by a sample of them.
const MOST_NEIGHBOURS: usize = 256;

/// Sets a speed for the next fixed step to use, so that the push is the same at any frame rate.
pub(super) fn push_apart(
    nearby: Res<Nearby>,
    mut mobs: Query<(&mut Body, &Presence), With<Mob>>,
    mut ledger: ResMut<Ledger>,
    meters: Res<LevelMeters>,
    mut search: Local<Neighbourhoods>,
) {
    let (mut any_is_awake, mut any_is_always_awake) = (false, false);
    mobs.iter_mut().for_each(|(mut body, presence)| {
        // Reset for every enemy, since one that has left the view may still be chasing its target.
        body.push = 0.0;
        any_is_awake |= !presence.frozen;
        any_is_always_awake |= presence.always_updates;
    });
    if !any_is_awake && !any_is_always_awake {
        return;
    }
    let within = if any_is_always_awake { Area::EVERYWHERE } else { nearby.wake_area };
    let (limits, mut overlaps) = ((OVERLAP_DISTANCE, MOST_NEIGHBOURS), 0);
    search.visit(&nearby.tree, within, limits, |feet, member, neighbours| {
        let mob =
            mobs.get_mut(member.entity).ok().filter(|(_, it)| it.always_updates || !it.frozen);
        let Some((mut body, _)) = mob else { return };
        let mut push = 0.0_f32;
        for (at, _, is_later) in neighbours.iter().filter(|(_, other, _)| other.is_mob) {
            // Two enemies in the same place agree on their order, so they move opposite ways.
            let tie = if is_later { -1.0 } else { 1.0 };
            let side = if feet.x == at.x { tie } else { (feet.x - at.x).signum() };
            push += side * (1.0 - (feet.x - at.x).abs() / OVERLAP_DISTANCE.x);
            overlaps += 1;
        }
        body.push = push.clamp(-1.0, 1.0) * PUSH_SPEED;
    });
    ledger.count(meters.overlap, overlaps);
}
