//! Checks that every row of a capture must pass.

use framelab_sheet::Fault;
use framelab_sim::Nanos;

/// Two days at 300 frames a second.
const MOST_FRAMES: usize = 50_000_000;

/// Counts the frame times that are read, and refuses any that would overflow their sum.
#[derive(Default)]
pub(super) struct Limits {
    frames: usize,
    length: f64,
}

impl Limits {
    pub(super) fn admit(&mut self, millis: f64, line: u64) -> Result<Nanos, Fault> {
        (self.frames, self.length) = (self.frames + 1, self.length + millis);
        if millis < 0.0 {
            Err(Fault::at(line, format!("a frame cannot take {millis} ms")))
        } else if self.frames > MOST_FRAMES {
            Err(Fault::at(line, format!("a capture holds at most {MOST_FRAMES} frames")))
        } else if self.length > 1e13 {
            let cause =
                format!("with this frame of {millis:e} ms, the capture lasts for centuries");
            Err(Fault::at(line, cause))
        } else {
            Ok(Nanos::from_seconds(millis / 1e3))
        }
    }
}

/// Tells a last cell that was cut short from the cells above it.
#[derive(Default)]
pub(super) struct LastCells {
    seen: u64,
    /// How many decimals they have, if all have the same number.
    decimals: Option<usize>,
}

impl LastCells {
    /// Takes in the last cell of a row, and says whether the file was cut inside it.
    pub(super) fn is_cut(&mut self, row: &framelab_sheet::Row) -> bool {
        let cell = row.cell(row.width().saturating_sub(1));
        let decimals = cell.rfind(['.', ',']).map_or(0, |mark| cell.len() - mark - 1);
        let is_cut =
            !row.has_end() && self.seen >= 2 && self.decimals.is_some_and(|usual| decimals < usual);
        self.decimals =
            Some(decimals).filter(|_| self.seen == 0 || self.decimals == Some(decimals));
        self.seen += 1;
        is_cut || row.width() == 0
    }
}

pub(super) fn cut_short(line: u64) -> String {
    format!("its last line, {line}, is cut short and was skipped")
}
