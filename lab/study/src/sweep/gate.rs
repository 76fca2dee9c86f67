//! The checks that a sweep must pass.

use framelab_scenarios::Budget;

use super::{BuildResult, SweepReport};
use crate::statistics::ratio;
use crate::words::counted;
use crate::{Error, budgets};

/// What fails a sweep.
pub struct Gate<'a> {
    pub fail_on_slower: bool,
    /// Limits on every seed, for each of the sweep's own builds.
    pub budgets: &'a [Vec<Budget>],
    /// Limits on the mean over the seeds.
    pub mean_budgets: &'a [Budget],
}

impl Gate<'_> {
    /// A line for each check that fails. A budget that names no figure is an error.
    pub fn failed_checks(&self, report: &SweepReport) -> Result<Vec<String>, Error> {
        let mut failed = Vec::new();
        for build in &report.variants {
            if let Some(budgets) = build.held_as.and_then(|index| self.budgets.get(index)) {
                failed.extend(self.check(build, budgets)?);
            }
        }
        Ok(failed)
    }

    fn check(&self, build: &BuildResult, budgets: &[Budget]) -> Result<Vec<String>, Error> {
        let name = build.name;
        let slower = build.why_slower().filter(|_| self.fail_on_slower);
        let mut failed = Vec::from_iter(slower.map(|how| format!("{name} is slower: {how}")));
        for (Budget { key, max, .. }, figures) in figures_by_budget(budgets, build)? {
            let over = build.runs.iter().zip(figures).filter(|(_, figure)| figure > max);
            if let Some((run, figure)) = over.clone().max_by(|a, b| a.1.total_cmp(&b.1)) {
                failed.push(format!(
                    "{name}: {key} is over its budget of {max} on {} of {}, and is {figure} on seed {}: `{}`",
                    over.count(),
                    counted(build.runs.len() as u64, "seed"),
                    run.seed,
                    build.command(run.seed)
                ));
            }
        }
        for (Budget { key, max, .. }, figures) in figures_by_budget(self.mean_budgets, build)? {
            let mean = ratio(figures.iter().sum(), figures.len() as f64);
            if mean > *max && !figures.is_empty() {
                failed
                    .push(format!("{name}: the mean of {key} is {mean}, over its budget of {max}"));
            }
        }
        Ok(failed)
    }
}

/// Each budget, with its figure in each of the build's runs.
fn figures_by_budget<'a>(
    budgets: &'a [Budget],
    build: &BuildResult,
) -> Result<Vec<(&'a Budget, Vec<f64>)>, Error> {
    let mut columns: Vec<_> = budgets.iter().map(|budget| (budget, Vec::new())).collect();
    for run in build.runs.iter().filter(|_| !budgets.is_empty()) {
        let figures = budgets::figures_for(budgets, run.summary)?;
        columns.iter_mut().zip(figures).for_each(|((_, column), figure)| column.push(figure));
    }
    Ok(columns)
}
