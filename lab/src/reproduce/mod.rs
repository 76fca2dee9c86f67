//! Every published figure, beside ours. Nothing else in the product reads the published table.

mod claims;
mod published;
mod tolerance;

use std::path::PathBuf;

use framelab_scenarios::ConsoleChoice;
use serde::Serialize;

use crate::error::Error;
use crate::figures::Figures;
use crate::run::{FORMAT_VERSION, Summary};
use crate::statistics::{median, rounded};
use crate::workers::{self, Job};
use published::Published;
use tolerance::Tolerance;

/// This is `reproduce --json`.
#[derive(Serialize)]
pub(crate) struct Reproduction {
    format_version: u32,
    pub(crate) passed: bool,
    /// Over the judged cells of the `predict` rows.
    pub(crate) median_predict_error_percent: f64,
    pub(crate) rows: Vec<Row>,
}

/// One published figure: a cell of the table, or a difference between its rows.
#[derive(Serialize)]
pub(crate) struct Row {
    pub(crate) id: String,
    /// `fit`, `predict` or `claim`.
    pub(crate) role: String,
    pub(crate) metric: &'static str,
    pub(crate) published: f64,
    pub(crate) simulated: f64,
    pub(crate) error_percent: f64,
    pub(crate) tolerance: String,
    pub(crate) within: bool,
    /// Whether being outside its tolerance fails the command.
    pub(crate) judged: bool,
}

impl Row {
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
        }
    }

    pub(crate) fn is_claim(&self) -> bool {
        self.role == claims::ROLE
    }

    pub(crate) fn mark(&self) -> &'static str {
        match (self.within, self.judged) {
            (_, false) => "not judged",
            (true, true) => "ok",
            (false, true) => "MISS",
        }
    }

    pub(crate) fn is_miss(&self) -> bool {
        self.judged && !self.within
    }
}

/// `saved` is the id of a row whose run is to be saved, and where.
pub(crate) fn reproduce(
    console: Option<&ConsoleChoice>,
    saved: Option<&(&str, PathBuf)>,
) -> Result<Reproduction, Error> {
    let table = published::rows()?;
    // The GPU's rows have ten times the frames, so they start first.
    let mut order: Vec<&Published> = table.iter().collect();
    order.sort_by_key(|row| !row.is_on_gpu());
    let job = |row: &&Published| {
        let mut scenario = row.scenario()?;
        scenario.console = console.cloned();
        Ok(Job {
            name: row.id.clone(),
            scenario,
            out: saved.filter(|(id, _)| *id == row.id).map(|(_, out)| out.clone()),
        })
    };
    let jobs = order.iter().map(job).collect::<Result<Vec<_>, Error>>()?;
    let runs: Vec<(&Published, Summary)> =
        order.into_iter().zip(workers::run_all("reproduce", &jobs, workers::cores())?).collect();

    let in_table_order = table.iter().filter_map(|row| runs.iter().find(|(it, _)| it.id == row.id));
    let mut rows: Vec<Row> = in_table_order.flat_map(|(row, run)| cells(row, run)).collect();
    rows.extend(claims::judge(&runs));

    let predictions = rows.iter().filter(|row| row.role == "predict" && row.judged);
    let mut errors: Vec<f64> = predictions.map(|row| row.error_percent.abs()).collect();
    Ok(Reproduction {
        format_version: FORMAT_VERSION,
        passed: !rows.iter().any(Row::is_miss),
        median_predict_error_percent: median(&mut errors),
        rows,
    })
}

fn cells(row: &Published, run: &Summary) -> Vec<Row> {
    let ours = Figures::NAMES.into_iter().zip(Figures::of([run]).values());
    let cell = |((metric, _), simulated)| {
        let tolerance = Tolerance::of(metric, row.is_on_gpu());
        let cell =
            Row::new(&row.id, &row.role, metric, [row.figure(metric)?, simulated], tolerance);
        // A run has only a handful of slow frames, so as a prediction they are shown and no more.
        Some(Row { judged: row.role == "fit" || metric != "over_20ms_per_min", ..cell })
    };
    ours.filter_map(cell).collect()
}
