//! Drawing the caption, and timing it.

use bevy_ecs::prelude::*;
use framelab_render_soft::{Colour, GLYPH_HEIGHT, GLYPH_WIDTH, Rect, Screen};
use framelab_sim::{Nanos, ProcessTime};

use crate::state::Caption;

const TOP: i32 = 96;
const PADDING: i32 = 5;
const TEXT: Colour = Colour::rgb(244, 232, 204);
const BACKGROUND: Colour = Colour::rgba(10, 8, 18, 190);

pub(super) fn count_down(mut caption: ResMut<Caption>, time: Res<ProcessTime>) {
    caption.time_left = caption.time_left.saturating_sub(time.dt);
}

pub(crate) fn draw_caption(caption: Res<Caption>, mut screen: ResMut<Screen>) {
    if caption.time_left == Nanos::ZERO {
        return;
    }
    let width = caption.text.len() as i32 * GLYPH_WIDTH;
    let left = (screen.size.x - width) / 2;
    let background =
        Rect::new(left - PADDING, TOP - PADDING, width + 2 * PADDING, GLYPH_HEIGHT + 2 * PADDING);
    screen.list.fill(background, BACKGROUND);
    screen.list.text(left, TOP, caption.text, TEXT);
}
