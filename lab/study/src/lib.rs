//! Scenarios in, figures out: one run and its summary, and the studies that take many runs.
//!
//! This crate opens no file and starts no process. A study that needs many runs is handed a
//! [`Runner`]: worker processes in the `framelab` command, or else [`InProcess`].
//!
//! ```
//! use framelab_scenarios::Scenario;
//! use framelab_study::Run;
//!
//! let mut run = Run::start(Scenario::parse("mine", "(seconds: 1, pace: 50, console: native)")?)?;
//! while !run.is_over() {
//!     run.next_frame();
//! }
//! assert_eq!(run.summary().frames, 50);
//! # Ok::<(), framelab_study::Error>(())
//! ```

#![expect(missing_docs, reason = "only framelab uses it, and the manual defines its JSON keys")]

mod answer;
pub mod budgets;
mod compare;
mod error;
mod figures;
mod guess;
mod machine;
mod playing;
mod reproduce;
mod run;
mod run_diff;
mod runner;
pub mod statistics;
mod steps;
mod sweep;
mod verdict;
pub mod words;

pub use answer::{Answer, Stutters};
pub use compare::{
    BehaviourTrace, CompareOptions, Comparison, Difference, Factorial, Factors, FailedVariant,
    Hinge, LikelyChange, PricedRun, Ranking, Swap, Variant, VariantResult, compare,
    default_variants, folder_name,
};
pub use error::Error;
pub use figures::Figures;
pub use guess::{BreakEven, Guess, break_even};
pub use machine::{
    MachineCheck, MachineCosts, MachineProfile, PAUSE_TOLERANCE, check_machine, measure_machine,
};
pub use playing::Playing;
pub use reproduce::{ReproducedFigure, Reproduction, SHOWN_ROW, reproduce};
pub use run::{
    Advice, Bar, Dotnet, FORMAT_VERSION, FRAMES_FILE, Finding, Frame, FrameDetail, FrameHistory,
    FrameRow, Run, SLOWEST_OPENED, Slice, Summary, as_it_was_played, check_rust_mods,
};
pub use run_diff::{RunDiff, differing_settings};
pub use runner::{Finished, InProcess, Job, JobError, Runner};
pub use steps::{StepDifference, StepRow, steps_by_replay};
pub use sweep::{
    Axis, Build, BuildResult, Condition, Gate, Grid, LikelyRange, RunId, RunResult, SearchRange,
    Shard, Spread, Sweep, SweepPlan, SweepReport, Threshold, WorstSeed,
};
pub use verdict::{
    FigureChange, Interval, Judgement, Metric, Misses, Rules, Sample, Side, Verdict,
};
