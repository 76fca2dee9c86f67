//! Builds beside their baseline: their figures, and how sure each change is.

use framelab_study::{Figures, Interval, Judgement, Metric, Verdict};

use super::Table;

/// The figures that verdicts are about.
pub(super) const JUDGED: &[&str] = &["mean_ms", "p99_ms", "worst_ms", "missed_per_min"];
/// The figures that explain them.
pub(super) const CAUSES: &[&str] =
    &["crossings", "garbage_kb", "collections_per_min", "pause_ms", "over_20ms_per_min"];
/// The figures that the loop decides.
pub(super) const LOOP: &[&str] = &["game_speed", "latency_ms", "jump_height_px"];

/// One build in a table.
pub(super) struct Build {
    pub(super) label: String,
    /// Its cells before the figures, such as its verdict.
    pub(super) first_cells: Vec<String>,
    pub(super) figures: Figures,
}

/// The figures that `keys` name, of the baseline and then of `others`, each with its change.
/// `first_headings` are those of each build's first cells.
pub(super) fn figures(
    title: &str,
    first_headings: &[&str],
    keys: &[&str],
    (name, baseline): (&str, Figures),
    others: &[Build],
) -> Table {
    let columns: Vec<_> = baseline.all().filter(|it| keys.contains(&it.0)).collect();
    let headings = first_headings.iter().copied().chain(columns.iter().map(|it| it.1));
    let mut table = Table::new(title, &headings.collect::<Vec<_>>());
    // With no collection, there is no pause to speak of.
    let known = |key, figure: Option<f64>| figure.filter(|&it| key != "pause_ms" || it > 0.0);
    let written = |key: &str, figure: Option<f64>| {
        let decimals = if JUDGED[..3].contains(&key) || key == "game_speed" { 2 } else { 1 };
        figure.map_or("-".to_owned(), |it| format!("{it:.decimals$}"))
    };
    let blanks = first_headings.iter().map(|_| String::new());
    let room = if others.is_empty() { "" } else { "      " };
    table.row(
        name,
        blanks.chain(columns.iter().map(|&(key, _, it)| written(key, known(key, Some(it))) + room)),
    );
    for Build { label, first_cells, figures } in others {
        let cells = columns.iter().map(|&(key, _, before)| {
            let after = known(key, figures.get(key));
            let change = known(key, Some(before)).zip(after).map(|(a, b)| percent(a, b));
            format!("{} {:>5}", written(key, after), change.unwrap_or_default())
        });
        table.row(label, first_cells.iter().take(first_headings.len()).cloned().chain(cells));
    }
    table
}

pub(super) fn percent(before: f64, after: f64) -> String {
    match (100.0 * (after / before - 1.0)).round() + 0.0 {
        _ if before == after => "=".to_owned(),
        0.0 => "0%".to_owned(),
        change if change.is_finite() => format!("{change:+}%"),
        _ => "new".to_owned(),
    }
}

/// Each build's interval for each figure. There is none if no build was judged.
pub(super) fn intervals<'a>(
    builds: impl IntoIterator<Item = (&'a str, &'a Judgement)>,
) -> Option<Table> {
    let builds: Vec<_> = builds.into_iter().filter(|(_, it)| it.is_judged()).collect();
    let is_judged = |metric: &Metric| builds.iter().any(|(_, it)| it.verdicts[metric].is_some());
    let metrics: Vec<Metric> = Metric::ALL.into_iter().filter(is_judged).collect();
    let heading =
        |metric: &Metric| ["mean, %", "p99, %", "worst, %", "missed/min"][*metric as usize];
    let mut table =
        Table::new("Run-to-run noise", &metrics.iter().map(heading).collect::<Vec<_>>());
    for (name, judgement) in &builds {
        let cell = |metric: &Metric| {
            let change = judgement.changes.get(metric)?;
            let Interval { low, high, .. } = change.change;
            let decimals = usize::from(low.abs().max(high.abs()) < 20.0);
            let mark = match change.verdict {
                Verdict::Faster | Verdict::Slower => '*',
                Verdict::Same => ' ',
                Verdict::Inconclusive => '?',
            };
            // So that a small loss does not print as -0.0.
            let [low, high] = [low, high].map(|it| if it.abs() < 0.05 { 0.0 } else { it });
            if *metric != Metric::Missed && change.verdict == Verdict::Inconclusive && high > 1e3 {
                return Some("too few runs ?".to_owned());
            }
            Some(format!("{low:+.decimals$} to {high:+.decimals$} {mark}"))
        };
        table.row(name, metrics.iter().map(|metric| cell(metric).unwrap_or("-".to_owned())));
    }
    (!builds.is_empty()).then_some(table)
}

/// How to read [`intervals`]. `noise` says what they cover.
pub(super) fn interval_notes(threshold_percent: f64, noise: &str) -> [String; 2] {
    [
        "`worst` is the mean of the slowest 0.1% of frames. A * marks a proven change, and a ? a figure that is inconclusive.".to_owned(),
        format!(
            "Intervals cover only {noise}: 95% for the mean, and 99.8% or more for the rest. Changes under \
             {threshold_percent}% of the mean count as none, as do those too small to feel: under 1 ms, 1 missed refresh a minute or 5%."
        ),
    ]
}

/// A verdict on B against A, as a sentence.
pub(super) fn b_against_a(judgement: &Judgement) -> String {
    let verdict = judgement.verdict;
    match verdict {
        Verdict::Faster | Verdict::Slower => {
            format!("B is {}: {}.", verdict.name(), judgement.describe(verdict, 3))
        }
        Verdict::Same => "B is the same as A: no figure has moved by enough to be felt.".to_owned(),
        Verdict::Inconclusive => {
            "The verdict is inconclusive: these frames prove no change, and do not rule one out."
                .to_owned()
        }
    }
}
