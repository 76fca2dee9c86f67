//! The ripple of what is seen through water.

use super::Band;
use crate::Rect;
use crate::draw_list::phase_below;

/// One period of a sine wave, in pixels to the right.
const WAVE: [i32; 16] = [0, 1, 1, 2, 2, 2, 1, 1, 0, -1, -1, -2, -2, -2, -1, -1];

/// How far a row sways at `phase`, whose period is 256.
pub(super) fn sway(phase: u32) -> i32 {
    WAVE[phase as usize % 256 * WAVE.len() / 256]
}

/// Sways each row of `area`. The pixels that a row moves away from stay as they were.
pub(super) fn ripple(band: &mut Band, area: Rect, top_phase: u32) {
    let mut phase = top_phase;
    for y in area.y..area.bottom() {
        let row = band.run_mut(area.x, y, area.width);
        let shift = sway(phase);
        let distance = row.len().min(shift.unsigned_abs() as usize);
        if shift > 0 {
            row.copy_within(..row.len() - distance, distance);
        } else {
            row.copy_within(distance.., 0);
        }
        phase = phase_below(phase, 1);
    }
}
