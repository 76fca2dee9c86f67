//! What a sweep is to run. This is `sweep.json`.

use std::ops::Range;

use framelab_scenarios::{Budget, Choice, InputError, Scenario};
use framelab_sim::{Clock, MODEL_VERSION};
use serde::{Deserialize, Serialize};

use super::{Condition, Grid, RunId, Shard};
use crate::error::Error;
use crate::run::FORMAT_VERSION;
use crate::words::shell_word;

/// Every run's summary is held at once, and takes some 20 KB.
const MOST_RUNS: u64 = 200_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SweepPlan {
    pub(super) format_version: u32,
    #[serde(default = "crate::run::first_model")]
    pub model_version: u32,
    pub scene: String,
    biome: String,
    seconds: f64,
    clock: String,
    #[serde(default = "crate::run::model_runtime")]
    runtime: String,
    /// The seeds of the whole sweep, over all its shards.
    pub seeds: Range<u64>,
    pub shard: Shard,
    /// A hash of the executable that makes the runs.
    pub program: String,
    #[serde(default, skip_serializing_if = "Grid::is_empty")]
    pub vary: Grid,
    /// The condition of `--find`. The grid then holds the values that the search tried.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub until: Option<Condition>,
    /// For each point of the grid in turn: the baseline, and then each variant.
    pub builds: Vec<Build>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Build {
    pub name: String,
    /// The arguments of `framelab run` that play it, without the seed.
    words: Vec<String>,
    /// The scenario's whole text, with seed 0 and no budgets.
    scenario: String,
    /// The budgets that the sweep was started with, for `merge`.
    budgets: Vec<String>,
}

impl Build {
    pub fn new(name: &str, words: Vec<String>, scenario: &Scenario) -> Self {
        let budgets = scenario.budgets.iter().map(Budget::to_string).collect();
        let mut scenario = scenario.clone();
        (scenario.seed, scenario.budgets) = (0, Vec::new());
        Self { name: name.to_owned(), words, scenario: scenario.to_one_file(), budgets }
    }

    /// What the build of `variant`, or else the baseline, is called at the point with these `settings`.
    pub fn name_at(variant: Option<&str>, settings: &[String]) -> String {
        let parts: Vec<&str> =
            variant.into_iter().chain(settings.iter().map(String::as_str)).collect();
        if parts.is_empty() { "baseline".to_owned() } else { parts.join(",") }
    }

    /// Its own budgets and `newer`. A newer budget replaces an older one of the same key.
    pub fn budgets_with(&self, newer: &[Budget]) -> Vec<Budget> {
        let own = self.budgets.iter().filter_map(|text| text.parse::<Budget>().ok());
        own.filter(|old| newer.iter().all(|new| !new.has_key_of(old)))
            .chain(newer.iter().cloned())
            .collect()
    }

    pub(super) fn scenario(&self, seed: u64) -> Result<Scenario, InputError> {
        let mut scenario = Scenario::parse(&self.name, &self.scenario)?;
        scenario.seed = seed;
        Ok(scenario)
    }

    /// The command that runs it alone on `seed`, for a shell.
    pub(super) fn command(&self, program_name: &str, seed: u64) -> String {
        let words = self.words.iter().map(|word| shell_word(word) + " ").collect::<String>();
        format!("{} run {words}--seed {seed}", shell_word(program_name))
    }
}

impl SweepPlan {
    pub fn new(
        baseline: &Scenario,
        seeds: Range<u64>,
        shard: Shard,
        builds: Vec<Build>,
        program: String,
    ) -> Result<Self, Error> {
        let plan = Self {
            format_version: FORMAT_VERSION,
            model_version: MODEL_VERSION,
            scene: baseline.name.clone(),
            biome: baseline.biome_name(),
            seconds: baseline.seconds.into(),
            clock: baseline.clock.name().to_owned(),
            runtime: baseline.runtime.name().to_owned(),
            seeds,
            shard,
            program,
            vary: Grid::default(),
            until: None,
            builds,
        };
        plan.check().map_err(|cause| Error::input("--seeds", cause))?;
        Ok(plan)
    }

    pub fn check(&self) -> Result<(), String> {
        Self::check_size(&self.seeds, self.builds.len())?;
        self.vary.check()?;
        if !self.builds.len().is_multiple_of(self.vary.points()) {
            return Err("its builds do not fill its grid".to_owned());
        }
        Ok(())
    }

    pub fn check_size(seeds: &Range<u64>, builds: usize) -> Result<(), String> {
        match seeds.end.saturating_sub(seeds.start).saturating_mul(builds as u64) {
            1..=MOST_RUNS => Ok(()),
            runs => Err(format!("that is {runs} runs, and a sweep holds from 1 to {MOST_RUNS}")),
        }
    }

    /// Whether the two sweeps' frames were priced by different models.
    pub fn has_other_prices_than(&self, other: &Self) -> bool {
        self.model_version != other.model_version && self.clock == Clock::Model.name()
    }

    /// The baseline and its variants.
    pub(super) fn builds_at_each_point(&self) -> usize {
        self.builds.len() / self.vary.points()
    }

    /// The point of the grid that `build` is at.
    pub fn point_of(&self, build: usize) -> usize {
        build / self.builds_at_each_point()
    }

    /// The name of `build` without its point: `baseline`, or what `--try` was given.
    pub fn variant_of(&self, build: usize) -> &str {
        let (name, point) = (&self.builds[build].name, self.vary.settings(self.point_of(build)));
        match name.strip_suffix(&point.join(",")) {
            Some("") => "baseline",
            Some(variant) if !point.is_empty() => variant.strip_suffix(',').unwrap_or(variant),
            _ => name,
        }
    }

    /// This shard's runs. Each seed's builds are together and in another order than the last's, so
    /// that a machine which drifts does so for all builds alike.
    pub fn runs(&self) -> impl Iterator<Item = RunId> {
        let count = self.builds.len();
        self.shard.pick(self.seeds.clone()).enumerate().flat_map(move |(round, seed)| {
            (0..count).map(move |it| RunId { build: (it + round) % count, seed })
        })
    }

    /// Refuses to resume `earlier` unless it is the same sweep, shard and executable.
    pub fn check_resumes(&self, earlier: &Self) -> Result<(), String> {
        if let Some(cause) = self.why_different(earlier) {
            Err(cause)
        } else if self.shard != earlier.shard {
            Err(format!("it is shard {}, not {}", earlier.shard, self.shard))
        } else if self.program != earlier.program {
            Err("another executable ran it".to_owned())
        } else {
            Ok(())
        }
    }

    /// Why the two plans' runs cannot be paired by seed, if they cannot.
    pub(super) fn why_unpaired(&self, other: &Self) -> Option<String> {
        let settings = |plan: &Self| {
            [
                ("scene", plan.scene.clone()),
                ("biome", plan.biome.clone()),
                ("seed range", format!("{:?}", plan.seeds)),
                ("length", format!("{} s", plan.seconds)),
                ("clock", plan.clock.clone()),
                ("runtime", plan.runtime.clone()),
            ]
        };
        let mut pairs = settings(self).into_iter().zip(settings(other));
        let ((name, ours), (_, theirs)) = pairs.find(|(ours, theirs)| ours != theirs)?;
        Some(format!("its {name} is {theirs}, not {ours}"))
    }

    /// How the two plans differ, apart from their shards, if they do.
    pub(super) fn why_different(&self, other: &Self) -> Option<String> {
        let names = |plan: &Self| plan.builds.iter().map(|it| it.name.clone()).collect::<Vec<_>>();
        if let Some(cause) = self.why_unpaired(other) {
            return Some(cause);
        } else if self.model_version != other.model_version {
            return Some(format!(
                "its model is {}, not {}",
                other.model_version, self.model_version
            ));
        } else if names(self) != names(other) {
            return Some(format!("its builds are {:?}, not {:?}", names(other), names(self)));
        }
        let mut builds = self.builds.iter().zip(&other.builds);
        let (ours, theirs) = builds.find(|(ours, theirs)| ours.scenario != theirs.scenario)?;
        let lines = ours.scenario.lines().zip(theirs.scenario.lines());
        let (line, their_line) = lines.into_iter().find(|(a, b)| a != b).unwrap_or_default();
        let [line, their_line] = [line, their_line].map(|it| it.trim().trim_end_matches(','));
        Some(format!("its scenario for {} has `{their_line:.60}`, not `{line:.60}`", ours.name))
    }
}
