//! What the hero is allowed, as state that a cut-scene or a mod can set.

use bevy_ecs::prelude::Resource;

/// Each of these is asked by one of the host's functions, and all are on in ordinary play.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    /// The stick answers.
    pub stick: bool,
    /// The flask can be drunk from.
    pub flask: bool,
    /// Cells unlock the collector's items.
    pub items: bool,
    /// The weapon slots work.
    pub weapons: bool,
    /// A flame burns on his head.
    pub flame: bool,
}

impl Abilities {
    /// All on, or all off.
    pub const fn all(on: bool) -> Self {
        Self { stick: on, flask: on, items: on, weapons: on, flame: on }
    }
}
