//! A sweep that an earlier model has saved. Judged as it stands, it would show the change of our model
//! as a change of the user's mod.

use std::collections::btree_map::{BTreeMap, Entry};

use framelab_sim::MODEL_VERSION;

use super::{RunId, Sweep};
use crate::{Error, Finished, Job, Runner, check_rust_mods};

impl Sweep {
    /// Keeps only the runs that `is_wanted`, and plays their stored scenarios again under today's model.
    /// Errors call the sweep `place`.
    pub fn play_again(
        &mut self,
        place: &str,
        is_wanted: impl Fn(RunId) -> bool,
        runner: &impl Runner,
    ) -> Result<(), Error> {
        let version = self.plan.model_version;
        let refuse = |cause: &dyn std::fmt::Display| {
            Error::input(
                place,
                format!(
                    "model {version} saved it, so it must be played again, but {cause}. Make that sweep again with this version"
                ),
            )
        };
        self.runs.retain(|&id, _| is_wanted(id));
        let ids =
            Vec::from_iter(self.runs.iter().filter(|(_, run)| run.is_ok()).map(|(&id, _)| id));
        let (mut scenarios, mut again) = (BTreeMap::new(), Vec::new());
        for &RunId { build, .. } in &ids {
            if let Entry::Vacant(free) = scenarios.entry(build) {
                free.insert(self.plan.builds[build].scenario(0).map_err(|it| refuse(&it))?);
            }
        }
        let job = |index: usize| {
            let mut scenario = scenarios[&ids[index].build].clone();
            scenario.seed = ids[index].seed;
            Job::new("", scenario)
        };
        runner.show_progress("earlier sweep", 0, ids.len());
        runner.run_each(ids.len(), &job, &mut |index, result| {
            let run = result.and_then(Finished::unless_a_mod_failed);
            let run = run.map_err(|it| refuse(&it.of_run(&format!("seed {}", ids[index].seed))))?;
            again.push((ids[index], run.summary));
            runner.show_progress("earlier sweep", again.len(), ids.len());
            Ok(())
        })?;

        let pairs = again.iter().filter_map(|(id, now)| Some([self.runs[id].as_ref().ok()?, now]));
        check_rust_mods(&Vec::from_iter(pairs)).map_err(|it| refuse(&it))?;
        self.runs.extend(again.into_iter().map(|(id, run)| (id, Ok(run))));
        (self.plan.model_version, self.saved_by_model) = (MODEL_VERSION, Some(version));
        Ok(())
    }
}
