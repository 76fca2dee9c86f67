//! The loading screen, which shows the checkpoints as they pass.

use bevy_ecs::prelude::*;
use framelab_render_soft::{Colour, GLYPH_HEIGHT, Rect, Screen};
use framelab_sim::{Clock, Ledger};

use crate::state::Loading;

const BACKGROUND: Colour = Colour::rgb(14, 12, 24);
const TITLE: Colour = Colour::rgb(244, 232, 204);
const FAINT: Colour = Colour::rgb(132, 126, 156);
const BAR: Colour = Colour::rgb(226, 160, 80);
const LEFT: i32 = 200;
const TOP: i32 = 70;
const LINE: i32 = GLYPH_HEIGHT + 4;
const MOST_LINES: usize = 20;
const LONGEST_BAR: f64 = 200.0;

pub(super) fn draw(loading: Res<Loading>, ledger: Res<Ledger>, mut screen: ResMut<Screen>) {
    let list = &mut screen.list;
    list.fill(list.screen(), BACKGROUND);
    list.text(LEFT, TOP, &format!("Building the {}", loading.log.biome), TITLE);
    let origin = if ledger.clock() == Clock::Wall { "measured" } else { "modelled" };
    let note = format!("A frame can come only at a checkpoint. Times are {origin}.");
    list.text(LEFT, TOP + LINE, &note, FAINT);

    let shown = loading.log.checkpoints.rchunks(MOST_LINES).next().unwrap_or_default();
    for (line, (name, took)) in (3..).zip(shown) {
        let y = TOP + line * LINE;
        list.text(LEFT, y, &format!("{name:<10}{:>5.0} ms", took.millis()), FAINT);
        let width = took.millis().min(LONGEST_BAR).ceil() as i32;
        list.fill(Rect::new(LEFT + 120, y, width, GLYPH_HEIGHT - 1), BAR);
    }
}
