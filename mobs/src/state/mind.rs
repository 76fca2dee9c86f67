//! A kind of enemy, and what its mind can see and decide. The minds are in `enemy/minds`.

use framelab_art::Costume;
use framelab_levelgen::{Tile, TileMap};
use glam::Vec2;
use serde::Deserialize;

use super::{Body, CELL, Missile, Position, is_line_clear};

/// Enemies look, strike and shoot from this far above their feet.
pub(crate) const CHEST_HEIGHT: f32 = 26.0;

/// A kind of enemy: one entry of `data/bestiary.ron`. That file gives the units.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Kind {
    #[serde(rename = "kind")]
    pub(crate) name: String,
    /// The name of its mind.
    pub(crate) mind: String,
    pub(crate) life: f32,
    pub(crate) damage: f32,
    pub(crate) patrol_speed: f32,
    pub(crate) chase_speed: f32,
    /// How far ahead it notices the hero.
    pub(crate) sight: f32,
    /// From how far it attacks.
    pub(crate) reach: f32,
    pub(crate) wind_up: f32,
    pub(crate) recovery: f32,
    /// How long it takes to face a target that has got behind it.
    pub(crate) turn: f32,
    /// The piles of gold that it drops.
    pub(crate) gold: u32,
    pub(crate) costume: Costume,
}

impl Kind {
    pub(crate) fn all() -> Vec<Self> {
        ron::from_str(include_str!("../../data/bestiary.ron"))
            .unwrap_or_else(|error| panic!("bestiary.ron:{error}"))
    }
}

/// The state of an enemy's cycle of patrolling, closing in and attacking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stance {
    /// It has no target, and stands.
    Resting,
    /// It has no target, and walks.
    Patrolling,
    /// Its mind is deciding what to do about its target.
    Engaging,
    /// Its target has got behind it, and it is turning round.
    Turning,
    /// It is about to attack, and shows it.
    WindingUp,
    /// It has attacked, and cannot act yet.
    Recovering,
    /// It has been hit, and cannot act yet.
    Reeling,
}

/// What one kind of enemy does about its target. A mind keeps no state. Patrolling, winding up and
/// reeling are the same for all kinds, and are in `enemy/think.rs`.
pub(crate) trait Mind: std::fmt::Debug + Sync {
    /// What to do in this step.
    fn engage(&self, kind: &Kind, sight: Sight) -> Decision;

    /// The attack at the end of a wind-up. `sight` is mirrored so that the enemy faces right.
    fn attack(&self, kind: &Kind, sight: Sight) -> Attack;

    /// Whether a hit from the front does nothing in this stance.
    fn guards_its_front(&self, _: Stance) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Decision {
    /// Walk towards the target at this speed, or away if it is negative, as far as the floor goes.
    Approach(f32),
    WindUp,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Attack {
    /// Hits what is within `reach` ahead, and throws the attacker forwards at `lunge`.
    Blow {
        reach: f32,
        lunge: f32,
    },
    Shoot {
        missile: Missile,
        velocity: Vec2,
    },
}

/// An enemy's view of its target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sight {
    /// From the enemy's chest to the middle of the target's hurtbox.
    pub(crate) offset: Vec2,
    /// Whether no wall is in between.
    pub(crate) is_clear: bool,
    /// Whether there is floor to walk on, away from the target.
    pub(crate) can_retreat: bool,
}

impl Sight {
    pub(crate) fn of(target: Vec2, from: &Body, range: f32, tiles: &TileMap) -> Option<Self> {
        let chest = from.feet() - Vec2::Y * CHEST_HEIGHT;
        let offset = target - chest;
        (offset.length() <= range).then(|| Self {
            offset,
            is_clear: is_line_clear(chest, target, tiles),
            can_retreat: can_walk(from, -offset.x.signum(), tiles),
        })
    }

    /// 1 if the target is to the right, and -1 if it is to the left.
    pub(crate) fn side(&self) -> f32 {
        self.offset.x.signum()
    }

    pub(crate) fn distance(&self) -> f32 {
        self.offset.x.abs()
    }

    /// Whether the two are on about the same floor.
    pub(crate) fn is_level(&self) -> bool {
        self.offset.y.abs() < 1.5 * CELL
    }
}

/// Whether a step to `side` meets neither a wall nor a drop.
pub(crate) fn can_walk(body: &Body, side: f32, tiles: &TileMap) -> bool {
    let ahead = Position::from_pixels(body.feet() + Vec2::X * side * CELL / 2.0).cell;
    let is_open = |rows_up: i32| tiles.get(ahead.offset(0, -rows_up)) != Tile::Solid;
    is_open(0) && is_open(1) && tiles.get(ahead.offset(0, 1)).is_floor()
}
