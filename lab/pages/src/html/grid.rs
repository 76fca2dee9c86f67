//! The charts of a sweep that varies settings: lines against each setting, and a heat map for two.

use std::collections::BTreeMap;

use framelab_study::{Axis, BuildResult, SweepReport};
use indexmap::{IndexMap, IndexSet};

use super::Block;
use super::block::Ranged;

/// The figures that are charted first, since the verdicts are about them.
const FIRST: [&str; 4] = ["p99_ms", "missed_per_min", "worst_ms", "mean_ms"];

pub(super) fn charts(report: &SweepReport) -> Vec<Block> {
    let origin =
        report.variants.iter().find_map(|it| it.runs.first()).map_or("", |it| it.summary.origin());
    let known = report.variants.iter().flat_map(|it| it.means.all());
    let mut figures: IndexMap<&str, &str> = known.map(|(key, heading, _)| (key, heading)).collect();
    figures
        .sort_by_cached_key(|key, _| FIRST.iter().position(|it| it == key).unwrap_or(FIRST.len()));
    let variants: IndexSet<&str> = report
        .variants
        .iter()
        .filter(|it| it.point.is_some())
        .filter_map(|it| it.variant)
        .collect();
    let each_figure = |chart: &dyn Fn(&str, &str) -> Block| Block::Columns {
        columns: figures.iter().map(|(key, heading)| vec![chart(key, heading)]).collect(),
    };
    let (axes, mut blocks) = (&report.vary.0, Vec::from_iter(threshold(report)));

    if let [rows, columns, rest @ ..] = &axes[..] {
        let maps = |variant: &&str| {
            let map = |key: &str, heading: &str| {
                let cells = pooled(report, variant, key, |places| (places[0], places[1]));
                let row = |row| {
                    (0..columns.values.len())
                        .map(|column| cells.get(&(row, column)).copied())
                        .collect()
                };
                Block::HeatMap {
                    text: heading.to_owned(),
                    corner: format!("{} ↓, {} →", rows.path, columns.path),
                    rows: rows.values.clone(),
                    columns: columns.values.clone(),
                    cells: (0..rows.values.len()).map(row).collect(),
                }
            };
            ((*variant).to_owned(), vec![each_figure(&map)])
        };
        let mut cases: Vec<_> = variants.iter().map(maps).collect();
        let over = if rest.is_empty() { "the seeds" } else { "the seeds and the other settings" };
        blocks.push(Block::heading(format!("By {} and {}", rows.path, columns.path)));
        blocks.push(Block::note(format!("Each cell has the mean over {over}, and under it the least and the most. Times are {origin}.")));
        blocks.push(if cases.len() == 1 {
            cases.remove(0).1.remove(0)
        } else {
            Block::Switch { cases }
        });
    }

    for (at, axis) in axes.iter().enumerate() {
        let lines = |key: &str, heading: &str| {
            let line = |variant: &&str| {
                let points = pooled(report, variant, key, |places| places[at]);
                (
                    (*variant).to_owned(),
                    (0..axis.values.len()).map(|it| points.get(&it).copied()).collect(),
                )
            };
            let labels = [axis.path.clone(), heading.to_owned()];
            Block::Lines {
                text: String::new(),
                labels,
                marks: marks(axis),
                series: variants.iter().map(line).collect(),
                limit: None,
                found: None,
            }
        };
        let over = if axes.len() == 1 { "the seeds" } else { "the seeds and the other settings" };
        blocks.push(Block::heading(format!("By {}", axis.path)));
        blocks.push(Block::note(format!("Each line is the mean over {over}, and its band runs from the least to the most. Times are {origin}.")));
        blocks.push(each_figure(&lines));
    }
    blocks
}

fn threshold(report: &SweepReport) -> Option<Block> {
    let (search, axis) = (report.search.as_ref()?, &report.vary.0[0]);
    let points = search
        .tried
        .iter()
        .map(|it| Some(Ranged { mean: it.figure.mean, low: it.figure.low, high: it.figure.high }));
    Some(Block::Lines {
        text: format!(
            "Each mark is a value that was tried: the mean over the seeds, with its 95% interval. Dashed lines mark {}, and the value found.",
            search.until.limit
        ),
        labels: [axis.path.clone(), search.until.key.clone()],
        marks: marks(axis),
        series: vec![(String::new(), points.collect())],
        limit: Some(search.until.limit),
        found: search.tried.iter().position(|it| Some(it.value) == search.found),
    })
}

/// The figure `key` of `variant`, pooled over the points that `group` gives the same place.
fn pooled<G: Ord>(
    report: &SweepReport,
    variant: &str,
    key: &str,
    group: impl Fn(&[usize]) -> G,
) -> BTreeMap<G, Ranged> {
    let mut groups = BTreeMap::<G, Vec<Ranged>>::new();
    let ranged = |build: &BuildResult| {
        let spread = build.spread.get(key).filter(|_| build.failures.is_empty())?;
        Some((
            build.point?,
            Ranged { mean: build.means.get(key)?, low: spread.min, high: spread.max },
        ))
    };
    for (point, figure) in
        report.variants.iter().filter(|it| it.variant == Some(variant)).filter_map(ranged)
    {
        groups.entry(group(&report.vary.places(point))).or_default().push(figure);
    }
    let pool = |all: &[Ranged]| Ranged {
        mean: all.iter().map(|it| it.mean).sum::<f64>() / all.len() as f64,
        low: all.iter().map(|it| it.low).fold(f64::MAX, f64::min),
        high: all.iter().map(|it| it.high).fold(f64::MIN, f64::max),
    };
    groups.into_iter().map(|(place, all)| (place, pool(&all))).collect()
}

/// Where each value lies along its axis. Numbers are on a linear or a logarithmic scale, whichever
/// spaces them more evenly, and words are in their order.
fn marks(axis: &Axis) -> Vec<(f64, String)> {
    let widest_gap = |places: &[f64]| {
        let mut sorted = places.to_vec();
        sorted.sort_by(f64::total_cmp);
        let widest = sorted.array_windows().map(|[a, b]| b - a).fold(0.0, f64::max);
        widest / (sorted[sorted.len() - 1] - sorted[0])
    };
    let linear =
        axis.numbers().unwrap_or_else(|| (0..axis.values.len()).map(|it| it as f64).collect());
    let logarithmic: Vec<f64> = linear.iter().map(|it| it.ln()).collect();
    let is_logarithmic =
        linear.iter().all(|&it| it > 0.0) && widest_gap(&logarithmic) < 0.8 * widest_gap(&linear);
    (if is_logarithmic { logarithmic } else { linear })
        .into_iter()
        .zip(axis.values.clone())
        .collect()
}
