//! The legend: a sample of everything on the map, in rows that wrap to the canvas's width.

use framelab_levelgen::{Lock, LockId, SpawnKind, Tile};
use framelab_render_soft::{Colour, GLYPH_HEIGHT, text_bounds};

use super::canvas::{CELL, Canvas, Point, Stroke};
use super::palette::{self, Marker};
use super::terrain::draw_tile;

/// In pixels.
const ROW_HEIGHT: i32 = 20;
const TITLE_WIDTH: i32 = 48;
const SAMPLE_WIDTH: i32 = 3 * CELL;
const GAP: i32 = 5;

#[derive(Clone, Copy)]
enum Sample {
    Tile(Tile),
    Line(Stroke, Colour),
    Marker(Marker),
}

fn groups() -> [(&'static str, Vec<(Sample, &'static str)>); 4] {
    let spawn = |kind| Sample::Marker(palette::marker(&kind));
    let door = |lock| spawn(SpawnKind::Door(lock));
    let any = LockId(0);
    let graph = vec![
        (Sample::Line(Stroke::Thick, palette::MAIN_PATH), "main path"),
        (Sample::Line(Stroke::Thin, palette::SIDE_PATH), "to a side room"),
        (Sample::Line(Stroke::Dashed, palette::door(Lock::Trigger(any))), "switch to its door"),
    ];
    let doors = vec![
        (door(Lock::None), "plain"),
        (door(Lock::Timed(0.0)), "timed"),
        (door(Lock::Trigger(any)), "trigger (room of its switch)"),
        (door(Lock::Challenge(any)), "challenge (room to clear)"),
    ];
    let spawns = vec![
        (Sample::Marker(palette::ENTRANCE), "entrance, exit"),
        (Sample::Marker(palette::ENEMY), "enemy"),
        (Sample::Marker(palette::ELITE), "elite"),
        (spawn(SpawnKind::Switch(any)), "switch"),
        (spawn(SpawnKind::Teleport), "teleport"),
        (spawn(SpawnKind::Merchant), "merchant"),
        (spawn(SpawnKind::Lore), "lore"),
        (spawn(SpawnKind::Chest), "chest"),
        (spawn(SpawnKind::Loot), "loot"),
        (spawn(SpawnKind::Breakable), "breakable"),
        (spawn(SpawnKind::HiddenTrigger), "hidden trigger"),
    ];
    let tiles = vec![
        (Sample::Tile(Tile::Solid), "wall"),
        (Sample::Tile(Tile::Platform), "platform"),
        (Sample::Tile(Tile::Ladder), "ladder"),
        (Sample::Tile(Tile::Water), "water"),
    ];
    [("Graph", graph), ("Doors", doors), ("Spawns", spawns), ("Tiles", tiles)]
}

/// The legend is laid out before it is drawn, since the canvas's height depends on it.
pub(super) struct Legend {
    titles: Vec<(Point, &'static str)>,
    entries: Vec<(Point, Sample, &'static str)>,
    pub(super) bottom: i32,
}

impl Legend {
    pub(super) fn lay_out((left, top): Point, right: i32) -> Self {
        let (mut titles, mut entries) = (Vec::new(), Vec::new());
        let mut y = top;
        for (title, group) in groups() {
            y += ROW_HEIGHT;
            titles.push(((left, y), title));
            let mut x = left + TITLE_WIDTH;
            for (sample, name) in group {
                let width = SAMPLE_WIDTH + GAP + text_bounds(0, 0, name).width;
                if x + width > right {
                    (x, y) = (left + TITLE_WIDTH, y + ROW_HEIGHT);
                }
                entries.push(((x, y), sample, name));
                x += width + 2 * GAP;
            }
        }
        Self { titles, entries, bottom: y + GLYPH_HEIGHT }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        for &(corner, title) in &self.titles {
            canvas.text(corner, title, palette::FAINT_TEXT);
        }
        for &((x, y), sample, name) in &self.entries {
            draw_sample(canvas, (x + SAMPLE_WIDTH / 2, y + GLYPH_HEIGHT / 2), sample);
            canvas.text((x + SAMPLE_WIDTH + GAP, y), name, palette::TEXT);
        }
    }
}

fn draw_sample(canvas: &mut Canvas, (x, y): Point, sample: Sample) {
    match sample {
        Sample::Tile(tile) => {
            let cells = if tile.is_ladder() { [(0, -1), (0, 0)] } else { [(-1, 0), (0, 0)] };
            let lift = if tile.is_ladder() { 0 } else { CELL / 2 + 1 };
            for (dx, dy) in cells {
                draw_tile(canvas, (x + dx * CELL, y + dy * CELL - lift), tile, palette::BACKGROUND);
            }
        }
        Sample::Line(stroke, colour) => {
            canvas.line((x - SAMPLE_WIDTH / 2, y), (x + SAMPLE_WIDTH / 2, y), stroke, colour);
        }
        Sample::Marker(marker @ Marker(_, _, height)) => canvas.marker((x, y + height / 2), marker),
    }
}
