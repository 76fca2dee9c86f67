//! A finished level, as the game receives it.

use crate::{Cell, TileMap};

/// Everything that one seed makes of one biome.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    /// The name of the art that draws it, such as `prison`.
    pub look: String,
    /// The terrain.
    pub tiles: TileMap,
    /// The cell of the hero's feet when he enters.
    pub entrance: Cell,
    /// The cell of the exit's foot.
    pub exit: Cell,
    /// The entities to create, in order.
    pub spawns: Vec<Spawn>,
    /// What is only there to be seen, from back to front.
    pub scenery: Vec<Scenery>,
}

/// Joins a door to the switch or the room that opens it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LockId(pub u16);

/// What opens a door.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lock {
    /// It opens for whoever walks up to it.
    None,
    /// It opens once the switch with this id is pressed.
    Trigger(LockId),
    /// It is open for this many seconds after the level starts, and then shuts for good.
    Timed(f32),
    /// It opens once every enemy that guards this id is dead.
    Challenge(LockId),
}

/// One entity to create.
#[derive(Clone, Debug, PartialEq)]
pub struct Spawn {
    /// The cell of its feet: an open cell with a floor under it.
    pub cell: Cell,
    /// What it is.
    pub kind: SpawnKind,
}

/// The kinds of entity that a level holds.
#[derive(Clone, Debug, PartialEq)]
pub enum SpawnKind {
    /// An enemy.
    Enemy {
        /// Its name in the game's bestiary.
        kind: String,
        /// Whether it is the stronger sort.
        elite: bool,
        /// The challenge door that stays shut while it lives.
        guards: Option<LockId>,
    },
    /// A door, one cell wide and three high.
    Door(Lock),
    /// A floor switch.
    Switch(LockId),
    /// An unseen patch of floor that notices the hero.
    HiddenTrigger,
    /// A stone that carries the hero to the other teleports he has found.
    Teleport,
    /// A tablet to read.
    Lore,
    /// A merchant.
    Merchant,
    /// A chest of loot.
    Chest,
    /// A piece of loot in the open.
    Loot,
    /// A crate or an urn.
    Breakable,
    /// The way to the next level.
    Exit,
}

/// One piece of scenery.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenery {
    /// The name of its picture, such as `torch`.
    pub name: String,
    /// The top left cell of the cells it covers.
    pub cell: Cell,
    /// Whether it is drawn mirrored.
    pub mirrored: bool,
}
