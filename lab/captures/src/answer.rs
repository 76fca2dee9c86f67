//! The three sentences that the report of a capture opens with.

use framelab_study::words::figure;
use framelab_study::{Answer, Stutters};

use crate::Stats;

pub(crate) fn of(stats: &Stats) -> Answer {
    let stutters = Stutters {
        count: stats.late_frames.unwrap_or(stats.over_20ms) as f64,
        frames: stats.frames as f64,
        minutes: stats.seconds / 60.0,
        refresh_hz: stats.capped_hz,
        longest_ms: stats.frame_ms.max,
    };
    let (stutter, next) = match stats.stutter {
        _ if stats.sampled => (
            "Its rows are samples, which cannot show whether it stutters.".to_owned(),
            "Capture every frame, and give that to `framelab stats`.",
        ),
        Some(beat) => (
            format!(
                "It stutters every {:.2} s, in frames of {} ms: so steady a beat points to a garbage collector, or else a timer.",
                beat.period_s,
                figure(beat.frame_ms)
            ),
            "To learn whether a mod causes that, capture the same play with it off, and give both to `framelab diff`.",
        ),
        None if stutters.count == 0.0 => (
            stutters.sentence(""),
            "Nothing here needs a fix; for a mod's cost, give `framelab diff` a second capture with it off.",
        ),
        None => (
            stutters.sentence(", with no steady beat"),
            "To learn whether a mod causes that, capture the same play with it off, and give both to `framelab diff`.",
        ),
    };
    let cost = format!(
        "A frame takes {} ms ({:.1} a second, {}); one capture cannot tell a mod's share.",
        figure(stats.frame_ms.mean),
        stats.fps,
        stats.origin()
    );
    Answer { cost, stutter, fix: next.to_owned() }
}
