//! The map's tiles, and what stands on them.

use framelab_levelgen::{Area, Cell, Level, Role, Tile};
use framelab_render_soft::Colour;

use super::canvas::{CELL, Canvas, Point};
use super::palette;

/// How strongly a room's air takes its role's colour, out of 255.
const TINT: u8 = 30;

pub(super) fn draw_tiles(canvas: &mut Canvas, level: &Level) {
    let tiles = &level.tiles;
    let is_open = |cell| tiles.get(cell) != Tile::Solid;
    // Rock away from any opening is left as background, which outlines the rooms.
    for cell in tiles.area().cells().filter(|&it| Area::around(it, 1, 1).cells().any(is_open)) {
        draw_tile(canvas, canvas.corner(cell), tiles.get(cell), air(level, cell));
    }
}

fn air(level: &Level, cell: Cell) -> Colour {
    match level.rooms.iter().find(|room| room.area.contains(cell)).map(|room| room.role) {
        None | Some(Role::Combat | Role::Passage) => palette::AIR,
        Some(role) => palette::role(role).faded(TINT).over(palette::AIR),
    }
}

pub(super) fn draw_tile(canvas: &mut Canvas, (x, y): Point, tile: Tile, air: Colour) {
    let ground = match tile {
        Tile::Solid => palette::WALL,
        Tile::Water => palette::WATER,
        Tile::Air | Tile::Platform | Tile::Ladder | Tile::LadderTop => air,
    };
    canvas.fill((x, y), CELL, CELL, ground);
    if tile.is_ladder() {
        canvas.fill((x, y), 1, CELL, palette::LADDER);
        canvas.fill((x + CELL - 1, y), 1, CELL, palette::LADDER);
        canvas.fill((x, y + CELL / 2), CELL, 1, palette::LADDER);
    }
    if matches!(tile, Tile::Platform | Tile::LadderTop) {
        canvas.fill((x, y), CELL, 2, palette::PLATFORM);
    }
}

pub(super) fn draw_spawns(canvas: &mut Canvas, level: &Level) {
    for spawn in &level.spawns {
        canvas.marker(canvas.foot(spawn.cell), palette::marker(&spawn.kind));
    }
    canvas.marker(canvas.foot(level.entrance), palette::ENTRANCE);
}
