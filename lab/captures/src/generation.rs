//! Frame generation, under which presents come in bursts and the display shows them evenly.

use framelab_sheet::plain_name;
use framelab_sim::Nanos;

use crate::read::Chain;

/// Bursts are looked for in stretches of this many rows, since generation may be off for a while.
const ROWS_TOGETHER: usize = 24;
/// A present is early if it takes less than this share of its time on screen.
const EARLY: f64 = 0.6;
/// Without display times, it must take less than this share of the mean present.
const VERY_EARLY: f64 = 0.25;

/// Whether PresentMon's `FrameType` names a way to generate frames, such as `Intel XeSS-FG`.
pub(crate) fn is_generated(frame_type: &str) -> bool {
    let others = ["", "application", "repeated", "na", "notset", "unspecified", "unknown"];
    frame_type != "Application"
        && frame_type.contains(char::is_alphabetic)
        && !others.contains(&plain_name(frame_type).as_str())
}

/// Whether the display times of `chain` show frames that the game did not make one by one.
pub(crate) fn shows_in(chain: &Chain) -> bool {
    let stretches = chain.times.chunks_exact(ROWS_TOGETHER).zip(chain.shown.chunks(ROWS_TOGETHER));
    let in_bursts = stretches.filter(|&(presents, shown)| {
        let (presented, on_screen) = (mean_s(presents), mean_s(shown));
        let early = presents.iter().zip(shown).filter(|(it, shown)| **it < shown.scaled(EARLY));
        let uneven = shown.iter().filter(|it| it.seconds() < EARLY * on_screen);
        // Presents are short too if the rows of dropped frames are missing, but then all are.
        3 * early.count() >= ROWS_TOGETHER
            && 4 * uneven.count() < ROWS_TOGETHER
            && presented > 0.75 * on_screen
    });
    let is_marked = chain.generated > 0 && chain.shown.iter().any(|&it| it > Nanos::ZERO);
    is_marked || 10 * in_bursts.count() > chain.times.len() / ROWS_TOGETHER
}

/// Whether most of `presents` come in bursts of two to six.
pub(crate) fn come_in_bursts(presents: &[Nanos]) -> bool {
    let in_bursts = presents.chunks_exact(ROWS_TOGETHER).filter(|presents| {
        let mean = mean_s(presents);
        let early = presents.iter().filter(|it| it.seconds() < VERY_EARLY * mean).count();
        let late = presents.iter().filter(|it| it.seconds() > mean).count();
        3 * early >= ROWS_TOGETHER && 6 * late >= ROWS_TOGETHER
    });
    2 * in_bursts.count() > presents.len() / ROWS_TOGETHER
}

fn mean_s(times: &[Nanos]) -> f64 {
    times.iter().map(|time| time.seconds()).sum::<f64>() / times.len() as f64
}
