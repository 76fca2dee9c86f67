//! The bar along the top: the state of play, and the key for help.

use framelab_render_soft::Colour;
use framelab_scenarios::{Choice, loaded_mods};
use framelab_sim::FrameTime;
use glam::Vec2;

use super::OverlayContext;
use super::panel::{ACCENT, BACKDROP, FAINT, LINE, PADDING, TEXT, WINDOW};
use crate::Status;
use crate::canvas::{COLUMN, Canvas, area, text_width};

const ALERT: Colour = Colour::rgb(255, 84, 84);
const HINT: &str = "H: help";
const MAX_KEYS_NAMED: usize = 3;
const MAX_MESSAGE_LINES: usize = 5;

pub(super) fn draw(canvas: &mut Canvas, context: &OverlayContext, status: Status) {
    canvas.fill(area(Vec2::ZERO, Vec2::new(WINDOW.x, LINE + 2.0 * PADDING - 1.0)), BACKDROP);
    let mut at = Vec2::splat(PADDING);
    for (text, colour) in parts(context, status) {
        at = canvas.text(at, &text, colour) + Vec2::X * 2.0 * COLUMN;
    }
    canvas.text(Vec2::new(WINDOW.x - PADDING - text_width(HINT), PADDING), HINT, ACCENT);
    status.message.iter().for_each(|message| draw_message(canvas, message));
}

/// Draws along the bottom, over the HUD, since the panels take up the top.
fn draw_message(canvas: &mut Canvas, message: &str) {
    let mut lines = textwrap::wrap(message, ((WINDOW.x - 2.0 * PADDING) / COLUMN) as usize);
    lines.truncate(MAX_MESSAGE_LINES);
    let top = WINDOW.y - lines.len() as f32 * LINE - 2.0 * PADDING;
    canvas.fill(area(Vec2::new(0.0, top), Vec2::new(WINDOW.x, WINDOW.y - top)), BACKDROP);
    for (row, line) in lines.iter().enumerate() {
        canvas.text(Vec2::new(PADDING, top + PADDING + row as f32 * LINE), line, ACCENT);
    }
}

fn parts(context: &OverlayContext, status: Status) -> Vec<(String, Colour)> {
    let state = match (context.is_paused(), context.controls.slowdown()) {
        (true, _) => "PAUSED".to_owned(),
        (false, 1) if status.feel => "FEEL".to_owned(),
        (false, 1) => "PLAYING".to_owned(),
        (false, slowdown) => format!("SPEED 1/{slowdown}"),
    };
    let mut parts = vec![(state, ACCENT)];
    let alerts = [
        ("REC", status.is_being_recorded),
        ("REPLAY", context.is_replay),
        ("MOD OFF", loaded_mods(context.world).iter().any(|(_, is_on)| !is_on)),
    ];
    parts.extend(alerts.iter().filter(|it| it.1).map(|(alert, _)| (alert.to_string(), ALERT)));
    let now = context.world.resource::<FrameTime>().now().seconds();
    let (frame, origin) = (context.frame_index(), context.game_time_origin());
    parts.push((format!("frame {frame}, at {now:.1} s {origin}"), TEXT));

    if !context.is_paused() {
        let work = context.ledger().last_frame().work.millis();
        parts.push((format!("work {work:4.1} ms {}", context.origin()), TEXT));
        parts.push((format!("window {} fps measured", status.shown_fps), FAINT));
    } else if context.waiting_keys.is_empty() {
        parts.push(("Comma: next phase  Full stop: next frame  P: resume".to_owned(), TEXT));
    } else {
        let names = context.waiting_keys.iter().take(MAX_KEYS_NAMED).map(|key| key.name());
        let more = if context.waiting_keys.len() > MAX_KEYS_NAMED { " ..." } else { "" };
        let names = names.collect::<Vec<_>>().join(" ");
        parts.push((format!("waiting for Events: {names}{more}"), TEXT));
    }
    parts
}
