//! Playing every build several times.
//!
//! Runs are played in rounds, each in another order, so that a machine which drifts does so for all builds
//! alike. A round's runs share their jitter.

use framelab_scenarios::Scenario;

use super::{CompareOptions, PricedRun, Variant};
use crate::{Error, Finished, FrameHistory, Job, JobError, Runner, Summary};

/// One build's runs, by round, and the history and the costs of the first.
#[derive(Default)]
pub(super) struct BuildRuns {
    pub(super) runs: Vec<Summary>,
    pub(super) history: FrameHistory,
    pub(super) priced: PricedRun,
}

/// Gives the baseline's runs, and each variant's runs or its failure. A variant that is `None` is not played.
pub(super) fn play(
    baseline: &Scenario,
    variants: &[Option<&Variant>],
    options: &CompareOptions,
    runner: &impl Runner,
) -> Result<(BuildRuns, Vec<Result<BuildRuns, String>>), Error> {
    let others = (1..)
        .zip(variants)
        .filter_map(|(build, it)| it.map(|it| (build, it.name.as_str(), &it.scenario)));
    let builds: Vec<(usize, &str, &Scenario)> =
        [(0, "baseline", baseline)].into_iter().chain(others).collect();
    let count = builds.len() * options.repeats;
    let place =
        |job: usize| (job / builds.len(), builds[(job + job / builds.len()) % builds.len()]);
    let job = |index: usize| {
        let (round, (build, name, scenario)) = place(index);
        let mut scenario = scenario.clone();
        scenario.jitter_seed = scenario.jitter_seed.wrapping_add(round as u64);
        // Only the first run is shown, with its console's name.
        if round > 0 {
            scenario.skip_needless_emulator();
        }
        Job {
            keeps_history: round == 0 && options.keeps_history,
            keeps_prices: round == 0,
            save_as: (round == 0).then(|| folder_name(build, name)),
            ..Job::new(name, scenario)
        }
    };

    let blank = || {
        Ok(BuildRuns { runs: vec![Summary::default(); options.repeats], ..BuildRuns::default() })
    };
    let (mut results, mut done): (Vec<_>, _) = ((0..=variants.len()).map(|_| blank()).collect(), 0);
    runner.show_progress("cost", done, count);
    runner.run_each(count, &job, &mut |index, result| {
        let (round, (build, name, _)) = place(index);
        match (result.and_then(Finished::unless_a_mod_failed), &mut results[build]) {
            (Ok(Finished { summary, history, priced, .. }), Ok(own)) => {
                own.runs[round] = summary;
                if round == 0 {
                    (own.history, own.priced) = (history, priced);
                }
            }
            (Err(JobError::Failed(cause)), own @ Ok(_)) if build > 0 => *own = Err(cause),
            (Err(error), Ok(_)) => return Err(error.of_run(name)),
            (_, Err(_)) => {}
        }
        done += 1;
        runner.show_progress("cost", done, count);
        Ok(())
    })?;
    Ok((results.remove(0).map_err(Error::RunFailed)?, results))
}

/// The folder of a build's first run. The baseline is build 0.
pub fn folder_name(build: usize, name: &str) -> String {
    let plain =
        name.chars().take(60).map(|c| if c.is_alphanumeric() || c == '.' { c } else { '-' });
    format!("{build}-{}", plain.collect::<String>())
}
