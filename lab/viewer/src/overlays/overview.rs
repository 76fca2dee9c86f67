//! A map of the whole level, for what happens off screen.

use framelab_mobs::{CELL, LevelView};
use framelab_render_soft::Colour;
use framelab_sim::Area;
use glam::{IVec2, Vec2};

use super::panel::{INNER_WIDTH, Panel, Side};
use super::{Marks, Projection};
use crate::canvas::area;

const MAX_HEIGHT: f32 = 92.0;
const MARGIN: f32 = 4.0 * CELL;
const WAKE: Colour = Colour::rgb(60, 170, 90);
const ROOM: Colour = Colour::rgb(52, 58, 78);
const VIEW: Colour = Colour::rgba(255, 255, 255, 90);

pub(super) fn panel<'a>(level: &'a LevelView, marks: Vec<Marks>) -> Panel<'a> {
    let IVec2 { x: width, y: height } = level.size_in_cells();
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| IVec2::new(x, y)));
    let open = cells.filter(|&cell| !level.is_solid(cell));
    let open: Vec<Area> = open.map(|cell| area(cell.as_vec2() * CELL, Vec2::splat(CELL))).collect();
    let join = |a: Area, b: Area| Area { min: a.min.min(b.min), max: a.max.max(b.max) };
    let bounds = open.iter().copied().reduce(join).unwrap_or_default().grown(Vec2::splat(MARGIN));
    let size = bounds.max - bounds.min;
    let zoom = (Vec2::new(INNER_WIDTH, MAX_HEIGHT) / size).min_element();
    let panel = Panel::on(Side::Right).picture((size.y * zoom).ceil(), move |canvas, space| {
        let projection = Projection { offset: space.centre() - bounds.centre() * zoom, zoom };
        open.into_iter().for_each(|cell| canvas.fill(projection.area(cell), ROOM));
        canvas.fill(projection.area(level.view), VIEW);
        canvas.outline(projection.area(level.wake_area), WAKE);
        marks.into_iter().for_each(|marks| marks(canvas, level, projection));
    });
    panel.legend([(ROOM, "rooms"), (VIEW, "the view"), (WAKE, "where entities wake")])
}
