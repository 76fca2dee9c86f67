//! Running many scenarios, each in a process of its own.
//!
//! A process, and not a thread, so that no run warms or disturbs another, and a crash loses one.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use framelab_scenarios::Scenario;

use crate::error::Error;
use crate::run::{Progress, Summary};

/// One run to make.
pub(crate) struct Job {
    /// What messages call it.
    pub(crate) name: String,
    pub(crate) scenario: Scenario,
    /// Where to save it, if anywhere.
    pub(crate) out: Option<PathBuf>,
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Starts the jobs in order, `at_once` at a time, and gives their summaries in that order.
pub(crate) fn run_all(title: &str, jobs: &[Job], at_once: usize) -> Result<Vec<Summary>, Error> {
    let folder =
        tempfile::tempdir().map_err(|error| Error::writing(&std::env::temp_dir(), error))?;
    let (progress, next) = (Progress::of_runs(title, jobs.len()), AtomicUsize::new(0));
    let work = || {
        let mut results = Vec::new();
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(job) = jobs.get(index) else { return results };
            let result = run_one(job, &folder.path().join(format!("{index}.ron")));
            if result.is_err() {
                // The whole will fail, so no more are started.
                next.store(jobs.len(), Relaxed);
            }
            results.push((index, result));
            progress.count_run();
        }
    };
    let mut results: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..at_once.max(1)).map(|_| scope.spawn(work)).collect();
        let joined = threads
            .into_iter()
            .map(|it| it.join().unwrap_or_else(|it| std::panic::resume_unwind(it)));
        joined.flatten().collect()
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

fn run_one(job: &Job, file: &Path) -> Result<Summary, Error> {
    let mut scenario = job.scenario.clone();
    // Whoever asked for the runs checks these, with all of them in view.
    scenario.budgets.clear();
    std::fs::write(file, scenario.to_one_file()).map_err(|error| Error::writing(file, error))?;

    let failed = |cause: &dyn std::fmt::Display| {
        Error::RunFailed(format!("the run of {} failed: {cause}", job.name))
    };
    let mut command = Command::new(std::env::current_exe().map_err(|error| failed(&error))?);
    command.arg("run").arg("--json").arg(file).stdin(Stdio::null());
    if let Some(out) = &job.out {
        command
            .arg("--force")
            .arg("--out")
            .arg(std::path::absolute(out).map_err(|it| failed(&it))?);
    }
    let output = command.output().map_err(|error| failed(&error))?;
    let message = String::from_utf8_lossy(&output.stderr);
    let message = message.trim().trim_start_matches("error: ");
    match output.status.code() {
        Some(0) => serde_json::from_slice(&output.stdout).map_err(|error| failed(&error)),
        Some(2) => Err(Error::input(&job.name, message)),
        Some(3) => Err(failed(&message)),
        _ => Err(failed(&format_args!("its process ended with {}. {message}", output.status))),
    }
}
