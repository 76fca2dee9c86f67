//! The room graph: a numbered label for each room, its links, and what opens each door.

use framelab_levelgen::{Area, Cell, Level, Lock, Room, SpawnKind};

use super::canvas::{Canvas, Point, Stroke};
use super::palette;
use crate::level::names;

/// The columns that the longest label covers on either side of its node.
const LABEL_HALF_WIDTH: i32 = 7;

pub(super) fn draw_edges(canvas: &mut Canvas, level: &Level) {
    for link in &level.links {
        let (stroke, colour) = if level.rooms[link.to].on_main_path {
            (Stroke::Thick, palette::MAIN_PATH)
        } else {
            (Stroke::Thin, palette::SIDE_PATH)
        };
        for room in [link.from, link.to] {
            let (from, to) = (node(canvas, level, &level.rooms[room]), canvas.centre(link.area));
            canvas.line(from, to, stroke, colour);
        }
    }
    for (cell, lock) in doors(level) {
        if let (Lock::Trigger(_), Some(switch)) = (lock, names::opener(level, lock)) {
            let (from, to) = (canvas.foot(switch.cell), canvas.centre(Area::around(cell, 0, 0)));
            canvas.line(from, to, Stroke::Dashed, palette::door(lock));
        }
    }
}

pub(super) fn draw_labels(canvas: &mut Canvas, level: &Level) {
    for (number, room) in level.rooms.iter().enumerate() {
        let text = format!("{number} {}", names::role(room.role));
        canvas.label(node(canvas, level, room), &text, palette::role(room.role));
    }
    for (cell, lock) in doors(level) {
        let text = match (lock, names::opening_room(level, lock)) {
            (Lock::Timed(seconds), _) => format!("{seconds} s"),
            (_, Some(room)) => room.to_string(),
            (_, None) => continue,
        };
        // In the rock under the corridor, where it hides nothing.
        canvas.label(canvas.foot(cell.offset(0, 2)), &text, palette::door(lock));
    }
}

/// Where a room's label goes: near its middle, and if possible in a row where it hides no spawn.
fn node(canvas: &Canvas, level: &Level, room: &Room) -> Point {
    let area = room.area;
    let middle = area.min.offset(area.width() / 2, area.height() * 2 / 5);
    let hides_nothing = |cell: &Cell| {
        // A marker stands up to 3 cells above its spawn's cell.
        let covered = Area::around(cell.offset(0, 1), LABEL_HALF_WIDTH, 2);
        let mut cells = level.spawns.iter().map(|spawn| spawn.cell).chain([level.entrance]);
        !cells.any(|cell| covered.contains(cell))
    };
    let mut rows = [0, -1, 1, -2, 2, -3, 3].into_iter().map(|dy| middle.offset(0, dy));
    canvas.centre(Area::around(rows.find(hides_nothing).unwrap_or(middle), 0, 0))
}

fn doors(level: &Level) -> impl Iterator<Item = (Cell, Lock)> {
    level.spawns.iter().filter_map(|spawn| match spawn.kind {
        SpawnKind::Door(lock) => Some((spawn.cell, lock)),
        _ => None,
    })
}
