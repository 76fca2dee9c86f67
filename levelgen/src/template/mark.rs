//! The letters by which a room's author puts something in a certain cell.

use crate::Role;
use crate::biome::Prop;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mark {
    Entrance,
    Exit,
    Switch,
    Elite,
    Teleport,
    Lore,
    Merchant,
    Chest,
    Prop(Prop),
}

impl Mark {
    pub(super) fn from_symbol(symbol: char) -> Option<Self> {
        Some(match symbol {
            '@' => Self::Entrance,
            'X' => Self::Exit,
            'S' => Self::Switch,
            'E' => Self::Elite,
            'P' => Self::Teleport,
            'L' => Self::Lore,
            'M' => Self::Merchant,
            'C' => Self::Chest,
            '$' => Self::Prop(Prop::Loot),
            'b' => Self::Prop(Prop::Breakable),
            '?' => Self::Prop(Prop::HiddenTrigger),
            _ => return None,
        })
    }

    /// The symbol that a room must have exactly one of to play `role`.
    pub(super) fn symbol_needed_by(role: Role) -> Option<char> {
        match role {
            Role::Entrance => Some('@'),
            Role::Exit => Some('X'),
            Role::Switch => Some('S'),
            Role::Elite => Some('E'),
            Role::Teleport => Some('P'),
            Role::Lore => Some('L'),
            Role::Merchant => Some('M'),
            Role::Treasure => Some('C'),
            Role::Combat | Role::Passage => None,
        }
    }

    /// Whether only a room of the matching role may have this mark, because the graph counts them.
    pub(super) fn is_reserved(self) -> bool {
        matches!(self, Self::Entrance | Self::Exit | Self::Switch)
    }
}
