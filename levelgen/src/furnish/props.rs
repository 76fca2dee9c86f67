//! Scatters breakables, loot and hidden triggers over the floor that is still free.

use rand::seq::SliceRandom;

use super::spawn;
use crate::Work;
use crate::draft::Draft;

pub(crate) fn place(draft: &mut Draft, work: &mut Work) {
    let mut floor = draft.free_floor.concat();
    floor.shuffle(&mut draft.stream("props"));
    work.cells_visited += floor.len() as u64;
    let mut cells = floor.iter();
    for &(prop, density) in &draft.biome.props {
        for &cell in cells.by_ref().take(density.count(floor.len())) {
            spawn(&mut draft.level, cell, prop.into(), work);
        }
    }
}
