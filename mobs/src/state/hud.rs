//! The HUD's own state.

use bevy_ecs::prelude::*;
use framelab_sim::Nanos;

const SHOWN_FOR: Nanos = Nanos::from_millis(3_500);

/// A line of text that is shown to the player for a few seconds.
#[derive(Resource, Debug, Default)]
pub(crate) struct Caption {
    pub(crate) text: &'static str,
    pub(crate) time_left: Nanos,
}

impl Caption {
    pub(crate) fn show(&mut self, text: &'static str) {
        *self = Self { text, time_left: SHOWN_FOR };
    }
}

/// What the hero can use, as the hook points that the HUD calls answered in this frame.
#[derive(Resource, Debug, Default)]
pub(crate) struct UsableItems {
    /// For each `Item`.
    pub(crate) is_unlocked: [bool; 2],
    pub(crate) flask_is_lit: bool,
    pub(crate) previews_healing: bool,
}
