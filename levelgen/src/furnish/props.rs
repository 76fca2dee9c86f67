//! Strews breakables, loot and hidden triggers over the floor that is still free.

use rand::seq::SliceRandom;

use super::spawn;
use crate::Work;
use crate::site::Site;

pub(crate) fn strew(site: &mut Site, work: &mut Work) {
    let mut floor = site.free_floor.concat();
    floor.shuffle(&mut site.stream("props"));
    work.cells_visited += floor.len() as u64;
    let mut cells = floor.iter();
    for &(prop, density) in &site.biome.props {
        for &cell in cells.by_ref().take(density.count(floor.len())) {
            spawn(&mut site.level, cell, prop.into(), work);
        }
    }
}
