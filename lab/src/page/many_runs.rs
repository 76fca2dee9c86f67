//! The reports of `compare`, `sweep` and `reproduce`.

use std::path::Path;

use super::run::{glossary, tiles};
use super::{Block, Page};
use crate::compare::{Comparison, folder_name};
use crate::reproduce::Reproduction;
use crate::run::Summary;
use crate::sweep::Report;
use crate::text::{self, Table};

/// Each has a picture, and a comparison has many builds.
const FRAMES_OPENED_IN_EACH: usize = 2;

/// `out` holds each build's first run.
pub(crate) fn comparison(comparison: &Comparison, tried: &[String], out: &Path) -> Page {
    let Comparison { baseline, variants, .. } = comparison;
    let side = |name: &str, folder: String, run: &Summary, top: f64| {
        let frames = Page::frames_in(&out.join(folder)).map(|mut frames| {
            frames.slowest.truncate(FRAMES_OPENED_IN_EACH);
            frames.top = top;
            Block::Frames(frames)
        });
        [Block::heading(name), tiles(run)].into_iter().chain(frames).collect::<Vec<_>>()
    };
    let top =
        variants.iter().map(|it| it.summary.frame_ms.max).fold(baseline.frame_ms.max, f64::max);
    let cases = variants.iter().map(|variant| {
        let build = 1 + tried.iter().position(|name| *name == variant.name).unwrap_or_default();
        let after = side(
            &format!("After: {}", variant.name),
            folder_name(build, &variant.name),
            &variant.summary,
            top,
        );
        let before = side("Before", folder_name(0, "baseline"), baseline, top);
        (variant.name.clone(), vec![Block::Columns { columns: vec![before, after] }])
    });
    let mut blocks: Vec<Block> =
        text::comparison_heading(comparison).lines().map(Block::note).collect();
    blocks.push(Block::table(&text::comparison_table(comparison), None));
    blocks.extend(text::comparison_notes(comparison).lines().map(|line| Block::text(line.trim())));
    blocks.extend(
        comparison.warnings.iter().map(|warning| Block::text(format!("Warning: {warning}"))),
    );
    blocks.extend([
        Block::heading("Before and after"),
        Block::note("Each build's first run, on one scale. Choose a variant."),
    ]);
    blocks.extend([Block::Switch { cases: cases.collect() }, glossary()]);
    Page { title: format!("What each variant saves in {}", baseline.scene), blocks }
}

/// `worst` is the title and the folder of a run to show whole.
pub(crate) fn sweep(
    report: &Report,
    failed_checks: &[String],
    worst: Option<(String, &Path)>,
) -> Page {
    let mut blocks: Vec<Block> = text::sweep_heading(report).lines().map(Block::note).collect();
    blocks.extend(failed_checks.iter().map(|check| Block::text(format!("Failed: {check}"))));
    let series = report.variants.iter().filter(|build| !build.runs.is_empty()).map(|build| {
        let points = build
            .runs
            .iter()
            .map(|run| [(run.seed - report.seeds.start) as f64, run.summary.work_ms.mean]);
        (build.name.to_owned(), points.collect())
    });
    blocks.extend(text::sweep_tables(report).iter().map(|table| Block::table(table, None)));
    if let Some(first) = report.variants.iter().find_map(|build| build.runs.first()) {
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
    for (title, items) in
        text::sweep_lists(report).into_iter().filter(|(_, items)| !items.is_empty())
    {
        let lines = items.iter().map(|(text, command)| format!("# {text}\n{command}"));
        blocks.extend([
            Block::heading(title),
            Block::Code { text: lines.collect::<Vec<_>>().join("\n") },
        ]);
    }
    blocks.extend(
        worst.into_iter().flat_map(|(title, folder)| one_run(title, folder)).chain([glossary()]),
    );
    Page { title: format!("{} over many seeds", report.scene), blocks }
}

/// `shown` is the id and the folder of a row's run, to show whole.
pub(crate) fn reproduction(reproduction: &Reproduction, (id, folder): (&str, &Path)) -> Page {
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
            text: "Each mark is one figure, in its own unit. On the line, the two are equal. Predicted counts of slow frames are not judged, as a run has too few."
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
        let group = crate::figures::Figures::NAMES
            .iter()
            .find(|(key, _)| *key == row.metric && !row.is_claim());
        let headings = ["role", "published", "framelab", "error", "tolerance", "result"];
        let table = tables
            .entry(group.map_or("differences between rows", |it| it.1))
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
    blocks.extend(one_run(format!("One row's run: {id}"), folder).chain([glossary()]));
    Page { title: "Published figures, beside framelab's".to_owned(), blocks }
}

fn one_run(title: String, folder: &Path) -> impl Iterator<Item = Block> {
    Page::frames_in(folder)
        .into_iter()
        .flat_map(move |frames| [Block::heading(&title), Block::Frames(frames)])
}
