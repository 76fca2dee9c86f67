//! The report of a sweep, for a terminal or for a pull request.

use framelab_study::{BuildResult, Figures, Shard, Spread, SweepReport, differing_settings};

use super::{Table, changes, counted, settings_with};

const MOST_FAILURES_SHOWN: usize = 10;
const SPREAD: [&str; 5] = ["min", "p5", "p50", "p95", "max"];

/// The format of a sweep's report.
#[derive(Clone, Copy)]
pub enum Style<'a> {
    /// Plain text.
    Terminal,
    /// Markdown, which also lists these failed checks. In a terminal they go to standard error.
    Markdown(&'a [String]),
}

impl Style<'_> {
    fn table(self, table: &Table) -> String {
        match self {
            Self::Terminal => table.to_string(),
            Self::Markdown(_) => table.to_markdown(),
        }
    }

    /// A titled list, or nothing if there are no items. An item is a text and perhaps a command.
    fn list(self, title: &str, items: impl IntoIterator<Item = (String, String)>) -> String {
        let line = |(text, command): (String, String)| match self {
            _ if command.is_empty() && matches!(self, Self::Terminal) => format!("  {text}\n"),
            _ if command.is_empty() => format!("- {text}\n"),
            Self::Terminal => format!("  {text}\n      {command}\n"),
            Self::Markdown(_) => format!("- {text}: `{command}`\n"),
        };
        let lines: String = items.into_iter().map(line).collect();
        let gap = if matches!(self, Self::Terminal) { "" } else { "\n" };
        if lines.is_empty() { lines } else { format!("{title}\n{gap}{lines}") }
    }
}

/// The report of `sweep` and `merge`.
pub fn sweep(report: &SweepReport, style: Style) -> String {
    let (baseline, others) = (&report.variants[0], &report.variants[1..]);
    let mut sections = Vec::new();
    if let Style::Markdown(failed_checks) = style {
        let has_passed =
            failed_checks.is_empty() && report.variants.iter().all(|it| it.failures.is_empty());
        let word = if has_passed { "passed" } else { "FAILED" };
        sections.push(format!("### framelab sweep of {}: {word}\n", report.scene));
        let checks = failed_checks.iter().map(|it| (it.clone(), String::new()));
        sections.push(style.list("Failed checks:", checks));
    }
    sections.push(sweep_heading(report));
    sections.extend(sweep_tables(report).iter().map(|table| style.table(table)));
    if others.iter().any(|it| it.change_percent_by_seed.is_some()) {
        sections.push(format!(
            "Changes under {}% count as no change, and an interval across that limit is inconclusive.\n",
            report.threshold_percent
        ));
        let notes = others.iter().filter_map(|it| Some((note(baseline, it)?, String::new())));
        sections.push(style.list("Against the baseline:", notes));
    }
    sections
        .extend(sweep_lists(report).map(|(title, items)| style.list(&format!("{title}:"), items)));
    sections.retain(|section| !section.is_empty());
    sections.join("\n")
}

pub(crate) fn sweep_tables(report: &SweepReport) -> Vec<Table> {
    let (baseline, others) = (&report.variants[0], &report.variants[1..]);
    let own = (!baseline.runs.is_empty()).then(|| [means(baseline, others), spread(baseline)]);
    let has_changes = others.iter().any(|it| it.change_percent_by_seed.is_some());
    own.into_iter().flatten().chain(has_changes.then(|| changes_by_seed(others))).collect()
}

/// The worst seeds and the failed runs. Each list has a title, and items with their commands.
pub(crate) fn sweep_lists(report: &SweepReport) -> [(&'static str, Vec<(String, String)>); 2] {
    [("Worst seeds", worst_seeds(report)), ("Runs that failed", failures(report))]
}

pub(crate) fn sweep_heading(report: &SweepReport) -> String {
    let part = if report.shard == Shard::WHOLE {
        String::new()
    } else {
        format!(", shard {}", report.shard)
    };
    let seeds = format!("seeds {:?}{part}", report.seeds);
    let Some(first) = report.variants[0].runs.first() else {
        return format!("{}: {seeds}. The baseline has no runs.\n", report.scene);
    };
    let clock = super::clock_note(first.summary);
    let count = counted(report.variants[0].runs.len() as u64, "seed");
    format!("{}.\n{clock}. Means over {count}.\n", settings_with(&seeds, first.summary))
}

fn means(baseline: &BuildResult, others: &[BuildResult]) -> Table {
    let with_runs = others.iter().filter(|it| !it.runs.is_empty());
    let rows = with_runs.map(|it| (it.name, it.means, vec![it.verdict.name().to_owned()]));
    changes((baseline.name, baseline.means), &["verdict"][..others.len().min(1)], rows)
}

fn values(Spread { min, p5, p50, p95, max }: Spread) -> [f64; 5] {
    [min, p5, p50, p95, max]
}

fn spread(build: &BuildResult) -> Table {
    let mut table = Table::new(&format!("Spread of {} over the seeds", build.name), &SPREAD);
    for ((_, heading), &spread) in Figures::NAMES.into_iter().zip(build.spread.values()) {
        table.row(heading, values(spread).map(|it| format!("{it:.2}")));
    }
    table
}

fn changes_by_seed(builds: &[BuildResult]) -> Table {
    let headings = [&["mean", "95% interval"][..], &SPREAD, &["seeds faster", "slower"]].concat();
    let mut table = Table::new("Change of the mean frame, %", &headings);
    for build in builds {
        let Some(spread) = build.change_percent_by_seed else { continue };
        let overall = build.change_percent.map_or(["-", "-"].map(str::to_owned), |it| {
            [format!("{:+.1}", it.mean), format!("{:+.1} to {:+.1}", it.low, it.high)]
        });
        let counts = [build.seeds_faster, build.seeds_slower].map(|it| it.to_string());
        let by_seed = values(spread).map(|it| format!("{it:+.1}"));
        table.row(build.name, overall.into_iter().chain(by_seed).chain(counts));
    }
    table
}

fn note(baseline: &BuildResult, build: &BuildResult) -> Option<String> {
    let runs = [baseline.runs.first()?.summary, build.runs.first()?.summary];
    let settings = differing_settings(runs).into_iter().filter(|(key, _)| *key != "seed");
    let mut said: Vec<_> =
        settings.map(|(key, [a, b])| format!("{key} {b}, not {a}").replace('"', "")).collect();
    said.extend(
        runs[1].loader_is_estimate.then(|| "its loader's costs are an estimate".to_owned()),
    );
    (!said.is_empty()).then(|| format!("{}: {}.", build.name, said.join("; ")))
}

fn worst_seeds(report: &SweepReport) -> Vec<(String, String)> {
    let mut items = Vec::new();
    for (index, build) in report.variants.iter().enumerate() {
        for worst in &build.worst_seeds {
            let change =
                if index == 0 { String::new() } else { format!(", {:+.1}%", worst.change_percent) };
            let text =
                format!("{}, seed {}: {:.2} ms{change}", build.name, worst.seed, worst.mean_ms);
            items.push((text, worst.command.clone()));
        }
    }
    items
}

fn failures(report: &SweepReport) -> Vec<(String, String)> {
    let all =
        report.variants.iter().flat_map(|build| build.failures.iter().map(|it| (build.name, it)));
    let shown = all.clone().take(MOST_FAILURES_SHOWN).map(|(name, run)| {
        let cause = run.error.split_whitespace().collect::<Vec<_>>().join(" ");
        (format!("{name}, seed {}: {cause:.300}", run.seed), run.command.clone())
    });
    let more = all.count().checked_sub(MOST_FAILURES_SHOWN).filter(|&more| more > 0);
    shown.chain(more.map(|more| (format!("and {more} more"), String::new()))).collect()
}
