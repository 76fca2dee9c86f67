//! The advice that ends a run's report.

use framelab_study::{Advice, Finding, Summary};

use super::{Table, counted, labelled, wrapped};

const RANKS_SHOWN: usize = 6;

pub(super) fn advice(summary: &Summary) -> String {
    let notes: String = advice_notes(summary).iter().map(|note| wrapped(note)).collect();
    advice_table(summary).to_string() + &notes
}

pub(crate) fn advice_table(summary: &Summary) -> Table {
    let headings = ["crossings", "modelled ms", "of the time", "garbage KB", "of the garbage"];
    let mut table = Table::new("What to fix first (a frame, with its pauses)", &headings);
    for (rank, advice) in (1..).zip(summary.advice.iter().take(RANKS_SHOWN)) {
        let bare = if advice.finding == Finding::BareDetour { ", with no handler" } else { "" };
        let cells = [
            format!("{:.1}", advice.crossings_per_frame),
            format!("{:.3}", advice.modelled_ms_per_frame),
            format!("{:.1}%", 100.0 * advice.time_share),
            format!("{:.1}", advice.garbage_kb_per_frame),
            format!("{:.1}%", 100.0 * advice.garbage_share),
        ];
        table.row(&format!("{rank}. {}{bare}", labelled(&advice.hook, advice.declared)), cells);
    }
    table
}

pub(crate) fn advice_notes(summary: &Summary) -> Vec<String> {
    let notes =
        [bare_detours(summary), pass_throughs(summary), slow_frames(summary), next_step(summary)];
    notes.into_iter().flatten().collect()
}

fn found(summary: &Summary, finding: Finding) -> Option<String> {
    let of_kind = summary.advice.iter().filter(|advice| advice.finding == finding);
    let name = |advice: &Advice| format!("{} ({:.1})", advice.hook, advice.crossings_per_frame);
    Some(of_kind.map(name).collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
}

fn bare_detours(summary: &Summary) -> Option<String> {
    Some(format!(
        "Detours with no handler, with their crossings a frame: {}. Lifting one has two hazards. \
         The real loader silently never calls a handler that another mod adds while the detour is \
         lifted. And the gentler way, switching its direct route back on, crashed the real game in \
         three runs of four.",
        found(summary, Finding::BareDetour)?
    ))
}

fn pass_throughs(summary: &Summary) -> Option<String> {
    Some(format!(
        "Handlers that only ever passed the call on to the original: {}. The ledger cannot see \
         what else they did; drop:HOOK tells whether the game needs them.",
        found(summary, Finding::PassThrough)?
    ))
}

fn slow_frames(summary: &Summary) -> Option<String> {
    let causes =
        summary.over_20ms_by_cause.iter().map(|(cause, count)| format!("{cause} ({count})"));
    let causes = causes.collect::<Vec<_>>().join(", ");
    let frames = counted(summary.over_20ms, "frame");
    (summary.over_20ms > 0).then(|| format!("What set off the {frames} over 20 ms: {causes}."))
}

fn next_step(summary: &Summary) -> Option<String> {
    let first = framelab_study::words::shell_word(&summary.advice.first()?.what_if);
    Some(format!(
        "For the most that the first could save, give `framelab compare` the variant `--try {first}`"
    ))
}
