//! Rows of totals and averages, which people add to a capture in a spreadsheet.

use framelab_sheet::{Row, is_label_of_totals};
use framelab_study::words::counted;

/// After this many frames, a round number is not their sum by chance either.
const MANY_FRAMES: u64 = 20;
/// A total or an average has been rounded by at most this much.
const ROUNDING_MS: f64 = 0.051;

/// Rows of one kind that were left out: how many, and the line of the first.
#[derive(Default)]
pub(super) struct LeftOut(Option<(u64, u64)>);

impl LeftOut {
    pub(super) fn add(&mut self, line: u64) {
        let (count, first) = self.0.get_or_insert((0, line));
        (*count, *first) = (*count + 1, line.min(*first));
    }

    /// `kind` follows the word "rows".
    pub(super) fn warning(&self, kind: &str) -> Option<String> {
        let (count, line) = self.0?;
        Some(format!("{} {kind} left out; the first is line {line}", counted(count, "row")))
    }
}

/// Keeps the rows of totals that were left out, and finds by their figures those with no label.
#[derive(Default)]
pub(super) struct Totals {
    pub(super) left_out: LeftOut,
    frames: u64,
    sum_ms: f64,
    last_ms: f64,
    /// The lines of the last frame and of the one before it.
    last_lines: [u64; 2],
    /// The time and the line of each row at the end so far that looks like a total or an average.
    suspects: Vec<(f64, u64)>,
}

impl Totals {
    /// Takes in a row that was read as a frame. `lacks_key` says that it has no number or no
    /// timestamp, where frames have one.
    pub(super) fn watch(&mut self, row: &Row, millis: f64, lacks_key: bool) {
        if self.is_suspect(row, millis, lacks_key) {
            return self.suspects.push((millis, row.line()));
        }
        // A frame under them shows that the suspects were frames.
        for (millis, line) in self.suspects.drain(..).chain([(millis, row.line())]) {
            (self.frames, self.sum_ms, self.last_ms) =
                (self.frames + 1, self.sum_ms + millis, millis);
            self.last_lines = [line, self.last_lines[0]];
        }
    }

    fn is_suspect(&self, row: &Row, millis: f64, lacks_key: bool) -> bool {
        let ([last, before], mean) = (self.last_lines, self.sum_ms / self.frames as f64);
        let is_set_apart = || {
            let follows_empty_row =
                row.line() > last + 1 + self.suspects.len() as u64 && last == before + 1;
            lacks_key || follows_empty_row || row.filled().any(|cell| is_label_of_totals(&cell))
        };
        let miss = |figure: f64| (millis - figure).abs();
        if self.frames < 3 || millis == 0.0 {
            false
        } else if miss(self.sum_ms) <= ROUNDING_MS.max(2e-4 * self.sum_ms) && millis > 2.0 * mean {
            self.frames >= MANY_FRAMES || millis.fract() != 0.0 || is_set_apart()
        } else if miss(mean) <= ROUNDING_MS {
            // Many frames are near the mean, but none is equal to it in seven digits.
            let has_many_digits = (millis * 1e4 - (millis * 1e4).round()).abs() > 1e-3;
            let is_exact = miss(mean) < 1e-7 * mean && miss(self.last_ms) > ROUNDING_MS;
            is_exact && has_many_digits || is_set_apart()
        } else {
            false
        }
    }

    /// The line from which on the rows so far look like totals or averages.
    pub(super) fn first_suspect(&self) -> Option<u64> {
        self.suspects.first().map(|&(_, line)| line)
    }

    /// How many of the last rows are no frames after all, and a warning of all that are left out.
    pub(super) fn finish(mut self) -> (usize, Option<String>) {
        self.suspects.iter().for_each(|&(_, line)| self.left_out.add(line));
        (self.suspects.len(), self.left_out.warning("of totals or averages"))
    }
}
