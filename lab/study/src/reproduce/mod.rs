//! Every published figure, beside ours. Nothing else in the product reads the published table.

mod claims;
mod published;
mod stutter;
mod tolerance;

use framelab_scenarios::ConsoleChoice;
use published::Published;
use serde::Serialize;
use tolerance::Tolerance;

use crate::error::Error;
use crate::figures::Figures;
use crate::run::{FORMAT_VERSION, Summary};
use crate::statistics::{median, rounded};
use crate::{Job, Runner};

/// The row whose frames a report shows: the one that stutters most.
pub const SHOWN_ROW: &str = "crowd";

/// In a minute. At a lower rate, chance alone often takes one run outside its tolerance.
const FEWEST_SLOW_FRAMES_JUDGED: f64 = 5.0;

/// This is `reproduce --json`.
#[derive(Serialize)]
pub struct Reproduction {
    format_version: u32,
    pub passed: bool,
    /// The median is over the judged cells of the `predict` rows.
    pub median_predict_error_percent: f64,
    pub rows: Vec<ReproducedFigure>,
    /// The run of the [`SHOWN_ROW`].
    #[serde(skip)]
    pub shown: crate::Finished,
}

/// One published figure: a cell of the table, or a difference between its rows.
#[derive(Serialize)]
pub struct ReproducedFigure {
    pub id: String,
    /// `fit`, `predict` or `claim`.
    pub role: String,
    pub metric: &'static str,
    pub published: f64,
    pub simulated: f64,
    pub error_percent: f64,
    pub tolerance: String,
    pub within: bool,
    /// Whether being outside its tolerance fails the command.
    pub judged: bool,
    /// How many runs it is from, each with its own jitter.
    pub jitter_seeds: u64,
}

impl ReproducedFigure {
    fn new(
        id: &str,
        role: &str,
        metric: &'static str,
        [published, simulated]: [f64; 2],
        tolerance: Tolerance,
    ) -> Self {
        Self {
            id: id.to_owned(),
            role: role.to_owned(),
            metric,
            published: rounded(published),
            simulated: rounded(simulated),
            error_percent: rounded(100.0 * (simulated / published - 1.0)),
            tolerance: tolerance.to_string(),
            within: tolerance.allows(published, simulated),
            judged: true,
            jitter_seeds: 1,
        }
    }

    /// Whether it is no cell of the published table.
    pub fn is_claim(&self) -> bool {
        self.role == claims::ROLE || self.jitter_seeds > 1
    }

    /// Whether it must only have the published figure's sign.
    pub fn is_direction(&self) -> bool {
        self.tolerance == Tolerance::Direction.to_string()
    }

    pub fn mark(&self) -> &'static str {
        match (self.within, self.judged) {
            (_, false) => "not judged",
            (true, true) => "ok",
            (false, true) => "MISS",
        }
    }

    pub fn is_miss(&self) -> bool {
        self.judged && !self.within
    }
}

/// `keeps_history` asks for the frames of the [`SHOWN_ROW`].
pub fn reproduce(
    console: Option<&ConsoleChoice>,
    keeps_history: bool,
    runner: &impl Runner,
) -> Result<Reproduction, Error> {
    let table = published::rows()?;
    // The GPU's rows have ten times the frames, so they start first.
    let mut order: Vec<(&Published, u64)> = table.iter().map(|row| (row, 0)).collect();
    order.sort_by_key(|(row, _)| !row.is_on_gpu());
    let repeated = table.iter().filter(|row| stutter::ROWS.contains(&row.id.as_str()));
    order.extend(repeated.flat_map(|row| (1..stutter::JITTER_SEEDS).map(move |seed| (row, seed))));
    let is_shown =
        |&(row, jitter_seed): &(&Published, u64)| row.id == SHOWN_ROW && jitter_seed == 0;
    let job = |run @ &(row, jitter_seed): &(&Published, u64)| {
        let mut scenario = row.scenario()?;
        // The consoles give the same figures, so the repeats need no emulator.
        let native = (jitter_seed > 0).then_some(ConsoleChoice::Native);
        (scenario.console, scenario.jitter_seed) = (native.or(console.cloned()), jitter_seed);
        Ok(Job {
            keeps_history: is_shown(run) && keeps_history,
            save_as: is_shown(run).then(|| row.id.clone()),
            ..Job::new(&row.id, scenario)
        })
    };
    let jobs = order.iter().map(job).collect::<Result<Vec<_>, Error>>()?;
    let results: Vec<_> = order.into_iter().zip(runner.run_all("reproduce", &jobs)?).collect();
    let runs_of = |id: &str| {
        Vec::from_iter(
            results.iter().filter(|((row, _), _)| row.id == id).map(|(_, it)| &it.summary),
        )
    };
    let firsts =
        Vec::from_iter(table.iter().filter_map(|row| Some((row, *runs_of(&row.id).first()?))));

    let mut rows = Vec::from_iter(firsts.iter().flat_map(|(row, run)| cells(row, run)));
    rows.extend(claims::judge(&firsts));
    rows.extend(stutter::judge(runs_of));

    let predictions = rows.iter().filter(|row| row.role == "predict" && row.judged);
    let mut errors: Vec<f64> = predictions.map(|row| row.error_percent.abs()).collect();
    Ok(Reproduction {
        format_version: FORMAT_VERSION,
        passed: !rows.iter().any(ReproducedFigure::is_miss),
        median_predict_error_percent: median(&mut errors),
        rows,
        shown: results
            .into_iter()
            .find(|(run, _)| is_shown(run))
            .map(|(_, it)| it)
            .unwrap_or_default(),
    })
}

fn cells(row: &Published, run: &Summary) -> Vec<ReproducedFigure> {
    let ours = Figures::NAMES.into_iter().zip(Figures::of([run]).values());
    let cell = |((metric, _), simulated)| {
        let tolerance = Tolerance::of(metric, row.is_on_gpu());
        let figures = [row.figure(metric)?, simulated];
        let cell = ReproducedFigure::new(&row.id, &row.role, metric, figures, tolerance);
        // A run has only a handful of slow frames, so a predicted or a tiny count is shown but not judged.
        let is_enough = row.role == "fit" && cell.published >= FEWEST_SLOW_FRAMES_JUDGED;
        let judged = is_enough || metric != "over_20ms_per_min";
        Some(ReproducedFigure { judged, ..cell })
    };
    ours.filter_map(cell).collect()
}
