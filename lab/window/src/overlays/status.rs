//! The bar along the top: the state of play, and the way to the help.

use framelab_render_soft::Colour;
use framelab_scenarios::Choice;
use framelab_script::loaded_mods;
use framelab_sim::FrameTime;
use glam::Vec2;

use super::Moment;
use super::panel::{ACCENT, BACKDROP, FAINT, LINE, PADDING, TEXT, WINDOW};
use crate::canvas::{COLUMN, Canvas, area, text_width};

const RECORDING: Colour = Colour::rgb(255, 84, 84);
const HINT: &str = "H: help";
const MOST_KEYS_NAMED: usize = 3;
const MOST_LINES_OF_NEWS: usize = 5;

pub(super) fn draw(canvas: &mut Canvas, moment: &Moment) {
    canvas.fill(area(Vec2::ZERO, Vec2::new(WINDOW.x, LINE + 2.0 * PADDING - 1.0)), BACKDROP);
    let mut at = Vec2::splat(PADDING);
    for (text, colour) in parts(moment) {
        at = canvas.text(at, &text, colour) + Vec2::X * 2.0 * COLUMN;
    }
    canvas.text(Vec2::new(WINDOW.x - PADDING - text_width(HINT), PADDING), HINT, ACCENT);
    moment.news.iter().for_each(|news| draw_news(canvas, news));
}

/// Along the bottom, over the HUD, since panels hang from the top.
fn draw_news(canvas: &mut Canvas, news: &str) {
    let mut lines = textwrap::wrap(news, ((WINDOW.x - 2.0 * PADDING) / COLUMN) as usize);
    lines.truncate(MOST_LINES_OF_NEWS);
    let top = WINDOW.y - lines.len() as f32 * LINE - 2.0 * PADDING;
    canvas.fill(area(Vec2::new(0.0, top), Vec2::new(WINDOW.x, WINDOW.y - top)), BACKDROP);
    for (row, line) in lines.iter().enumerate() {
        canvas.text(Vec2::new(PADDING, top + PADDING + row as f32 * LINE), line, ACCENT);
    }
}

fn parts(moment: &Moment) -> Vec<(String, Colour)> {
    let state = match (moment.is_paused(), moment.controls.slowdown()) {
        (true, _) => "PAUSED".to_owned(),
        (false, 1) if moment.options.feel => "FEEL".to_owned(),
        (false, 1) => "PLAYING".to_owned(),
        (false, slowdown) => format!("SPEED 1/{slowdown}"),
    };
    let mut parts = vec![(state, ACCENT)];
    if moment.options.is_being_recorded {
        parts.push(("REC".to_owned(), RECORDING));
    }
    if moment.is_replay {
        parts.push(("REPLAY".to_owned(), RECORDING));
    }
    if loaded_mods(moment.world).iter().any(|(_, is_on)| !is_on) {
        parts.push(("MOD OFF".to_owned(), RECORDING));
    }
    let now = moment.world.resource::<FrameTime>().now().seconds();
    parts.push((
        format!("frame {}, at {now:.1} s {}", moment.frame_index(), moment.game_time_origin()),
        TEXT,
    ));

    if !moment.is_paused() {
        let work = moment.ledger().last_frame().work.millis();
        parts.push((format!("work {work:4.1} ms {}", moment.origin()), TEXT));
        parts.push((format!("window {} fps measured", moment.shown_rate), FAINT));
    } else if moment.waiting_keys.is_empty() {
        parts.push(("Comma: next phase  Full stop: next frame  P: go on".to_owned(), TEXT));
    } else {
        let names = moment.waiting_keys.iter().take(MOST_KEYS_NAMED).map(|key| key.name());
        let more = if moment.waiting_keys.len() > MOST_KEYS_NAMED { " ..." } else { "" };
        let names = names.collect::<Vec<_>>().join(" ");
        parts.push((format!("waiting for Events: {names}{more}"), TEXT));
    }
    parts
}
