//! The reports of `stats`, and of `diff` on captures.

use framelab_captures::{CaptureComparison, Stats};

use super::changes::{self, percent};
use super::report::{distribution_table, slow_counts};
use super::{Table, counted, item, layout, sections};

/// The report of `stats`.
pub fn capture(stats: &Stats) -> String {
    let times = distribution_table(&format!("{} ms", stats.origin()), "frame", stats.frame_ms);
    let mut slowest = Table::new("Slowest frames", &["at s", &format!("{} ms", stats.origin())]);
    for frame in &stats.slowest_frames {
        slowest.row(
            &format!("frame {}", frame.frame),
            [frame.start_s, frame.frame_ms].map(|it| format!("{it:.2}")),
        );
    }
    let counts = slow_counts(stats.over_20ms, stats.over_33ms, stats.low_1pct_fps);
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
    let work = stats.work.as_ref().map(|it| {
        format!(
            "{}, {}. A frame has {:.1} crossings and {:.1} KB of garbage, with {:.1} modelled collections a minute.\n",
            counted(it.fixed_steps, "fixed step"),
            counted(it.guest_steps, "guest step"),
            it.crossings_per_frame,
            it.garbage_kb_per_frame,
            it.collections_per_min
        )
    });
    format!(
        "{file}: from {source}{process}. Its frame times are {}.\n{rows} in {seconds:.1} s{from}, {fps:.1} frames a second.\n{}",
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
             {:.1} ms, which is {:.1} more than the frames around them. A steady beat points to a garbage collector, or \
             else to a timer such as an autosave.",
            beat.period_s,
            60.0 / beat.period_s,
            beat.beats,
            beat.spikes,
            beat.frame_ms,
            beat.excess_ms
        ),
    };
    let cap = stats.capped_hz.map(|hertz| {
        format!("It is capped at {hertz} Hz, by vsync or a limiter, so most frames show a wait and not their cost.")
            + &stats.missed_refreshes.map(|it| format!(" Missed refreshes: {it}.")).unwrap_or_default()
    });
    [stutter].into_iter().chain(cap).collect()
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
