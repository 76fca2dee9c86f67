//! The figures that a lesson can ask of a run.

use framelab_sim::Phase;
use framelab_study::statistics::ratio;
use serde::{Deserialize, Serialize};

use super::trial::{Sample, Trial};

/// Shares of frames are taken over these seconds: a whole number of periods at any rate, with the hero under way.
const STEADY: (f64, f64) = (1.0, 3.0);

/// Something that each frame has.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Quantity {
    Work,
    WorkWithoutPauses,
    Phase(String),
    Pause,
    Steps,
    Crossings,
    /// Of every function that could be hooked.
    Calls,
    LuaCollecting,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Measure {
    /// A key of the summary, with slashes to reach inner keys. It is 0 if the summary lacks it.
    Summary(String),
    /// The same, as a share in per cent.
    Percent(String),
    /// The same, in thousands.
    Kilo(String),
    /// The count of a meter over the whole run.
    Total(String),
    /// Over the frames between two times, in seconds.
    Mean(Quantity, f64, f64),
    Most(Quantity),
    /// In per cent: of a frame's work, of the frames with so many steps, or of those in which the hero moves.
    ShareOfPhase(String),
    FramesWithSteps(u64),
    BodyMoves,
    SpriteMoves,
    Entities,
    FirstGuestFrame,
    LoadingMs,
    LoadingFrames,
    /// A variable of the Lua mod, as the run ends.
    Lua(String),
    /// The first side's median frame over this one's.
    SpeedUp,
    /// What Amdahl's law gives for that, if all of the mod's time on the first side could be shared.
    Amdahl,
}

impl Quantity {
    pub(super) fn of(&self, Sample { frame, calls, .. }: &Sample) -> f64 {
        let record = &frame.record;
        match self {
            Self::Work => record.work.millis(),
            Self::WorkWithoutPauses => record.work.saturating_sub(record.pause).millis(),
            Self::Phase(name) => {
                let mut phases = Phase::ALL.iter().zip(record.phases);
                phases.find(|(it, _)| it.name() == name).map_or(0.0, |(_, time)| time.millis())
            }
            Self::Pause => record.pause.millis(),
            Self::Steps => frame.fixed_steps as f64,
            Self::Crossings => record.crossings as f64,
            Self::Calls => *calls as f64,
            Self::LuaCollecting => record.script_collecting.millis(),
        }
    }

    fn mean(&self, samples: &[Sample]) -> f64 {
        ratio(samples.iter().map(|it| self.of(it)).sum(), samples.len() as f64)
    }
}

impl Trial {
    pub(super) fn figure(&self, path: &str) -> f64 {
        self.summary
            .pointer(&format!("/{path}"))
            .and_then(serde_json::Value::as_f64)
            .unwrap_or_default()
    }
}

impl Measure {
    /// `first` is the first side's run, and `variables` are those that both have watched.
    pub(super) fn of(&self, trial: &Trial, first: &Trial, variables: &[&str]) -> f64 {
        let steady = trial.between(STEADY.0, STEADY.1);
        let percent = |count: usize, of: usize| 100.0 * ratio(count as f64, of as f64);
        let moves = |place: fn(&Sample) -> [f32; 2]| {
            let pairs = steady.windows(2);
            percent(pairs.clone().filter(|it| place(&it[0]) != place(&it[1])).count(), pairs.len())
        };
        match self {
            Self::Summary(path) => trial.figure(path),
            Self::Percent(path) => 100.0 * trial.figure(path),
            Self::Kilo(path) => trial.figure(path) / 1e3,
            Self::Total(meter) => {
                trial.figure(&format!("meters/{meter}/count_per_frame")) * trial.figure("frames")
            }
            Self::Mean(quantity, from, until) => quantity.mean(trial.between(*from, *until)),
            Self::Most(quantity) => {
                trial.samples.iter().map(|it| quantity.of(it)).fold(0.0, f64::max)
            }
            Self::ShareOfPhase(name) => {
                100.0
                    * ratio(Quantity::Phase(name.clone()).mean(steady), Quantity::Work.mean(steady))
            }
            Self::FramesWithSteps(steps) => percent(
                steady.iter().filter(|it| it.frame.fixed_steps == *steps).count(),
                steady.len(),
            ),
            Self::BodyMoves => moves(|it| it.body),
            Self::SpriteMoves => moves(|it| it.sprite),
            Self::Entities => trial.entities as f64,
            Self::FirstGuestFrame => trial
                .samples
                .iter()
                .find(|it| it.frame.guest_steps > 0)
                .map_or(0.0, |it| Quantity::Work.of(it)),
            Self::LoadingMs => (trial.load.ended - trial.load.began).millis(),
            Self::LoadingFrames => trial.load.frames as f64,
            Self::Lua(name) => {
                let value = variables.iter().position(|it| it == name).zip(trial.samples.last());
                value.map_or(0.0, |(index, last)| last.variables[index])
            }
            Self::SpeedUp => ratio(first.figure("work_ms/p50"), trial.figure("work_ms/p50")),
            Self::Amdahl => {
                let share = ratio(
                    first.figure("mods/lesson/modelled_ms_per_frame"),
                    first.figure("work_ms/mean"),
                );
                1.0 / (1.0 - share + share / trial.figure("script_threads"))
            }
        }
    }
}
