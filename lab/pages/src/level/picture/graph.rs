//! The room graph: a numbered label for each room, its links, and what opens each door.

use framelab_levelgen::{Area, Cell, Level, Lock, Room, SpawnKind};

use super::palette;
use super::sheet::{Point, Sheet, Stroke};
use crate::level::names;

/// The columns that the longest label covers on either side of its node.
const LABEL_REACH: i32 = 7;

pub(super) fn draw_edges(sheet: &mut Sheet, level: &Level) {
    for link in &level.links {
        let (stroke, colour) = if level.rooms[link.to].on_main_path {
            (Stroke::Thick, palette::MAIN_PATH)
        } else {
            (Stroke::Thin, palette::SIDE_PATH)
        };
        for room in [link.from, link.to] {
            sheet.line(
                node(sheet, level, &level.rooms[room]),
                sheet.centre(link.area),
                stroke,
                colour,
            );
        }
    }
    for (cell, lock) in doors(level) {
        if let (Lock::Trigger(_), Some(switch)) = (lock, names::opener(level, lock)) {
            let (from, to) = (sheet.foot(switch.cell), sheet.centre(Area::around(cell, 0, 0)));
            sheet.line(from, to, Stroke::Dashed, palette::door(lock));
        }
    }
}

pub(super) fn draw_labels(sheet: &mut Sheet, level: &Level) {
    for (number, room) in level.rooms.iter().enumerate() {
        let text = format!("{number} {}", names::role(room.role));
        sheet.label(node(sheet, level, room), &text, palette::role(room.role));
    }
    for (cell, lock) in doors(level) {
        let text = match (lock, names::opening_room(level, lock)) {
            (Lock::Timed(seconds), _) => format!("{seconds} s"),
            (_, Some(room)) => room.to_string(),
            (_, None) => continue,
        };
        // In the rock under the corridor, where it hides nothing.
        sheet.label(sheet.foot(cell.offset(0, 2)), &text, palette::door(lock));
    }
}

/// Near the room's middle, in a row where its label hides no spawn if there is one.
fn node(sheet: &Sheet, level: &Level, room: &Room) -> Point {
    let area = room.area;
    let middle = area.min.offset(area.width() / 2, area.height() * 2 / 5);
    let hides_nothing = |cell: &Cell| {
        // A marker stands up to 3 cells above its own.
        let covered = Area::around(cell.offset(0, 1), LABEL_REACH, 2);
        let mut cells = level.spawns.iter().map(|spawn| spawn.cell).chain([level.entrance]);
        !cells.any(|cell| covered.contains(cell))
    };
    let mut rows = [0, -1, 1, -2, 2, -3, 3].into_iter().map(|dy| middle.offset(0, dy));
    sheet.centre(Area::around(rows.find(hides_nothing).unwrap_or(middle), 0, 0))
}

fn doors(level: &Level) -> impl Iterator<Item = (Cell, Lock)> {
    level.spawns.iter().filter_map(|spawn| match spawn.kind {
        SpawnKind::Door(lock) => Some((spawn.cell, lock)),
        _ => None,
    })
}
