//! The reports of `compare`, `sweep` and `reproduce`.

use framelab_study::words::listed;
use framelab_study::{
    Comparison, Finished, FrameHistory, Interval, Reproduction, SHOWN_ROW, Summary, SweepReport,
};

use super::block::Ranged;
use super::run::{frames, glossary, tiles};
use super::{Block, Page, grid};
use crate::text::{self, Table};

/// Few, to keep the file small: each opened frame has a picture, and a comparison has many builds.
const FRAMES_OPENED_PER_BUILD: usize = 2;

/// The page of `compare`.
pub fn comparison(comparison: &Comparison) -> Page {
    let Comparison { baseline, baseline_history, variants, .. } = comparison;
    let side = |name: &str, run: &Summary, history: &FrameHistory| {
        let mut frames = frames(history, run.seconds, run.origin());
        frames.slowest.truncate(FRAMES_OPENED_PER_BUILD);
        vec![Block::heading(name), tiles(run), Block::Frames(frames)]
    };
    let cases = comparison.ranked().into_iter().map(|variant| {
        let before = side("Before", baseline, baseline_history);
        let after = side(&format!("After: {}", variant.name), &variant.summary, &variant.history);
        (
            variant.name.clone(),
            vec![Block::note(&variant.about), Block::Linked { columns: vec![before, after] }],
        )
    });
    let mut tables =
        text::comparison_tables(comparison).into_iter().map(|it| Block::table(&it, None));
    let [failures, abouts, sureness, notes] =
        text::comparison_lists(comparison).map(|(title, items)| {
            let heading = (!items.is_empty()).then(|| Block::heading(title));
            heading.into_iter().chain(items.into_iter().map(Block::text))
        });
    let mut blocks = vec![Block::answer(&comparison.answer)];
    blocks.extend(
        comparison.warnings.iter().map(|warning| Block::text(format!("Warning: {warning}"))),
    );
    let factorial = text::factorial_tables(comparison);
    let factorial = factorial.iter().map(|it| Block::table(it, None));
    blocks.extend(
        failures.chain(gain_chart(comparison)).chain(factorial).chain(tables.next()).chain(abouts),
    );
    blocks.extend(sureness.chain(tables.next()));
    if !variants.is_empty() {
        blocks.extend([
            Block::heading("Before and after"),
            Block::note("Each build's first run, on one scale. Choose a variant."),
            Block::Switch { cases: cases.collect() },
        ]);
    }
    blocks.extend(tables.chain(notes));
    blocks
        .extend(text::comparison_heading(comparison).lines().map(Block::note).chain([glossary()]));
    Page { title: format!("What each variant saves in {}", baseline.scene), blocks }
}

/// How much of a factorial's gain the best set of each size gives.
fn gain_chart(comparison: &Comparison) -> Option<Block> {
    let factorial = comparison.factorial.as_ref().filter(|it| it.smallest_set.is_some())?;
    let percent = |gain: f64| 100.0 * gain / factorial.gain.mean;
    let gains =
        [Interval::default()].into_iter().chain(factorial.best_sets.iter().map(|it| it.gain));
    let points = gains.map(|it| {
        Some(Ranged { mean: percent(it.mean), low: percent(it.low), high: percent(it.high) })
    });
    let mut marks = vec![(0.0, "none".to_owned())];
    for (size, set) in factorial.best_sets.iter().enumerate() {
        let smaller = size.checked_sub(1).map_or(&[][..], |it| &factorial.best_sets[it].names);
        let added: Vec<&String> = set.names.iter().filter(|it| !smaller.contains(it)).collect();
        let label = if let [only] = added[..] {
            format!("+ {only}")
        } else {
            format!("best {}", set.names.len())
        };
        marks.push((set.names.len() as f64, label));
    }
    Some(Block::Lines {
        text:
            "The best set of each size, with its 95% interval. Dashed lines mark 90% of the gain, and the smallest set that gives it."
                .to_owned(),
        labels: [String::new(), format!("% of the best gain in {}", factorial.by.phrase())],
        marks,
        series: vec![(String::new(), points.collect())],
        limit: Some(90.0),
        found: factorial.best_sets.iter().position(|it| Some(&it.names) == factorial.smallest_set.as_ref()).map(|at| at + 1),
    })
}

/// The page of `sweep` and `merge`. `worst` is a run to show frame by frame, with its title.
pub fn sweep(
    report: &SweepReport,
    failed_checks: &[String],
    worst: Option<(String, Finished)>,
) -> Page {
    let mut blocks = vec![Block::answer(&report.answer)];
    blocks.extend(failed_checks.iter().map(|check| Block::text(format!("Failed: {check}"))));
    blocks.extend(report.warnings.iter().map(|warning| Block::text(format!("Warning: {warning}"))));
    let series = report.variants.iter().filter(|build| !build.runs.is_empty()).map(|build| {
        let points = build
            .runs
            .iter()
            .map(|run| [(run.seed - report.seeds.start) as f64, run.summary.work_ms.mean]);
        (build.name.to_owned(), points.collect())
    });
    blocks.extend(grid::charts(report));
    blocks.extend(text::sweep_tables(report).iter().map(|table| Block::table(table, None)));
    let first = report.variants.iter().find_map(|build| build.runs.first());
    if let Some(first) = first.filter(|_| report.vary.is_empty()) {
        let across = match report.seeds.start {
            0 => "seed".to_owned(),
            start => format!("seed, counted from {start}"),
        };
        let labels = [across, format!("mean work, {} ms", first.summary.origin())];
        let text = "Each mark is one run. The scale does not start at 0.".to_owned();
        blocks.extend([
            Block::heading("Seed by seed"),
            Block::Scatter { text, labels, series: series.collect(), is_match: false },
        ]);
    }
    for (title, items) in text::sweep_lists(report).into_iter().filter(|it| !it.1.is_empty()) {
        blocks.push(Block::heading(title));
        for item in items {
            blocks.push(Block::text(item.whole_text()));
            blocks.extend((!item.command.is_empty()).then_some(Block::Code { text: item.command }));
        }
    }
    blocks.extend(worst.into_iter().flat_map(|(title, run)| one_run(title, &run)));
    blocks.extend(text::sweep_heading(report).lines().map(Block::note).chain([glossary()]));
    let over = if report.vary.is_empty() {
        "many seeds".to_owned()
    } else {
        listed(report.vary.0.iter().map(|it| &it.path))
    };
    Page { title: format!("{} over {over}", report.scene), blocks }
}

/// The page of `reproduce`.
pub fn reproduction(reproduction: &Reproduction) -> Page {
    let points = |name| {
        let rows = reproduction.rows.iter().filter(|row| !row.is_claim());
        let rows = rows.filter(|row| name == if row.judged { &row.role } else { "not judged" });
        rows.map(|row| [row.published, row.simulated]).filter(|it| it[0].min(it[1]) > 0.0).collect()
    };
    let mut blocks = vec![
        Block::text(text::reproduction_verdict(reproduction)),
        Block::note(
            "Published figures were measured on the real game by the author of Kirby's Dead Land. framelab's are modelled. It was tuned \
             on the `fit` rows, and the `predict` rows test it, though not blindly: the prices of a pause and of the probes come from a \
             fit to all rows.",
        ),
        Block::Scatter {
            text: "Each mark is one figure, in its own unit. On the line, the two are equal. Predicted and very small counts of slow frames are not judged, as a run has too few."
                .to_owned(),
            labels: ["published, measured", "framelab, modelled"].map(str::to_owned),
            series: ["fit", "predict", "not judged"].map(|role| (role.to_owned(), points(role))).into(),
            is_match: true,
        },
        Block::heading("Every figure"),
        Block::note(
            "A row is named by its scene, and then by what differs: the hero (asleep, beheaded), drawing on a GPU, real keys, or \
             the fixes to the mod (four is all four together).",
        ),
    ];
    let mut tables = indexmap::IndexMap::<&str, Table>::new();
    for row in &reproduction.rows {
        let group = framelab_study::Figures::NAMES
            .iter()
            .find(|(key, _)| *key == row.metric && !row.is_claim());
        let headings = ["role", "published", "framelab", "error", "tolerance", "result"];
        let other = if row.jitter_seeds > 1 {
            "stutter over many jitter seeds"
        } else {
            "differences between rows"
        };
        let table = tables
            .entry(group.map_or(other, |it| it.1))
            .or_insert_with(|| Table::new("Row", &headings));
        let [published, ours] = [row.published, row.simulated].map(|it| format!("{it:.2}"));
        let name =
            if group.is_some() { row.id.clone() } else { format!("{}: {}", row.id, row.metric) };
        table.row(
            &name,
            [
                row.role.clone(),
                published,
                ours,
                format!("{:+.1}%", row.error_percent),
                row.tolerance.clone(),
                row.mark().to_owned(),
            ],
        );
    }
    let cases =
        tables.iter().map(|(name, table)| (name.to_string(), vec![Block::table(table, None)]));
    blocks.push(Block::Switch { cases: cases.collect() });
    blocks.extend(one_run(format!("One row's run: {SHOWN_ROW}"), &reproduction.shown));
    blocks.push(glossary());
    Page { title: "Published figures, beside framelab's".to_owned(), blocks }
}

fn one_run(title: String, Finished { summary, history, .. }: &Finished) -> [Block; 2] {
    [Block::heading(title), Block::Frames(frames(history, summary.seconds, summary.origin()))]
}
