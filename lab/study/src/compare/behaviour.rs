//! Whether two builds do the same, asked at equal pace.
//!
//! A cheaper build runs more frames, so its steps interleave differently and its game drifts
//! apart for no fault of its own. Given the same `dt`s, only a real change shows.

use framelab_render_soft::Image;
use framelab_scenarios::{Runtime, Scenario};
use framelab_sim::{Clock, Pace, Rate, StateHash};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::error::Error;
use crate::run::Run;
use crate::steps::{describe_states, play_to_step};
use crate::{Finished, Job, JobError, Runner};

/// Near the published frame rate, and no multiple of either step rate.
const EQUAL_PACE: Pace = Pace::Fixed(Rate::from_millihertz(100_000));
/// A prime, so that the samples do not keep step with a plan.
const FRAMES_PER_PICTURE: u64 = 23;
/// By this frame the guest hero has made his first step, and is drawn.
const FIRST_PICTURE: u64 = 4;

/// The first thing that two builds do differently.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    /// `state` or `picture`.
    kind: &'static str,
    frame: u64,
    seconds: f64,
    /// Counted from 1, over fixed steps and guest steps together.
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<u64>,
    pub description: String,
    /// That moment in the baseline, and in the variant.
    #[serde(skip)]
    pub pictures: [Image; 2],
}

/// What one run does: the hash of every step, and of a sample of its pictures.
#[derive(Default, Serialize, Deserialize)]
pub struct BehaviourTrace {
    steps: Vec<u64>,
    pictures: Vec<u64>,
}

impl BehaviourTrace {
    /// Call it before the run's first frame.
    pub fn begin(run: &mut Run) -> Self {
        run.world_mut().resource_mut::<StateHash>().keep_history();
        Self::default()
    }

    /// Adds the frame that `run` has just played.
    pub fn add_frame(&mut self, run: &mut Run) {
        self.steps.extend(&run.world().resource::<StateHash>().history()[self.steps.len()..]);
        if run.ledger().last_frame().index % FRAMES_PER_PICTURE == FIRST_PICTURE {
            self.pictures.push(xxh3_64(bytemuck::cast_slice(run.picture().pixels())));
        }
    }
}

/// What one build does at a fixed pace.
pub(super) struct Behaviour {
    scenario: Scenario,
    trace: BehaviourTrace,
}

impl Behaviour {
    /// Plays each of the named `builds` for as long as `baseline` runs. One that fails gives its error.
    pub(super) fn of_each(
        builds: &[(&str, &Scenario)],
        baseline: &Scenario,
        runner: &impl Runner,
    ) -> Result<Vec<Result<Self, String>>, Error> {
        let job = |index: usize| Job {
            traces_behaviour: true,
            ..Job::new(builds[index].0, at_equal_pace(builds[index].1, baseline))
        };
        let mut results = std::collections::BTreeMap::new();
        runner.show_progress("behaviour", 0, builds.len());
        runner.run_each(builds.len(), &job, &mut |index, result| {
            let behaviour = match result.and_then(Finished::unless_a_mod_failed) {
                Ok(it) => Ok(Self { scenario: job(index).scenario, trace: it.behaviour }),
                Err(JobError::Failed(cause)) => Err(cause),
                Err(refused) => return Err(refused.of_run(builds[index].0)),
            };
            results.insert(index, behaviour);
            runner.show_progress("behaviour", results.len(), builds.len());
            Ok(())
        })?;
        Ok(results.into_values().collect())
    }

    /// A difference of state comes before one of picture, which it would explain.
    pub(super) fn difference_from(&self, other: &Self) -> Result<Option<Difference>, Error> {
        if let Some(step) = first_mismatch(&self.trace.steps, &other.trace.steps) {
            let [ours, theirs] = [self, other].map(|it| play_to_step(&it.scenario, step as u64));
            let (runs, step) = ([ours?, theirs?], step as u64 + 1);
            let what = format!("step {step}: {}", describe_states(runs.each_ref(), "the baseline"));
            return Ok(Some(Difference::at(runs, "state", Some(step), |_| what)));
        }
        let Some(sample) = first_mismatch(&self.trace.pictures, &other.trace.pictures) else {
            return Ok(None);
        };
        let frame = sample as u64 * FRAMES_PER_PICTURE + FIRST_PICTURE;
        let runs = [self.replay_to_frame(frame)?, other.replay_to_frame(frame)?];
        Ok(Some(Difference::at(runs, "picture", None, describe_pictures)))
    }

    fn replay_to_frame(&self, frame: u64) -> Result<Run, Error> {
        let mut run = Run::start(self.scenario.clone())?;
        (0..=frame).for_each(|_| _ = run.next_frame());
        Ok(run)
    }
}

impl Difference {
    /// In the last frame of `runs`, which are the baseline's and the variant's.
    fn at(
        mut runs: [Run; 2],
        kind: &'static str,
        step: Option<u64>,
        describe: impl FnOnce(&[Image; 2]) -> String,
    ) -> Self {
        let pictures = runs.each_mut().map(|run| run.picture().clone());
        let last = runs[0].ledger().last_frame();
        let (frame, seconds) = (last.index, last.start.seconds());
        let description = format!("at {seconds:.2} s, in frame {frame}, {}", describe(&pictures));
        Self { kind, frame, seconds, step, description, pictures }
    }
}

fn at_equal_pace(build: &Scenario, baseline: &Scenario) -> Scenario {
    let mut scenario = build.clone();
    let keeps_pace = baseline.is_recording() || matches!(baseline.pace, Pace::Fixed(_));
    scenario.pace = if keeps_pace { baseline.pace } else { EQUAL_PACE };
    (scenario.clock, scenario.seconds) = (Clock::Model, baseline.seconds);
    if !scenario.has_csharp() {
        scenario.runtime = Runtime::Model;
    }
    scenario.skip_needless_emulator();
    scenario
}

fn first_mismatch<T: PartialEq>(a: &[T], b: &[T]) -> Option<usize> {
    (0..a.len().max(b.len())).find(|&index| a.get(index) != b.get(index))
}

fn describe_pictures([before, after]: &[Image; 2]) -> String {
    let places = (0..before.height()).flat_map(|y| (0..before.width()).map(move |x| (x, y)));
    let changed: Vec<(i32, i32)> =
        places.filter(|&(x, y)| before.get(x, y) != after.get(x, y)).collect();
    let span = |axis: fn(&(i32, i32)) -> i32| {
        let along = changed.iter().map(axis);
        format!("{}-{}", along.clone().min().unwrap_or_default(), along.max().unwrap_or_default())
    };
    format!(
        "the picture, of which one in {FRAMES_PER_PICTURE} is compared, differs in {} pixels, within x {} and y {}",
        changed.len(),
        span(|it| it.0),
        span(|it| it.1)
    )
}
