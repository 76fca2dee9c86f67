//! A level's map, with its room graph over it and a legend under it.

mod graph;
mod legend;
mod palette;
mod sheet;
mod terrain;

use framelab_levelgen::{Area, Level};
use framelab_render_soft::Image;
use legend::Legend;
use sheet::{CELL, Sheet};

/// Enough for the legend's rows to be few, however narrow the level.
const LEAST_WIDTH: i32 = 600;
/// In pixels: the blank edge all round, and the band that holds the headline.
const BORDER: i32 = 16;
const HEADLINE_HEIGHT: i32 = 24;

pub fn draw_map(level: &Level, headline: &str) -> Image {
    let rooms = level.rooms.iter().map(|room| room.area).reduce(Area::union);
    let shown = rooms.unwrap_or(level.tiles.area());
    let width = (shown.width() * CELL + 2 * BORDER).max(LEAST_WIDTH);
    let map_corner = ((width - shown.width() * CELL) / 2, BORDER + HEADLINE_HEIGHT);
    let legend_top = map_corner.1 + shown.height() * CELL + BORDER;
    let legend = Legend::lay_out((BORDER, legend_top), width - BORDER);

    let mut sheet = Sheet::new((width, legend.bottom() + BORDER), shown.min, map_corner);
    sheet.text((BORDER, BORDER), headline, palette::INK);
    terrain::draw_tiles(&mut sheet, level);
    graph::draw_edges(&mut sheet, level);
    terrain::draw_spawns(&mut sheet, level);
    graph::draw_labels(&mut sheet, level);
    legend.draw(&mut sheet);
    sheet.into_image()
}
