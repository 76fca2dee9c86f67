//! Hit-stop: the level all but freezes for a moment, so that a blow has weight.

use bevy_ecs::prelude::*;
use framelab_sim::{Nanos, Process, ProcessTime};

use crate::level::LevelProcess;

const SLOWED_TO: f64 = 0.1;
pub(super) const AFTER_A_HIT: Nanos = Nanos::from_millis(40);
pub(super) const AFTER_A_KILL: Nanos = Nanos::from_millis(90);

#[derive(Resource, Debug, Default)]
pub(crate) struct HitStop {
    time_left: Nanos,
    is_slowing: bool,
}

impl HitStop {
    pub(super) fn last_at_least(&mut self, time: Nanos) {
        self.time_left = self.time_left.max(time);
    }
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
    // Only at a change, so that between hits the multiplier is a mod's to set.
    if std::mem::replace(&mut stop.is_slowing, is_slowing) != is_slowing
        && let Some(mut level) = level.and_then(|level| processes.get_mut(level.0).ok())
    {
        level.time_multiplier = if is_slowing { SLOWED_TO } else { 1.0 };
    }
}
