//! The map's colours.

use framelab_levelgen::{Lock, Role, SpawnKind};
use framelab_render_soft::Colour;

pub(super) const BACKGROUND: Colour = Colour::rgb(15, 17, 24);
pub(super) const TEXT: Colour = Colour::rgb(226, 230, 238);
pub(super) const FAINT_TEXT: Colour = Colour::rgb(130, 138, 158);

pub(super) const WALL: Colour = Colour::rgb(88, 96, 118);
pub(super) const AIR: Colour = Colour::rgb(36, 41, 55);
pub(super) const PLATFORM: Colour = Colour::rgb(176, 140, 96);
pub(super) const LADDER: Colour = Colour::rgb(134, 108, 76);
pub(super) const WATER: Colour = Colour::rgb(44, 118, 184);

pub(super) const MAIN_PATH: Colour = Colour::rgb(250, 214, 96);
pub(super) const SIDE_PATH: Colour = Colour::rgb(160, 170, 192);

const RED: Colour = Colour::rgb(244, 84, 84);
const ORANGE: Colour = Colour::rgb(255, 150, 60);
const YELLOW: Colour = Colour::rgb(246, 226, 130);
const GREEN: Colour = Colour::rgb(112, 224, 128);
const CYAN: Colour = Colour::rgb(84, 220, 228);
const BLUE: Colour = Colour::rgb(132, 164, 255);
const VIOLET: Colour = Colour::rgb(190, 140, 255);
const PINK: Colour = Colour::rgb(255, 110, 204);
const TAN: Colour = Colour::rgb(204, 184, 160);

pub(super) fn role(role: Role) -> Colour {
    match role {
        Role::Entrance | Role::Exit => GREEN,
        Role::Combat | Role::Passage => SIDE_PATH,
        Role::Elite => RED,
        Role::Switch => PINK,
        Role::Teleport => BLUE,
        Role::Lore => TAN,
        Role::Merchant => VIOLET,
        Role::Treasure => YELLOW,
    }
}

pub(super) fn door(lock: Lock) -> Colour {
    match lock {
        Lock::None => TEXT,
        Lock::Trigger(_) => PINK,
        Lock::Timed(_) => CYAN,
        Lock::Challenge(_) => ORANGE,
    }
}

/// The block that stands for a spawn, with its width and height in pixels.
#[derive(Clone, Copy)]
pub(super) struct Marker(pub(super) Colour, pub(super) i32, pub(super) i32);

pub(super) const ENTRANCE: Marker = Marker(GREEN, 7, 13);
pub(super) const ENEMY: Marker = Marker(RED, 3, 8);
pub(super) const ELITE: Marker = Marker(RED, 7, 13);

pub(super) fn marker(kind: &SpawnKind) -> Marker {
    match *kind {
        SpawnKind::Enemy { elite: false, .. } => ENEMY,
        SpawnKind::Enemy { elite: true, .. } => ELITE,
        SpawnKind::Door(lock) => Marker(door(lock), 5, 15),
        SpawnKind::Exit => ENTRANCE,
        SpawnKind::Switch(_) => Marker(PINK, 9, 5),
        SpawnKind::HiddenTrigger => Marker(FAINT_TEXT, 5, 2),
        SpawnKind::Teleport => Marker(BLUE, 5, 11),
        SpawnKind::Lore => Marker(TAN, 5, 8),
        SpawnKind::Merchant => Marker(VIOLET, 5, 10),
        SpawnKind::Chest => Marker(YELLOW, 7, 6),
        SpawnKind::Loot => Marker(YELLOW, 3, 3),
        SpawnKind::Breakable => Marker(LADDER, 3, 4),
    }
}
