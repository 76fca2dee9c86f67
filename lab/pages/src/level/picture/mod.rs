//! A level's map, with its room graph over it and a legend under it.

mod canvas;
mod graph;
mod legend;
mod palette;
mod terrain;

use canvas::{CELL, Canvas};
use framelab_levelgen::{Area, Level};
use framelab_render_soft::Image;
use legend::Legend;

/// Keeps the legend from wrapping into many rows under a narrow level.
const MIN_WIDTH: i32 = 600;
/// In pixels: the blank edge all round, and the band that holds the headline.
const BORDER: i32 = 16;
const HEADLINE_HEIGHT: i32 = 24;

/// Draws the map of `level`, under `headline`.
pub fn draw_map(level: &Level, headline: &str) -> Image {
    let rooms = level.rooms.iter().map(|room| room.area).reduce(Area::union);
    let shown = rooms.unwrap_or(level.tiles.area());
    let width = (shown.width() * CELL + 2 * BORDER).max(MIN_WIDTH);
    let map_corner = ((width - shown.width() * CELL) / 2, BORDER + HEADLINE_HEIGHT);
    let legend_top = map_corner.1 + shown.height() * CELL + BORDER;
    let legend = Legend::lay_out((BORDER, legend_top), width - BORDER);

    let mut canvas = Canvas::new((width, legend.bottom + BORDER), shown.min, map_corner);
    canvas.text((BORDER, BORDER), headline, palette::TEXT);
    terrain::draw_tiles(&mut canvas, level);
    graph::draw_edges(&mut canvas, level);
    terrain::draw_spawns(&mut canvas, level);
    graph::draw_labels(&mut canvas, level);
    legend.draw(&mut canvas);
    canvas.into_image()
}
