//! Hangs the lights, then scatters the other scenery room by room.

use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::biome::Anchor;
use crate::nav::is_standing;
use crate::site::Site;
use crate::{Area, Cell, Level, Scenery, SpawnKind, Tile, TileMap, Work};

/// The rows between a floor and the light above it: enough for the hero to pass under.
const LIGHT_CLEARANCE: i32 = 2;

/// How many places a piece tries before another piece is drawn.
const PLACES_PER_PIECE: usize = 4;

/// How many pieces may be drawn for each that is due. A crowded room ends with fewer.
const DRAWS_PER_PIECE: usize = 4;

pub(crate) fn hang_lights(site: &mut Site, work: &mut Work) {
    let mut random = site.stream("lights");
    let light = &site.biome.scenery.light;
    let (width, height) = (i32::from(light.size.0), i32::from(light.size.1));
    let (columns, rows) = (i32::from(light.spacing.0), i32::from(light.spacing.1));
    for room in 0..site.level.rooms.len() {
        let mut canvas = Canvas::of(&site.level, room, work);
        let tiles = &site.level.tiles;
        let mut floor: Vec<_> =
            canvas.inside.cells().filter(|&cell| is_standing(tiles, cell)).collect();
        // Lowest floors first. Each is swept outwards from near the room's middle, which spaces
        // its lights evenly and keeps a small room's only light off its walls.
        let middle = canvas.inside.min.x + canvas.inside.width() / 2 + random.random_range(-2..=2);
        floor.sort_by_key(|cell| (-cell.y, cell.x.abs_diff(middle)));

        let mut lit: Vec<Area> = Vec::new();
        // A room too low for any light above head height gets one lower down.
        for clearance in (0..=LIGHT_CLEARANCE).rev() {
            for cell in &floor {
                work.cells_visited += 1;
                let area = Area::sized(cell.offset(0, 1 - clearance - height), width, height);
                if !lit.iter().any(|lit| lit.contains(area.min)) && canvas.is_free(area) {
                    lit.push(Area::around(area.min, columns, rows));
                    canvas.cover(area);
                    add(&mut site.level, &light.name, area, false, work);
                }
            }
            if !lit.is_empty() {
                break;
            }
        }
    }
}

pub(crate) fn scatter(site: &mut Site, work: &mut Work) {
    let mut random = site.stream("scenery");
    let table = &site.biome.scenery;
    for room in 0..site.level.rooms.len() {
        let mut canvas = Canvas::of(&site.level, room, work);
        let tiles = &site.level.tiles;
        let open: Vec<_> =
            canvas.inside.cells().filter(|&cell| tiles.get(cell) != Tile::Solid).collect();
        let held_by = |anchor| -> Vec<Cell> {
            open.iter()
                .copied()
                .filter(|&cell| is_held(tiles, Area::around(cell, 0, 0), anchor))
                .collect()
        };
        let (floor, ceiling) = (held_by(Anchor::Floor), held_by(Anchor::Ceiling));

        let mut due = table.per_100_cells.count(open.len());
        for _ in 0..due * DRAWS_PER_PIECE {
            let Ok(piece) =
                table.pieces.choose_weighted(&mut random, |piece| u32::from(piece.weight))
            else {
                return;
            };
            let (width, height) = (i32::from(piece.size.0), i32::from(piece.size.1));
            let (places, rise) = match piece.anchor {
                Anchor::Floor => (&floor, height - 1),
                Anchor::Wall => (&open, 0),
                Anchor::Ceiling => (&ceiling, 0),
            };
            let found = (0..PLACES_PER_PIECE).find_map(|_| {
                work.cells_visited += 1;
                let area = Area::sized(places.choose(&mut random)?.offset(0, -rise), width, height);
                (canvas.is_free(area) && is_held(&site.level.tiles, area, piece.anchor))
                    .then_some(area)
            });
            if let Some(area) = found {
                canvas.cover(area);
                add(&mut site.level, &piece.name, area, random.random(), work);
                due -= 1;
                if due == 0 {
                    break;
                }
            }
        }
    }
}

fn is_held(tiles: &TileMap, area: Area, anchor: Anchor) -> bool {
    let row = |y| (area.min.x..=area.max.x).map(move |x| tiles.get(Cell::new(x, y)));
    match anchor {
        Anchor::Floor => {
            row(area.max.y + 1).all(|tile| matches!(tile, Tile::Solid | Tile::Platform))
        }
        // A window that stood on the floor would look like a way through.
        Anchor::Wall => !row(area.max.y + 1).any(Tile::is_floor),
        Anchor::Ceiling => row(area.min.y - 1).all(|tile| tile == Tile::Solid),
    }
}

fn add(level: &mut Level, name: &str, area: Area, mirrored: bool, work: &mut Work) {
    let size = (area.width(), area.height());
    level.scenery.push(Scenery { name: name.to_owned(), cell: area.min, size, mirrored });
    work.things_placed += 1;
}

/// The cells of one room that scenery may still cover.
struct Canvas {
    inside: Area,
    free: Vec<bool>,
}

impl Canvas {
    fn of(level: &Level, room: usize, work: &mut Work) -> Self {
        let inside = level.rooms[room].area.grown(-1, -1);
        let free = inside.cells().map(|cell| level.tiles.get(cell) == Tile::Air).collect();
        work.cells_visited += inside.cell_count();
        let mut canvas = Self { inside, free };
        for piece in level.scenery.iter().filter(|piece| inside.contains(piece.cell)) {
            canvas.cover(piece.area());
        }
        // What the player must notice is not set against clutter.
        for spawn in level.spawns.iter().filter(|spawn| inside.contains(spawn.cell)) {
            match spawn.kind {
                SpawnKind::Enemy { .. } | SpawnKind::HiddenTrigger => {}
                SpawnKind::Exit | SpawnKind::Teleport | SpawnKind::Merchant => {
                    canvas.cover(Area::sized(spawn.cell.offset(-1, -3), 3, 4));
                }
                _ => canvas.cover(Area::sized(spawn.cell.offset(0, -1), 1, 2)),
            }
        }
        canvas
    }

    fn is_free(&self, area: Area) -> bool {
        area.cells().all(|cell| self.index(cell).is_some_and(|index| self.free[index]))
    }

    fn cover(&mut self, area: Area) {
        for cell in area.cells() {
            if let Some(index) = self.index(cell) {
                self.free[index] = false;
            }
        }
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let (x, y) = (cell.x - self.inside.min.x, cell.y - self.inside.min.y);
        self.inside.contains(cell).then(|| (y * self.inside.width() + x) as usize)
    }
}
