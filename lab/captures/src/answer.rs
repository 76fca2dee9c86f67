//! The three sentences that the report of a capture opens with.

use framelab_study::words::figure;
use framelab_study::{Answer, Stutters};

use crate::Stats;

const COMPARE: &str = "To learn whether a mod causes that, capture the same play with it off, and give both to `framelab diff`.";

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
            "Its rows are samples and not frames, which cannot show whether it stutters.".to_owned(),
            "Capture every frame, and give that to `framelab stats`.",
        ),
        Some(beat) => (
            format!(
                "It stutters every {:.2} s, in frames of {} ms: so steady a beat points to a garbage collector, or else a timer.",
                beat.period_s,
                figure(beat.frame_ms)
            ),
            COMPARE,
        ),
        None if stats.bursts => (
            "Its frames come in bursts, as under frame generation, which hides what the player saw.".to_owned(),
            "Capture it with PresentMon, or with frame generation off, and give that to `framelab stats`.",
        ),
        None if stutters.count == 0.0 && stats.hitch_count > 0 => {
            let limit = if stats.capped_hz.is_some() { "misses a refresh" } else { "is over 20 ms" };
            (format!("No frame {limit}."), COMPARE)
        }
        None if stutters.count == 0.0 && stats.missing_s > 0.0 => (
            format!(
                "The rows that are there show no stutter, but {} s of its {} s are missing.",
                figure(stats.missing_s),
                figure(stats.seconds)
            ),
            "Capture every frame, and give that to `framelab stats`.",
        ),
        None if stutters.count == 0.0 => (
            stutters.sentence(""),
            "Nothing here needs a fix; for a mod's cost, give `framelab diff` a second capture with it off.",
        ),
        None if stutters.count == 1.0 => (stutters.sentence(""), COMPARE),
        None => (stutters.sentence(", with no steady beat"), COMPARE),
    };
    let stutter = match hitch_clause(stats) {
        Some(clause) => format!("{}; {clause}.", stutter.trim_end_matches('.')),
        None => stutter,
    };
    Answer { cost: cost(stats), stutter, fix: next.to_owned() }
}

fn cost(stats: &Stats) -> String {
    let generation = if stats.frame_generation { " on screen, under frame generation" } else { "" };
    let display =
        stats.unreached_hz().map(|hertz| format!(" and does not reach the display's {hertz} Hz"));
    format!(
        "A frame takes {} ms{generation} ({:.1} a second, {}){}; one capture cannot tell a mod's share.",
        figure(stats.frame_ms.mean),
        stats.fps,
        stats.origin(),
        display.unwrap_or_default()
    )
}

/// Names the longest hitch, unless a beat has frames as long.
fn hitch_clause(stats: &Stats) -> Option<String> {
    let longest = stats.hitches.first();
    let hitch = longest.filter(|it| stats.stutter.is_none_or(|beat| it.stands_above(&beat)))?;
    let (length, start) = (figure(hitch.frame_ms), hitch.start_s);
    Some(match stats.hitch_count {
        1 => format!("a lone hitch of {length} ms comes at {start:.2} s"),
        count => format!("the longest of {count} hitches takes {length} ms, at {start:.2} s"),
    })
}
