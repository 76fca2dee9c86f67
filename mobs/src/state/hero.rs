//! The hero's components, what he is allowed to do, and what the player has asked of him.

use bevy_ecs::prelude::*;
use framelab_levelgen::Cell;

use super::{Body, Item, Position, Timer};

/// The hero's entity, which lives on from level to level.
#[derive(Resource, Clone, Copy, Debug)]
pub struct TheHero(pub Entity);

/// What the hero is doing.
#[derive(Component, Debug, Default)]
pub struct Hero {
    /// Jumps begun.
    #[doc(hidden)]
    pub jumps: u32,
    /// How often the game has put him somewhere else: at an entrance or a teleport.
    #[doc(hidden)]
    pub warps: u32,
    /// How often he has been hurt.
    #[doc(hidden)]
    pub hurts: u32,
    /// The side to which the last hit knocked him.
    #[doc(hidden)]
    pub knocked_to: f32,
    /// Whether he is on a ladder.
    pub is_climbing: bool,
    /// Whether he wants to use what he stands at, in this fixed step.
    pub(crate) interacts: bool,
    /// Where he last stood. The minimap shows him there, so that it does not bob with each jump.
    pub(crate) footing: Cell,
    /// The sign of the stick's y, if it has been pushed up or down since the last step.
    pub(crate) ladder_push: f32,
    /// The stick's x in the last frame.
    pub(crate) stick_x: f32,
    /// A sideways push of the stick that no fixed step has seen yet.
    pub(crate) unseen_push: f32,
    /// While this runs he can still jump, having left the ground.
    pub(crate) grace: Timer,
    /// While this runs, a jump that came too early still counts.
    pub(crate) wanted_jump: Timer,
    pub(crate) staggering: Timer,
    /// The jump in which he is rising.
    pub(crate) jump: Option<Jump>,
    /// How many pixels he rose in his highest jump.
    #[doc(hidden)]
    pub highest_jump: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Jump {
    pub(crate) from_y: f32,
    /// The most that he has risen so far.
    pub(crate) height: f32,
}

impl Hero {
    pub(crate) fn stagger(&mut self, body: &mut Body, side: f32) {
        (self.hurts, self.knocked_to) = (self.hurts + 1, side);
        (self.staggering, self.jump) = (Timer::of(0.2), None);
        self.leave_ladder(body);
    }

    /// Puts him at `position` at once, at rest.
    pub(crate) fn warp(&mut self, body: &mut Body, position: Position) {
        (self.warps, self.footing) = (self.warps.wrapping_add(1), position.cell);
        self.jump = None;
        self.leave_ladder(body);
        body.warp(position);
    }

    pub(crate) fn leave_ladder(&mut self, body: &mut Body) {
        (self.is_climbing, body.falls) = (false, true);
    }
}

/// What the hero is allowed to do, as state that a cut-scene or a mod can set. One hook point reads
/// each field, and all are on in ordinary play.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    /// The stick moves him.
    pub stick: bool,
    /// The flask can be drunk from.
    pub flask: bool,
    /// Collecting cells unlocks items.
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

/// The share of the hero's life that a drink from the flask gives back.
pub(crate) const HEALED_SHARE: f32 = 0.6;

/// The hero's flask.
#[derive(Component, Debug)]
pub struct Flask {
    /// Drinks left.
    pub charges: u32,
}

impl Default for Flask {
    fn default() -> Self {
        Self { charges: 2 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Weapon {
    Sword,
    Ranged(Item),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct WeaponInUse {
    pub(crate) weapon: Weapon,
    /// Until the sword strikes, or the shot is fired.
    pub(crate) release: Timer,
    pub(crate) end: Timer,
}

/// The state of the hero's weapons.
#[derive(Component, Debug, Default)]
pub struct Weapons {
    /// Attacks begun.
    pub attacks: u32,
    pub(crate) in_use: Option<WeaponInUse>,
}

impl Weapons {
    pub(crate) fn is_attacking(&self) -> bool {
        self.in_use.is_some()
    }
}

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
