//! The tables of a sweep that varies settings, or that searches for a threshold.

use framelab_study::words::figure;
use framelab_study::{BuildResult, SweepReport, Verdict};

use super::Table;
use super::changes::{CAUSES, JUDGED, LOOP};
use super::game_loop::sweep_is_about_the_loop;

/// The page and `runs.csv` have every point.
const MOST_ROWS: usize = 60;

/// The means first, or for a search the values that it tried.
pub(super) fn tables(report: &SweepReport) -> Vec<Table> {
    let mean = |build: &BuildResult, key: &str| build.means.get(key).map(figure);
    let spread = |build: &BuildResult, key: &str| {
        build.spread.get(key).map(|it| format!("{} to {}", figure(it.min), figure(it.max)))
    };
    if let Some(search) = search(report) {
        return vec![search];
    }
    let all = [
        Some(table(report, "Means over the seeds", JUDGED, true, mean)),
        sweep_is_about_the_loop(report).then(|| table(report, "The loop", LOOP, false, mean)),
        Some(table(report, "Why", CAUSES, false, mean)),
        report.variants[0]
            .runs
            .get(1)
            .map(|_| table(report, "From seed to seed", JUDGED, false, spread)),
    ];
    all.into_iter().flatten().collect()
}

/// What the rows' labels and verdicts mean.
pub(super) fn notes(report: &SweepReport) -> Vec<String> {
    let paths: Vec<&str> = report.vary.0.iter().map(|it| it.path.as_str()).collect();
    let against =
        if has_variants(report) { "the baseline at its own values" } else { "the first row" };
    let verdicts = match report.search {
        Some(_) => "The intervals and the likely range cover the spread over seeds (95%), and not errors of the model. A value that was not tried may differ.".to_owned(),
        None => format!("Each verdict is against {against}. It allows for the spread over seeds, and not for errors of the model."),
    };
    let any = |is_so: &dyn Fn(&BuildResult) -> bool| {
        report.search.is_none() && report.variants.iter().any(is_so)
    };
    let collects = |it: &BuildResult| it.means.collections_per_min > 0.0;
    let caveats = [
        (
            any(&is_doubtful),
            "`faster ?` is faster in one figure, but seems to stutter more, which these seeds do not prove.",
        ),
        (
            any(&collects) && any(&|it| !collects(it)),
            "A run with no collection has not paid for its garbage yet; more --seconds would show that pause.",
        ),
    ];
    let caveats = caveats.into_iter().filter(|it| it.0).map(|it| it.1.to_owned());
    [format!("Rows are named by {}.", paths.join(", ")), verdicts]
        .into_iter()
        .chain(caveats)
        .collect()
}

fn is_doubtful(build: &BuildResult) -> bool {
    build.judgement.verdict == Verdict::Faster && build.judgement.may_stutter_more()
}

fn has_variants(report: &SweepReport) -> bool {
    report.variants.iter().any(|it| it.variant != report.variants[0].variant)
}

fn table(
    report: &SweepReport,
    title: &str,
    keys: &[&str],
    has_verdicts: bool,
    cell: impl Fn(&BuildResult, &str) -> Option<String>,
) -> Table {
    let known =
        report.variants.iter().flat_map(|it| it.means.all()).filter(|it| keys.contains(&it.0));
    let columns: indexmap::IndexMap<&str, &str> =
        known.map(|(key, heading, _)| (key, heading)).collect();
    let headings = has_verdicts.then_some("verdict").into_iter().chain(columns.values().copied());
    let mut table = Table::new(title, &headings.collect::<Vec<_>>());
    let mut builds: Vec<&BuildResult> = report.variants.iter().collect();
    builds.sort_by_key(|it| it.point);
    let (stride, shows_variant) = (report.variants.len().div_ceil(MOST_ROWS), has_variants(report));
    let last = report.vary.points() - 1;
    for build in
        builds.iter().filter(|it| it.point.is_none_or(|point| point % stride == 0 || point == last))
    {
        let values = build.point.into_iter().flat_map(|point| report.vary.values(point));
        let label: Vec<&str> =
            values.chain(shows_variant.then(|| build.variant.unwrap_or(build.name))).collect();
        let verdict = match build.against {
            _ if !build.failures.is_empty() => "FAILED",
            Some(_) if is_doubtful(build) => "faster ?",
            Some(_) => build.judgement.verdict.name(),
            None => "",
        };
        let cells = columns.keys().map(|key| {
            cell(build, key).filter(|_| !build.runs.is_empty()).unwrap_or("-".to_owned())
        });
        table.row(
            &label.join(", "),
            has_verdicts.then(|| verdict.to_owned()).into_iter().chain(cells),
        );
    }
    if stride > 1 {
        table.row(&format!("(one point in {stride})"), []);
    }
    table
}

fn search(report: &SweepReport) -> Option<Table> {
    let (search, axis) = (report.search.as_ref()?, &report.vary.0[0]);
    let mut table =
        Table::new(&axis.path, &[&search.until.key, "95% interval", "seeds that hold", ""]);
    for (point, value) in search.tried.iter().zip(&axis.values) {
        let interval = format!("{} to {}", figure(point.figure.low), figure(point.figure.high));
        let mark = if Some(point.value) == search.found { "found" } else { "" };
        table.row(
            value,
            [
                figure(point.figure.mean),
                interval,
                point.seeds_that_hold.to_string(),
                mark.to_owned(),
            ],
        );
    }
    Some(table)
}
