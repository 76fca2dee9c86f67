//! A map of the whole level, for what happens off screen.

use framelab_mobs::{CELL, LevelView};
use framelab_render_soft::Colour;
use glam::{IVec2, Vec2};

use super::panel::{INNER_WIDTH, Panel, Side};
use super::{Marks, Projection};
use crate::play::canvas::area;

const TALLEST: f32 = 92.0;
const ROOM: Colour = Colour::rgb(52, 58, 78);
const VIEW: Colour = Colour::rgba(255, 255, 255, 90);

pub(super) fn panel<'a>(level: &'a LevelView, marks: Vec<Marks>) -> Panel<'a> {
    let cells = level.size_in_cells();
    let size = cells.max(IVec2::ONE).as_vec2() * CELL;
    let zoom = (Vec2::new(INNER_WIDTH, TALLEST) / size).min_element();
    let panel = Panel::on(Side::Right).picture((size.y * zoom).ceil(), move |canvas, room| {
        let projection = Projection { offset: room.centre() - size * zoom / 2.0, zoom };
        for cell in (0..cells.y).flat_map(|y| (0..cells.x).map(move |x| IVec2::new(x, y))) {
            if !level.is_solid(cell) {
                canvas.fill(projection.area(area(cell.as_vec2() * CELL, Vec2::splat(CELL))), ROOM);
            }
        }
        canvas.fill(projection.area(level.view), VIEW);
        marks.into_iter().for_each(|marks| marks(canvas, level, projection));
    });
    panel.legend([(ROOM, "rooms"), (VIEW, "what the window shows")])
}
