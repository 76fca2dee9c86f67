//! The words for a level's parts, which the text, the JSON and the map share.

use framelab_levelgen::{Level, Lock, Role, Spawn, SpawnKind};

pub(super) fn role(role: Role) -> String {
    format!("{role:?}").to_lowercase()
}

pub(super) fn door(lock: Lock) -> &'static str {
    match lock {
        Lock::None => "plain",
        Lock::Trigger(_) => "trigger",
        Lock::Timed(_) => "timed",
        Lock::Challenge(_) => "challenge",
    }
}

/// The switch that opens a door, or one of the enemies that guard it.
pub(super) fn opener(level: &Level, lock: Lock) -> Option<&Spawn> {
    level.spawns.iter().find(|spawn| match (lock, &spawn.kind) {
        (Lock::Trigger(id), SpawnKind::Switch(opens)) => id == *opens,
        (Lock::Challenge(id), SpawnKind::Enemy { guards, .. }) => Some(id) == *guards,
        _ => false,
    })
}

/// The number of the room that holds a door's [`opener`].
pub(super) fn opening_room(level: &Level, lock: Lock) -> Option<usize> {
    let cell = opener(level, lock)?.cell;
    level.rooms.iter().position(|room| room.area.contains(cell))
}
