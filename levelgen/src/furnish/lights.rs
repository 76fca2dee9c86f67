//! Places the lights: over the floors of each room, then along each corridor and shaft.

use rand::RngExt;

use super::coverage::{Cover, Coverage};
use crate::biome::Light;
use crate::draft::Draft;
use crate::nav::is_standing;
use crate::{Area, Cell, Level, Scenery, Work};

/// The rows between a floor and the light above it: enough for the hero to pass under.
const CLEARANCE: i32 = 2;

pub(crate) fn place(draft: &mut Draft, work: &mut Work) {
    light_rooms(draft, work);
    light_passages(draft, work);
}

fn light_rooms(draft: &mut Draft, work: &mut Work) {
    let mut random = draft.stream("lights");
    let (level, light) = (&mut draft.level, &draft.biome.scenery.light);
    for room in 0..level.rooms.len() {
        let inside = level.rooms[room].area.grown(-1, -1);
        let mut coverage = Coverage::of(level, inside, work);
        let mut floor: Vec<_> =
            inside.cells().filter(|&cell| is_standing(&level.tiles, cell)).collect();
        // Lowest floors first. Each is swept outwards from near the room's middle, which spaces
        // its lights evenly and keeps a small room's only light off its walls.
        let middle = inside.min.x + inside.width() / 2 + random.random_range(-2..=2);
        floor.sort_by_key(|cell| (-cell.y, cell.x.abs_diff(middle)));

        // A room too low for any light above head height gets one lower down.
        for clearance in (0..=CLEARANCE).rev() {
            let rise = clearance + i32::from(light.size.1) - 1;
            let places = floor.iter().map(|cell| cell.offset(0, -rise));
            if place_spaced(level, light, &mut coverage, places, work) > 0 {
                break;
            }
        }
    }
}

fn light_passages(draft: &mut Draft, work: &mut Work) {
    let (level, light) = (&mut draft.level, &draft.biome.scenery.light);
    for passage in draft.placements.iter().filter_map(|placement| placement.passage) {
        let mut coverage = Coverage::of(level, passage.opening(), work);
        let middle = passage.middle();
        let mut places: Vec<_> = coverage.area.cells().collect();
        // From the middle outwards. The sort is stable, so a corridor's highest row comes first.
        let along = |cell: Cell| if passage.side.is_wall() { cell.x } else { cell.y };
        places.sort_by_key(|&cell| along(cell).abs_diff(along(middle)));
        place_spaced(level, light, &mut coverage, places.into_iter(), work);
    }
}

/// Puts a light at each of `places` that is free and far enough from the others. Gives their count.
fn place_spaced(
    level: &mut Level,
    light: &Light,
    coverage: &mut Coverage,
    places: impl Iterator<Item = Cell>,
    work: &mut Work,
) -> usize {
    let size = (light.size.0.into(), light.size.1.into());
    let mut lit: Vec<Area> = Vec::new();
    for cell in places {
        work.cells_visited += 1;
        let area = Area::sized(cell, size.0, size.1);
        if coverage.is_free(area) && !lit.iter().any(|lit| lit.contains(cell)) {
            lit.push(Area::around(cell, light.spacing.0.into(), light.spacing.1.into()));
            coverage.cover(area, Cover::Blocked);
            level.scenery.push(Scenery { name: light.name.clone(), cell, size, mirrored: false });
            work.things_placed += 1;
        }
    }
    lit.len()
}
