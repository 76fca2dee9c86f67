//! What the player has asked the hero to do.

use bevy_ecs::prelude::*;

/// Presses that the game has not acted on yet.
///
/// A frame may hold no fixed step, or several. So a key press is kept here until a step takes it:
/// none is lost, and none acts twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Intents {
    /// Jump.
    pub jump: bool,
    /// Drop through the platform underfoot.
    pub drop: bool,
    /// Use the weapon in each slot.
    pub weapons: [bool; 2],
    /// Drink from the flask.
    pub heal: bool,
    /// Use the chest, teleport, tablet or merchant that the hero stands at.
    pub(crate) interact: bool,
}

/// The state of the hero's controls.
#[derive(Resource, Debug, Default)]
pub struct Controller {
    /// What the player has asked for.
    pub intents: Intents,
}
