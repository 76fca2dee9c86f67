//! The list of keys.

use framelab_sim::Area;
use glam::Vec2;

use super::panel::{ACCENT, BACKDROP, FAINT, TEXT, WINDOW};
use super::{OVERLAYS, OverlayContext};
use crate::canvas::{COLUMN, Canvas};
use crate::controls::BINDINGS;

const WIDTH: f32 = 624.0;
const MARGIN: f32 = 12.0;
const ROW: f32 = 12.0;

const HERO_KEYS: &[(&str, &str)] = &[
    ("Arrows, WASD", "run, climb"),
    ("Space", "jump"),
    ("Down+Space", "drop through"),
    ("X", "sword"),
    ("C", "bow or bomb"),
    ("F", "drink the flask"),
    ("E", "use"),
];

const GUEST_KEYS: &[(&str, &str)] = &[
    ("Arrows, WASD", "run"),
    ("Space", "jump; again: float"),
    ("Down+Space", "drop through"),
    ("X", "swing; stop floating"),
    ("C", "hold: inhale; spit"),
    ("E", "use"),
];

type Keys<'a> = Vec<(&'a str, &'a str)>;

pub(super) fn draw(canvas: &mut Canvas, context: &OverlayContext) {
    let game = if context.is_replay { "The game (off in a replay)" } else { "The game" };
    let window = BINDINGS.iter().map(|&(_, _, label, about)| (label, about));
    let digits: Vec<String> = (1..=OVERLAYS.len()).map(|key| key.to_string()).collect();
    let columns: [(&str, Keys); 3] = [
        (game, if context.has_guest { GUEST_KEYS } else { HERO_KEYS }.to_vec()),
        ("The window", window.chain([("F2-F7", "switch a fix")]).collect()),
        ("Overlays", digits.iter().zip(&OVERLAYS).map(|(key, it)| (&key[..], it.name)).collect()),
    ];
    let rows = columns.iter().map(|(_, keys)| keys.len()).max().unwrap_or_default();
    let size = Vec2::new(WIDTH, (rows + 4) as f32 * ROW + 2.0 * MARGIN);
    let panel = Area::around(Vec2::new(WINDOW.x / 2.0, size.y / 2.0 + 40.0), size / 2.0);
    // The backdrop is translucent. Filling twice hides the text of panels behind it.
    (0..2).for_each(|_| canvas.fill(panel, BACKDROP));
    canvas.outline(panel, FAINT);

    let mut corner = panel.min + MARGIN;
    for (heading, keys) in columns {
        corner.x += draw_column(canvas, corner, heading, &keys) + 3.0 * COLUMN;
    }
    let footer = [
        ("Try this: press 4, run to the right, and step through a frame with the comma key.", TEXT),
        ("Any of these keys closes this panel. H brings it back.", FAINT),
    ];
    for (row, (text, colour)) in (rows + 2..).zip(footer) {
        canvas.text(panel.min + MARGIN + Vec2::Y * row as f32 * ROW, text, colour);
    }
}

/// Draws one column of keys, and returns its width.
fn draw_column(canvas: &mut Canvas, corner: Vec2, heading: &str, keys: &Keys) -> f32 {
    let mut right = canvas.text(corner, heading, FAINT).x;
    let indent = (keys.iter().map(|(key, _)| key.len()).max().unwrap_or(0) + 2) as f32 * COLUMN;
    for (row, (key, about)) in (1..).zip(keys) {
        let at = corner + Vec2::Y * (row as f32 * ROW + 2.0);
        canvas.text(at, key, ACCENT);
        right = right.max(canvas.text(at + Vec2::X * indent, about, TEXT).x);
    }
    right - corner.x
}
