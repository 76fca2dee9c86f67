//! What to fix, in a run's report.

use framelab_study::{Advice, Finding, Summary};

use super::{Table, counted, item, labelled};

const RANKS_SHOWN: usize = 6;

pub(super) fn advice(summary: &Summary) -> String {
    let notes: String = advice_notes(summary).iter().map(|note| item(note)).collect();
    advice_table(summary).map(|table| table.to_string()).unwrap_or_default() + &notes
}

/// There is none if no cost matters.
pub(crate) fn advice_table(summary: &Summary) -> Option<Table> {
    let time = if summary.has_real_runtime() { "mixed ms" } else { "modelled ms" };
    let headings = ["mod", "crossings", time, "of the time", "garbage KB", "stutters"];
    let mut table = Table::new("What to fix first", &headings);
    for (rank, advice) in (1..).zip(shown(summary)) {
        let name = match advice.finding {
            Finding::FrameEvent => "its frame event".to_owned(),
            Finding::BareDetour => format!("{}, with no handler", advice.hook),
            _ => advice.hook.clone(),
        };
        let cells = [
            labelled(&advice.owner, advice.declared),
            format!("{:.1}", advice.crossings_per_frame),
            format!("{:.3}", advice.ms_per_frame()),
            format!("{:.1}%", 100.0 * advice.time_share),
            format!("{:.1}", advice.garbage_kb_per_frame),
            if summary.is_measured() { "-".to_owned() } else { format!("{:.0}", advice.stutters) },
        ];
        table.row(&format!("{rank}. {name}"), cells);
    }
    (!summary.advice.is_empty()).then_some(table)
}

fn shown(summary: &Summary) -> impl Iterator<Item = &Advice> {
    summary.advice.iter().take(RANKS_SHOWN)
}

pub(crate) fn advice_notes(summary: &Summary) -> Vec<String> {
    let notes =
        [next_step(summary), bare_detours(summary), pass_throughs(summary), causes(summary)];
    notes.into_iter().flatten().collect()
}

fn found(summary: &Summary, finding: Finding) -> Option<String> {
    let of_kind = shown(summary).filter(|advice| advice.finding == finding);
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

fn causes(summary: &Summary) -> Option<String> {
    let (count, by_cause) = summary.stutters();
    let causes: Vec<_> =
        by_cause.iter().map(|(cause, count)| format!("{cause} ({count})")).collect();
    let frames = match summary.vsync {
        Some(_) => counted(count, "late frame"),
        None => counted(count, "frame") + " over 20 ms",
    };
    (count > 0).then(|| format!("What set off the {frames}: {}.", causes.join(", ")))
}

fn next_step(summary: &Summary) -> Option<String> {
    let mixed =
        if summary.has_real_runtime() { ", and mix measured with modelled time" } else { "" };
    let first = framelab_study::words::shell_word(&summary.advice.first()?.what_if);
    Some(format!(
        "Costs are for a frame, with their pauses{mixed}. `stutters` is about how many of this run's would go with that cost. \
         For the most that the first could save, give `framelab compare` the variant `--try {first}`."
    ))
}
