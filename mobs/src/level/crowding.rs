//! Pushing overlapping enemies apart.

use bevy_ecs::prelude::*;
use framelab_sim::{Area, Ledger};
use glam::Vec2;

use super::{LevelMeters, Nearby};
use crate::{Body, CELL, Mob};

/// Two enemies overlap when their feet are this close.
const ELBOW_ROOM: Vec2 = Vec2::new(12.0, CELL);
/// The speed that one neighbour in the very same place gives, and the most that all can.
const PUSH_SPEED: f32 = 45.0;

/// Sets a speed for the next fixed step to use, so that the push is the same at any frame rate.
pub(super) fn push_apart(
    nearby: Res<Nearby>,
    mut mobs: Query<&mut Body, With<Mob>>,
    mut ledger: ResMut<Ledger>,
    meters: Res<LevelMeters>,
) {
    let mut overlaps = 0;
    for &entity in &nearby.awake {
        let Ok(feet) = mobs.get(entity).map(Body::feet) else { continue };
        let (mut push, mut has_met_itself) = (0.0_f32, false);
        nearby.tree.for_each_in(Area::around(feet, ELBOW_ROOM), |at, (_, other)| {
            has_met_itself |= other == entity;
            if other != entity && mobs.contains(other) {
                // Two in the very same place meet in the same order, so they part both ways.
                let tie = if has_met_itself { -1.0 } else { 1.0 };
                let side = if feet.x == at.x { tie } else { (feet.x - at.x).signum() };
                push += side * (1.0 - (feet.x - at.x).abs() / ELBOW_ROOM.x);
                overlaps += 1;
            }
        });
        if let Ok(mut body) = mobs.get_mut(entity) {
            body.push = push.clamp(-1.0, 1.0) * PUSH_SPEED;
        }
    }
    ledger.count(meters.overlap, overlaps);
}
