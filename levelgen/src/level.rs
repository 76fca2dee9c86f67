//! A finished level, as the game receives it.

use crate::biome::Prop;
use crate::{Area, Cell, Role, TileMap};

/// A level, as generated from one biome and one seed.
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
    /// The decoration, from back to front.
    pub scenery: Vec<Scenery>,
    /// The rooms, the entrance first. Each comes after the room that leads to it.
    pub rooms: Vec<Room>,
    /// The graph: one link for each room but the first.
    pub links: Vec<Link>,
    /// How many times the rooms were fitted, the successful time included.
    pub attempts: u32,
    /// Why each earlier attempt was given up.
    pub restarts: Vec<Restart>,
}

impl Level {
    /// A level of bare terrain, with no rooms or spawns. Its exit is its entrance.
    pub fn from_tiles(look: impl Into<String>, tiles: TileMap, entrance: Cell) -> Self {
        Self {
            look: look.into(),
            tiles,
            entrance,
            exit: entrance,
            spawns: Vec::new(),
            scenery: Vec::new(),
            rooms: Vec::new(),
            links: Vec::new(),
            attempts: 1,
            restarts: Vec::new(),
        }
    }
}

/// An authored room in its place on the map.
#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    /// The cells it covers, its walls included.
    pub area: Area,
    /// What it is for.
    pub role: Role,
    /// The name it has in the biome.
    pub template: String,
    /// Whether it is the mirror image of what was authored.
    pub mirrored: bool,
    /// Whether the way from the entrance to the exit leads through it.
    pub on_main_path: bool,
}

/// A corridor or a shaft between two rooms.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    /// The index of the room nearer the entrance.
    pub from: usize,
    /// The index of the room further in.
    pub to: usize,
    /// The cells between the two rooms, walls included.
    pub area: Area,
    /// What opens its door, if it has one.
    pub door: Option<Lock>,
}

/// An attempt that was given up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Restart {
    /// The seed of that attempt. The next one's is derived from it.
    pub seed: u64,
    /// A line for the log, naming the node that would not fit.
    pub reason: String,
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
    /// It is the only way out of its side rooms, so the game must still let the hero leave.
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

impl From<Prop> for SpawnKind {
    fn from(prop: Prop) -> Self {
        match prop {
            Prop::Breakable => Self::Breakable,
            Prop::Loot => Self::Loot,
            Prop::HiddenTrigger => Self::HiddenTrigger,
        }
    }
}

/// One piece of scenery.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenery {
    /// The name of its picture, such as `torch`.
    pub name: String,
    /// The top left cell of the cells it covers.
    pub cell: Cell,
    /// How many columns and rows it covers.
    pub size: (i32, i32),
    /// Whether it is drawn mirrored.
    pub mirrored: bool,
}

impl Scenery {
    /// The cells it covers.
    pub fn area(&self) -> Area {
        Area::sized(self.cell, self.size.0, self.size.1)
    }
}
