//! The three sentences that the report of a capture opens with.

use framelab_study::words::{figure, rate};
use framelab_study::{Answer, Stutters};

use crate::Stats;

const COMPARE: &str = "To learn whether a mod causes that, capture the same play with it off, and give both to `framelab diff`.";

const LESS_GARBAGE: &str = "Make less garbage; `framelab compare` with the mod's table of hooks tells which fix is worth making.";
const LESS_GARBAGE_MAY_HELP: &str = "Nothing here needs a fix; `framelab compare` with the mod's table of hooks tells how a busier level would fare.";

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
        _ if let Some(known) = with_collections(stats, &stutters) => known,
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
    Answer { cost: cost(stats), stutter, fix: next.to_owned(), guess: String::new() }
}

/// If the capture says which frames hold a collection, that need not be inferred from a beat.
fn with_collections(stats: &Stats, stutters: &Stutters) -> Option<(String, &'static str)> {
    let collector = stats.collector.as_ref()?;
    let collected = collector
        .late_frames_with_a_collection
        .unwrap_or(collector.over_20ms_with_a_collection) as f64;
    let pause = match collector.pause_ms_median {
        0.0 => "a time that the capture does not give".to_owned(),
        ms => format!("{} ms", figure(ms)),
    };
    let cause = match (collected, stutters.count) {
        (_, 0.0) if collector.collections == 0 => return None,
        (_, 0.0) => {
            let calm = stutters.sentence("");
            let sentence = format!(
                "{}; its {} collections a minute pause for {pause}.",
                calm.trim_end_matches('.'),
                rate(collector.collections_per_min)
            );
            return Some((sentence, LESS_GARBAGE_MAY_HELP));
        }
        (0.0, _) => ", with no collection".to_owned(),
        (_, 1.0) => ", in a collection".to_owned(),
        (some, all) => {
            format!(": {some} of those {all} hold a collection, which pauses for {pause}")
        }
    };
    Some((
        stutters.sentence(&cause),
        if 2.0 * collected >= stutters.count { LESS_GARBAGE } else { COMPARE },
    ))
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
    let cause = match (hitch.pause_ms, &stats.collector) {
        (Some(_), _) => ", in a collection",
        (None, Some(_)) => ", with no collection",
        (None, None) => "",
    };
    Some(match stats.hitch_count {
        1 => format!("a lone hitch of {length} ms comes at {start:.2} s{cause}"),
        count => {
            format!("the longest of {count} hitches takes {length} ms, at {start:.2} s{cause}")
        }
    })
}
