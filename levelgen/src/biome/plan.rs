//! The part of a biome that shapes its graph and its map.

use rand::RngExt;
use serde::Deserialize;

use crate::random::Stream;

/// What a room is for. A node of the graph is only given a room of its own role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Role {
    /// Where the hero arrives. It holds only what its author marked.
    Entrance,
    /// Where the hero leaves.
    Exit,
    /// A room with enemies. On the main path, side rooms branch from these.
    Combat,
    /// A quiet room on the way.
    Passage,
    /// An elite enemy's room.
    Elite,
    /// A room with the switch of a trigger door.
    Switch,
    /// A room with a teleport.
    Teleport,
    /// A room with a tablet to read.
    Lore,
    /// A merchant's shop.
    Merchant,
    /// A room with a chest.
    Treasure,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Plan {
    pub(crate) main_path: Vec<Stretch>,
    pub(crate) branches: Vec<Branch>,
    /// The most columns and rows that the rooms may spread over.
    pub(crate) extent: (u16, u16),
    pub(crate) corridor_length: Span,
    pub(crate) shaft_length: Span,
    /// No spawn but the entrance room's own is within this many columns and rows of the entrance.
    pub(crate) calm: (u16, u16),
}

/// Rooms of one role, one after another on the main path.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stretch {
    pub(crate) role: Role,
    #[serde(default)]
    pub(crate) count: Span,
    /// The door before the first of these rooms.
    #[serde(default)]
    pub(crate) door: DoorKind,
}

/// A chain of side rooms that leaves the main path and is a dead end.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Branch {
    pub(crate) rooms: Vec<Role>,
    /// How many such chains a level has.
    #[serde(default)]
    pub(crate) count: Span,
    /// The door before the chain's first room.
    #[serde(default)]
    pub(crate) door: DoorKind,
}

/// A door as the plan asks for it. The graph turns it into a [`Lock`](crate::Lock).
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub(crate) enum DoorKind {
    #[default]
    Absent,
    Plain,
    /// Opened by a switch. It adds a `Switch` room somewhere before the door.
    Trigger,
    /// Shuts after this many seconds.
    Timed(f32),
    /// Guarded by the enemies of the room before it.
    Challenge,
}

/// A way of finishing the terrain. The hero must still reach every place that he could before.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(crate) enum Builder {
    /// Stonework, with corbels under high ceilings.
    Masonry,
    /// Ridged roofs over the rooms, and water along the corridors.
    Glasshouse,
    /// Stairs of staggered landings in the shafts.
    Carpentry,
}

/// A range: the least and the most, both included.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(crate) struct Span(pub(crate) u16, pub(crate) u16);

impl Default for Span {
    fn default() -> Self {
        Self(1, 1)
    }
}

impl Span {
    pub(crate) fn draw(self, random: &mut Stream) -> u16 {
        random.random_range(self.0..=self.1)
    }
}
