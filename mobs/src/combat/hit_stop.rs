//! Hit-stop: the level nearly freezes for a moment after a hit, so that the hit feels heavy.

use bevy_ecs::prelude::*;
use framelab_sim::{Nanos, Process, ProcessTime};

use crate::state::{HitStop, LevelProcess};

const SLOWED_TO: f64 = 0.1;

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
