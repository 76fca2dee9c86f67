//! The cells of the quadtree that finds what is near the screen.

use framelab_mobs::LevelView;
use framelab_render_soft::Colour;
use framelab_study::words::counted;

use super::panel::{Panel, Side};
use super::{Marks, OverlayContext, Projection};
use crate::canvas::Canvas;

const CELL: Colour = Colour::rgb(196, 140, 255);
const POINT: Colour = Colour::WHITE;

pub(super) const MARKS: Marks = |canvas, level, projection| draw(canvas, level, projection, 1.5);
pub(super) const MAP_MARKS: Marks =
    |canvas, level, projection| draw(canvas, level, projection, 0.5);

fn draw(canvas: &mut Canvas, level: &LevelView, projection: Projection, dot_size: f32) {
    for &cell in &level.quadtree_cells {
        canvas.outline(projection.area(cell), CELL);
    }
    for entity in &level.entities {
        canvas.dot(projection.point(entity.feet), dot_size, POINT);
    }
}

pub(super) fn panel<'a>(_: &OverlayContext, level: Option<&LevelView>) -> Panel<'a> {
    let Some(level) = level else { return Panel::without_level(Side::Left) };
    let cells = &level.quadtree_cells;
    let searched = cells.iter().filter(|cell| cell.overlaps(level.wake_area)).count();
    let feet = format!("{} entities' feet", level.entities.len());
    Panel::on(Side::Left)
        .legend([(CELL, counted(cells.len() as u64, "cell")), (POINT, feet)])
        .note("A crowded cell splits in four. Finding")
        .note(format!("what is near the view searches {searched}."))
}
