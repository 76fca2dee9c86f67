//! Whether a profile predicts the pauses of real .NET on this computer.

use framelab_scenarios::{ConsoleChoice, Overrides, Runtime, Scenario};
use serde::Serialize;

use super::{ROUNDS, median_by, play_in_rounds, range_by, was_disturbed};
use crate::statistics::ratio;
use crate::{Error, Job, Runner, Summary};

/// How far the modelled median pause may be from the measured one, as a share of that.
pub const PAUSE_TOLERANCE: f64 = 0.25;

/// Each build's name and scenario.
const BUILDS: [(&str, &str); 5] = [
    ("crowd", r#"based_on: "crowd""#),
    ("crowd, four fixes", r#"based_on: "crowd", fix: four"#),
    ("crowd, 4 MiB", r#"based_on: "crowd", set: "heaps.young_budget_bytes=4MiB""#),
    ("crowd, 64 MiB", r#"based_on: "crowd", set: "heaps.young_budget_bytes=64MiB""#),
    ("walk, 16 MiB", r#"based_on: "walk", set: "heaps.young_budget_bytes=16MiB""#),
];

/// This is `machine --check --json`.
#[derive(Serialize)]
pub struct MachineCheck {
    /// How often real .NET played each build.
    pub runs: usize,
    pub rows: Vec<CheckedPause>,
    pub was_busy: bool,
}

#[derive(Serialize)]
pub struct CheckedPause {
    pub name: &'static str,
    pub modelled_ms: f64,
    /// The median of each run's median pause, and the least and the greatest of those.
    pub measured_ms: f64,
    pub measured_ms_range: [f64; 2],
    /// The medians of each run's quartiles.
    pub measured_ms_quartiles: [f64; 2],
    pub error_percent: f64,
    pub is_within_tolerance: bool,
}

/// Plays each build under the model and under real .NET, both with `changes`, which name the profile.
/// `runner` must play one run at a time.
pub fn check_machine(changes: &Overrides, runner: &impl Runner) -> Result<MachineCheck, Error> {
    let jobs = |runtime| {
        let job = |(name, fields)| {
            let mut scenario = Scenario::parse(name, &format!("({fields})"))?;
            scenario.apply(changes.clone())?;
            (scenario.runtime, scenario.console) = (runtime, Some(ConsoleChoice::Native));
            Ok(Job::new(name, scenario))
        };
        BUILDS.into_iter().map(job).collect::<Result<Vec<_>, Error>>()
    };
    let modelled = runner.run_all("modelling", &jobs(Runtime::Model)?)?;
    let measured = play_in_rounds("measuring", &jobs(Runtime::Dotnet)?, runner)?;

    let row = |(index, (name, _)): (usize, (&'static str, _))| {
        let (modelled_ms, runs) = (modelled[index].summary.pause_ms_median, &measured[index]);
        let pause = |run: &Summary| run.pause_ms_median;
        let measured_ms = median_by(runs, pause);
        let error = ratio(modelled_ms - measured_ms, measured_ms);
        CheckedPause {
            name,
            modelled_ms,
            measured_ms,
            measured_ms_range: range_by(runs, pause),
            measured_ms_quartiles: [0, 1].map(|at| median_by(runs, |it| it.pause_ms_quartiles[at])),
            error_percent: 100.0 * error,
            is_within_tolerance: measured_ms > 0.0 && error.abs() <= PAUSE_TOLERANCE,
        }
    };
    Ok(MachineCheck {
        runs: ROUNDS,
        rows: BUILDS.into_iter().enumerate().map(row).collect(),
        was_busy: measured.iter().flatten().any(was_disturbed),
    })
}
