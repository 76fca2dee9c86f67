//! The report of a sweep, for a terminal or for a pull request.

use framelab_study::{
    BuildResult, Metric, Shard, Spread, SweepReport, WorstSeed, differing_settings,
};

use super::changes::{self, Build, CAUSES, JUDGED, LOOP};
use super::game_loop::sweep_is_about_the_loop;
use super::{Table, counted, grid, layout, markdown, sections, settings_with};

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

/// An entry of one of the report's lists.
#[derive(Default)]
pub(crate) struct Item {
    text: String,
    /// A failed run's own words, if any.
    error: String,
    /// The command that repeats the run, if any.
    pub(crate) command: String,
}

impl Item {
    fn of(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub(crate) fn whole_text(&self) -> String {
        if self.error.is_empty() {
            self.text.clone()
        } else {
            format!("{}: {}", self.text, self.error)
        }
    }
}

impl Style<'_> {
    fn table(self, table: &Table) -> String {
        match self {
            Self::Terminal => table.to_string(),
            Self::Markdown(_) => table.to_markdown(),
        }
    }

    fn text(self, text: &str) -> String {
        match self {
            Self::Terminal => text.to_owned(),
            Self::Markdown(_) => markdown::sentence(text) + "\n",
        }
    }

    /// A titled list, or nothing if there are no items.
    fn list(self, title: &str, items: impl IntoIterator<Item = Item>) -> String {
        let line = |item: Item| match self {
            Self::Terminal if item.command.is_empty() => format!("  {}\n", item.whole_text()),
            Self::Terminal => {
                format!("  {}\n{}", item.whole_text(), layout::command(&item.command))
            }
            Self::Markdown(_) => {
                let quoted = [&item.error, &item.command].into_iter().filter(|it| !it.is_empty());
                let quoted: String = quoted.map(|it| format!(": {}", markdown::code(it))).collect();
                format!("- {}{quoted}\n", markdown::sentence(&item.text))
            }
        };
        let lines: String = items.into_iter().map(line).collect();
        let gap = if matches!(self, Self::Terminal) { "" } else { "\n" };
        if lines.is_empty() { lines } else { format!("{title}\n{gap}{lines}") }
    }
}

/// The report of `sweep` and `merge`.
pub fn sweep(report: &SweepReport, style: Style) -> String {
    let mut parts = Vec::new();
    if let Style::Markdown(failed_checks) = style {
        let has_passed =
            failed_checks.is_empty() && report.variants.iter().all(|it| it.failures.is_empty());
        let word = if has_passed { "passed" } else { "FAILED" };
        parts.push(format!(
            "### {}",
            style.text(&format!("framelab sweep of {}: {word}", report.scene))
        ));
        parts.push(style.text(&Vec::from_iter(report.answer.sentences()).join(" ")));
        let checks = failed_checks.iter().cloned().map(Item::of);
        parts.push(style.list("Failed checks:", checks));
    } else {
        parts.push(layout::answer(&report.answer));
    }
    let [failures, worst_seeds, notes] =
        sweep_lists(report).map(|(title, items)| style.list(&format!("{title}:"), items));
    let mut tables = sweep_tables(report).into_iter().map(|table| style.table(&table));
    parts.extend([failures, tables.next().unwrap_or_default(), worst_seeds]);
    parts.extend(tables.chain([notes, style.text(&sweep_heading(report))]));
    parts.retain(|part| !part.is_empty());
    if matches!(style, Style::Terminal) { sections(parts) } else { parts.join("\n") }
}

/// The verdicts first.
pub(crate) fn sweep_tables(report: &SweepReport) -> Vec<Table> {
    let (baseline, others) = (&report.variants[0], &report.variants[1..]);
    if !report.vary.is_empty() {
        return grid::tables(report);
    } else if baseline.runs.is_empty() {
        return Vec::new();
    }
    let build = |it: &BuildResult| {
        let verdict = if it.failures.is_empty() { it.judgement.verdict.name() } else { "FAILED" };
        Build {
            label: it.name.to_owned(),
            first_cells: vec![verdict.to_owned()],
            figures: it.means,
        }
    };
    let builds: Vec<Build> = others.iter().filter(|it| !it.runs.is_empty()).map(build).collect();
    let (means, verdict) = ((baseline.name, baseline.means), &["verdict"][..builds.len().min(1)]);
    let has_changes = others.iter().any(|it| it.change_percent_by_seed.is_some());
    let tables = [
        Some(changes::figures("Means over the seeds", verdict, JUDGED, means, &builds)),
        changes::intervals(others.iter().map(|it| (it.name, &it.judgement))),
        sweep_is_about_the_loop(report)
            .then(|| changes::figures("The loop", &[], LOOP, means, &builds)),
        Some(changes::figures("Why", &[], CAUSES, means, &builds)),
        Some(spread(baseline)),
        has_changes.then(|| changes_by_seed(others)),
    ];
    tables.into_iter().flatten().collect()
}

/// The failures, the worst seeds and the notes. Each has a title, and items with their commands.
pub(crate) fn sweep_lists(report: &SweepReport) -> [(String, Vec<Item>); 3] {
    let (baseline, others) = (&report.variants[0], &report.variants[1..]);
    let by = match report.worst_seeds_by {
        Metric::Worst => "the mean of their slowest 0.1% of frames",
        other => other.phrase(),
    };
    let change = if others.is_empty() { "" } else { ", and for a variant by its change" };
    let is_judged = others.iter().any(|it| it.judgement.is_judged());
    let intervals = changes::interval_notes(
        report.threshold_percent,
        "the spread over seeds, and not errors of the model",
    );
    let notes = intervals
        .into_iter()
        .filter(|_| is_judged)
        .chain(others.iter().filter_map(|it| note(baseline, it)));
    let (notes, change) =
        if report.vary.is_empty() { (notes.collect(), change) } else { (grid::notes(report), "") };
    let played_again = report.played_again_from_model.map(|version| {
        format!("Model {version} saved the earlier sweep, so its stored scenarios were played again under today's model.")
    });
    [
        ("Runs that failed".to_owned(), failures(report)),
        (format!("Worst seeds, by {by}{change}"), worst_seeds(report)),
        ("Notes".to_owned(), played_again.into_iter().chain(notes).map(Item::of).collect()),
    ]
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
    let mut shared = first.summary.clone();
    shared.set.retain(|path, _| report.vary.0.iter().all(|axis| axis.path != *path));
    let varied: String =
        report.vary.0.iter().map(|axis| format!(", {} varied", axis.path)).collect();
    format!("{}{varied}.\n{clock}. Means over {count}.\n", settings_with(&seeds, &shared))
}

fn values(Spread { min, p5, p50, p95, max }: Spread) -> [f64; 5] {
    [min, p5, p50, p95, max]
}

fn spread(build: &BuildResult) -> Table {
    let mut table = Table::new(&format!("Spread of {} over the seeds", build.name), &SPREAD);
    for ((_, heading, _), &spread) in build.means.all().zip(build.spread.values()) {
        table.row(heading, values(spread).map(|it| format!("{it:.2}")));
    }
    table
}

fn changes_by_seed(builds: &[BuildResult]) -> Table {
    let headings = [&SPREAD[..], &["seeds faster", "slower"]].concat();
    let mut table = Table::new("Mean frame by seed, change in %", &headings);
    for build in builds {
        let Some(spread) = build.change_percent_by_seed else { continue };
        let counts = [build.seeds_faster, build.seeds_slower].map(|it| it.to_string());
        let by_seed = values(spread).map(|it| format!("{it:+.1}"));
        table.row(build.name, by_seed.into_iter().chain(counts));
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

fn worst_seeds(report: &SweepReport) -> Vec<Item> {
    let written = |value: f64| match report.worst_seeds_by {
        Metric::Missed => format!("{value} missed"),
        _ => format!("{value:.2} ms"),
    };
    // A grid has too many builds to list each one's.
    let shown = report.build_to_show();
    let is_listed = |build: &&BuildResult| {
        report.vary.is_empty() || shown.is_some_and(|it| std::ptr::eq(it, *build))
    };
    let seeds = report
        .variants
        .iter()
        .filter(is_listed)
        .flat_map(|build| build.worst_seeds.iter().map(|it| (build.name, it)));
    let described = seeds.map(|(name, it)| {
        let before = it
            .baseline_value
            .map(|before| format!(", from {}", written(before)))
            .unwrap_or_default();
        let WorstSeed { seed, frame, frame_ms, cause, command, .. } = it;
        let text = format!(
            "{name}, seed {seed}: {}{before}; frame {frame} takes {frame_ms:.1} ms, from {cause}",
            written(it.value)
        );
        Item { command: command.clone(), ..Item::of(text) }
    });
    described.collect()
}

fn failures(report: &SweepReport) -> Vec<Item> {
    let all =
        report.variants.iter().flat_map(|build| build.failures.iter().map(|it| (build.name, it)));
    let shown = all.clone().take(MOST_FAILURES_SHOWN).map(|(name, run)| {
        let cause = run.error.split_whitespace().collect::<Vec<_>>().join(" ");
        Item {
            text: format!("{name}, seed {}", run.seed),
            error: format!("{cause:.300}"),
            command: run.command.clone(),
        }
    });
    let more = all.count().checked_sub(MOST_FAILURES_SHOWN).filter(|&more| more > 0);
    shown.chain(more.map(|more| Item::of(format!("and {more} more")))).collect()
}
