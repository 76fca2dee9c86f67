//! Numerals for counters and the clock.

use crate::brush::Canvas;
use crate::brush::palette::BONE;
use crate::clip::{ClipWriter, Timing};

/// 0 to 9, then a colon. Each is 5 x 8, and 7 x 10 with its outline.
const DIGITS: [&str; 11] = [
    ".444. 44.44 44.44 44.44 33.33 33.33 33.33 .222.",
    "..44. .444. ..44. ..44. ..33. ..33. ..33. .2222",
    ".444. 44.44 ...44 ..44. .33.. 33... 33... 22222",
    "4444. ...44 ...44 .444. ...33 ...33 ...33 2222.",
    "44.44 44.44 44.44 44.44 33333 ...33 ...33 ...22",
    "44444 44... 44... 4444. ...33 ...33 33.33 .222.",
    ".444. 44... 44... 4444. 33.33 33.33 33.33 .222.",
    "44444 ...44 ...44 ..44. ..33. .33.. .33.. .22..",
    ".444. 44.44 44.44 .444. 33.33 33.33 33.33 .222.",
    ".444. 44.44 44.44 44.44 .3333 ...33 ...33 .222.",
    "..... .44.. .44.. ..... ..... .33.. .33.. .....",
];

pub(super) fn paint(writer: &mut ClipWriter) {
    let frames = DIGITS.map(|digit| {
        let mut canvas = Canvas::exact(7, 10);
        canvas.stamp(1, 1, digit, &[BONE]);
        canvas.outlined()
    });
    writer.animation("hud.digits", Timing::Still, frames);
}
