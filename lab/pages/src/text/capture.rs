//! The reports of `stats`, and of `diff` on captures.

use framelab_captures::{CaptureComparison, Stats};
use framelab_study::words::{figure, listed};

use super::changes::{self, percent};
use super::report::{distribution_table, slow_counts};
use super::{Table, counted, item, layout, sections};

const HITCHES_NAMED: usize = 3;

/// The report of `stats`.
pub fn capture(stats: &Stats) -> String {
    let times = distribution_table(&format!("{} ms", stats.origin()), "frame", stats.frame_ms);
    let row = if stats.sampled { "sample" } else { "frame" };
    let time = format!("{} ms", stats.origin());
    let headings = ["at s", &time, "collection, ms"];
    let mut slowest = Table::new(
        &format!("Slowest {row}s"),
        &headings[..2 + usize::from(stats.collector.is_some())],
    );
    for frame in &stats.slowest_frames {
        let figures = [frame.start_s, frame.frame_ms].into_iter().chain(frame.pause_ms);
        slowest.row(&format!("{row} {}", frame.frame), figures.map(|it| format!("{it:.2}")));
    }
    let counts = slow_counts(stats.over_20ms, stats.over_33ms, stats.low_1pct_fps);
    let counts = if stats.sampled { String::new() } else { counts };
    let findings: String = capture_findings(stats).iter().map(|note| item(note)).collect();
    sections([
        layout::answer(&stats.answer),
        times.to_string(),
        format!("{slowest}{counts}"),
        format!("What it shows\n{findings}"),
        capture_heading(stats),
    ])
}

pub(crate) fn capture_heading(stats: &Stats) -> String {
    let Stats { file, source, seconds, fps, start_s, .. } = stats;
    let process = stats.process.as_ref().map(|it| format!(", process {it}")).unwrap_or_default();
    let from = if *start_s > 0.0 { format!(" from {start_s:.2} s on") } else { String::new() };
    let rows = counted(stats.frames, if stats.sampled { "sample" } else { "frame" });
    let missing = match stats.missing_s {
        0.0 => String::new(),
        missing => format!(" (rows are missing for {} s of that)", figure(missing)),
    };
    let work = stats.work.as_ref().map(|it| {
        format!(
            "{}, {}. A frame has {:.1} crossings.\n",
            counted(it.fixed_steps, "fixed step"),
            counted(it.guest_steps, "guest step"),
            it.crossings_per_frame,
        )
    });
    format!(
        "{file}: from {source}{process}. Its frame times are {}.\n{rows} in {seconds:.1} s{from}{missing}, {fps:.1} frames a second.\n{}",
        stats.origin(),
        work.unwrap_or_default()
    )
}

pub(crate) fn capture_findings(stats: &Stats) -> Vec<String> {
    let stutter = match stats.stutter {
        _ if stats.sampled => "Samples cannot show whether it stutters.".to_owned(),
        None => {
            "No regular stutter: its spikes keep no steady beat, or are too few to tell.".to_owned()
        }
        Some(beat) => format!(
            "Regular stutter every {:.2} s, or {:.1} times a minute: {} of its {} tallest spikes keep that beat. They take \
             {:.1} ms, which is {:.1} more than the frames around them.{}",
            beat.period_s,
            60.0 / beat.period_s,
            beat.beats,
            beat.spikes,
            beat.frame_ms,
            beat.excess_ms,
            if stats.collector.is_some() {
                ""
            } else {
                " A steady beat points to a garbage collector, or else to a timer such as an autosave."
            }
        ),
    };
    let cap = stats.capped_hz.map(|hertz| {
        format!("It is capped at {hertz} Hz, by vsync or a limiter, so most frames show a wait and not their cost.")
            + &stats.missed_refreshes.map(|it| format!(" Missed refreshes: {it}.")).unwrap_or_default()
    });
    let generation = stats.frame_generation.then(|| {
        "It uses frame generation: presents come in bursts, and the display spreads them out. So every \
         figure here is of the time between pictures on screen, generated ones included."
            .to_owned()
    });
    [collections(stats), Some(stutter), hitches(stats), generation, display(stats), cap]
        .into_iter()
        .flatten()
        .collect()
}

fn collections(stats: &Stats) -> Option<String> {
    let it = stats.collector.as_ref()?;
    let garbage = format!("A frame makes {:.1} KB of garbage", it.garbage_kb_per_frame);
    if it.collections == 0 {
        return Some(format!("{garbage}, and no frame holds a collection."));
    }
    let felt = [
        (it.over_20ms_with_a_collection, stats.over_20ms, "frames over 20 ms"),
        (it.hitches_with_a_collection, stats.hitch_count, "hitches"),
    ];
    let late = it
        .late_frames_with_a_collection
        .zip(stats.late_frames)
        .map(|(some, all)| (some, all, "late frames"));
    let felt = Vec::from_iter(
        late.into_iter()
            .chain(felt)
            .filter(|it| it.1 > 0)
            .map(|(some, all, noun)| format!("{some} of the {all} {noun}")),
    );
    Some(format!(
        "{garbage}, and {:.1} collections a minute pause for a median of {:.1} ms.{}",
        it.collections_per_min,
        it.pause_ms_median,
        if felt.is_empty() { String::new() } else { format!(" One is in {}.", listed(felt)) }
    ))
}

/// " (with a collection of 7.1 ms)", if a frame is known to hold one.
pub(crate) fn pause_note(pause_ms: Option<f64>) -> String {
    pause_ms.map(|it| format!(" (with a collection of {it:.1} ms)")).unwrap_or_default()
}

fn hitches(stats: &Stats) -> Option<String> {
    let first = stats.hitches.first()?;
    let beside = if stats.stutter.is_some() { " beside the beat" } else { "" };
    if stats.hitch_count == 1 {
        return Some(format!(
            "A lone hitch{beside}: frame {}, at {:.2} s, takes {:.1} ms, which is {:.1} more than the frames around \
             it{}.{}",
            first.frame,
            first.start_s,
            first.frame_ms,
            first.excess_ms,
            pause_note(first.pause_ms),
            if first.pause_ms.is_some() {
                ""
            } else {
                " Look for what happened just then, such as a load or a shader's first use."
            }
        ));
    }
    let longest = stats.hitches.iter().take(HITCHES_NAMED);
    Some(format!(
        "{} hitches{beside}. The longest take {}.",
        stats.hitch_count,
        listed(longest.map(|it| format!(
            "{:.1} ms at {:.2} s{}",
            it.frame_ms,
            it.start_s,
            pause_note(it.pause_ms)
        )))
    ))
}

fn display(stats: &Stats) -> Option<String> {
    let Some(hertz) = stats.display_hz else {
        return (stats.asks_for_vsync && stats.capped_hz.is_none()).then(|| {
            "The game asks for vsync, but its times show neither the display's rate nor that it reaches it.".to_owned()
        });
    };
    let reach = stats.unreached_hz().map(|_| {
        let refreshes = stats.frame_ms.mean * hertz / 1e3;
        format!(
            " The game does not reach that rate: its mean frame lasts {refreshes:.1} refreshes."
        )
    });
    Some(format!(
        "It ran on a {hertz} Hz display, by the common step of its frames' times on screen.{}",
        reach.unwrap_or_default()
    ))
}

/// The report of `diff` on two sets of captures.
pub fn capture_diff(comparison: &CaptureComparison) -> String {
    let mut table = Table::new("", &["A", "B", "change"]);
    for (heading, &[a, b]) in comparison.headings.iter().zip(comparison.figures.values()) {
        table.row(heading, [format!("{a:.2}"), format!("{b:.2}"), percent(a, b)]);
    }
    let mut sides = String::new();
    for (name, side) in ["A", "B"].into_iter().zip(&comparison.captures) {
        let files: Vec<&str> = side.iter().map(|it| it.file.as_str()).collect();
        let periods: Vec<_> =
            side.iter().filter_map(|it| Some(format!("{:.2}", it.stutter?.period_s))).collect();
        let stutter = match &periods[..] {
            [] if side.iter().all(|it| it.sampled) => "only samples".to_owned(),
            [] => "no regular stutter".to_owned(),
            periods => format!("a regular stutter every {} s", periods.join(", ")),
        };
        sides += &format!(
            "{name} is {}, with {} times and {stutter}.\n",
            files.join(", "),
            side[0].origin()
        );
    }
    let judgement = &comparison.judgement;
    let is_resampled =
        judgement.is_judged() && comparison.captures.iter().any(|side| side.len() == 1);
    let noise = if is_resampled {
        "the noise between the parts of a capture"
    } else {
        "the noise between captures"
    };
    let notes = changes::interval_notes(comparison.threshold_percent, noise)
        .into_iter()
        .filter(|_| judgement.is_judged());
    let caveat = is_resampled.then(|| {
        "With a lone capture on a side, the intervals come from its blocks. That proves little: two runs of the \
         same build differ by more than the parts of one run do, with heat, other programs and how you played. Take \
         three or more a side, in turns.".to_owned()
    });
    let low = "The 1% low is 1000 over the mean of the slowest 1% of frames.".to_owned();
    sections([
        format!("{}\n{sides}", changes::b_against_a(judgement)),
        table.to_string(),
        changes::intervals([("B", judgement)]).map(|it| it.to_string()).unwrap_or_default(),
        notes.chain([low]).chain(caveat).map(|note| item(&note)).collect(),
    ])
}
