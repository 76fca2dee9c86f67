//! The summary of a run, which is `--json` and `summary.json`. docs/commands.md defines each key.
//!
//! A key that a saved summary lacks reads as its default, so that older ones always open.

use std::collections::BTreeMap;

use framelab_scenarios::{Assignment, Choice, Runtime};
use framelab_sim::Clock;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::cause::OF_THE_GAME;
use super::{Advice, Dotnet, FrameRow};
use crate::statistics::{Distribution, SortedTimes, ratio};
use crate::{Answer, BreakEven, Guess};

pub const FORMAT_VERSION: u32 = 1;
const FULL_SPEED_FROM: f64 = 0.98;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Summary {
    pub format_version: u32,
    #[serde(default = "first_model")]
    pub model_version: u32,
    pub answer: Answer,
    pub scene: String,
    pub seed: u64,
    pub biome: String,
    pub jitter_seed: u64,
    pub plan_hash: String,
    pub enemies: bool,
    pub hero: String,
    pub fix: String,
    pub fix_at_end: String,
    pub what_if: Vec<String>,
    #[serde(rename = "mod")]
    pub own_mods: Vec<String>,
    pub bindings: String,
    pub lua_gc: String,
    pub script_threads: usize,
    pub paint_threads: usize,
    pub keys: String,
    pub loader: String,
    pub loader_is_estimate: bool,
    pub profile: String,
    pub clock: String,
    #[serde(default = "model_runtime")]
    pub runtime: String,
    /// Whether the managed heap's pauses are `modelled` or `measured`.
    pub pauses: String,
    pub pace: String,
    pub console: String,
    pub rom: Option<String>,
    pub rom_map: Option<String>,
    /// The value of each parameter that was set, by its path: a number, or else a word.
    pub set: IndexMap<String, serde_json::Value>,

    pub partial: bool,
    pub frames: u64,
    pub seconds: f64,
    pub fps: f64,
    pub frame_ms: Distribution,
    pub low_1pct_fps: f64,
    pub over_20ms: u64,
    pub over_33ms: u64,
    pub over_20ms_with_a_collection: u64,
    pub over_20ms_by_cause: IndexMap<String, u64>,
    pub work_ms: Distribution,
    pub phase_ms: IndexMap<String, f64>,
    /// Empty unless a thread works beside the game's.
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub threads: IndexMap<String, ThreadLine>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub vsync: Option<Vsync>,
    pub fixed_steps: u64,
    pub guest_steps: u64,
    /// `None` in what release 1 saved.
    pub game_speed: Option<f64>,
    pub latency_ms: Latency,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spiral: Option<Spiral>,
    pub state_hash: String,
    pub game: Game,

    pub crossings_per_frame: f64,
    pub empty_crossings_per_frame: f64,
    pub declared_crossings_per_frame: f64,
    pub garbage_kb_per_frame: f64,
    pub host_garbage_kb_per_frame: f64,
    pub collections: u64,
    pub collections_per_min: f64,
    pub pause_ms_median: f64,
    pub pause_ms_quartiles: [f64; 2],
    /// The finalizable objects that a collection finds.
    pub finalizers_median: u64,
    pub gen1_share: f64,
    pub promoted_mb_median: f64,
    pub host_collections: u64,
    pub modelled_pause_ms_per_frame: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dotnet: Option<Dotnet>,

    pub hooks: IndexMap<String, HookLine>,
    pub mods: IndexMap<String, ModLine>,
    pub meters: IndexMap<String, MeterLine>,
    pub slowest_frames: Vec<FrameRow>,
    pub advice: Vec<Advice>,
    /// The costs that `advice` leaves out.
    pub other_costs: Vec<Advice>,
    /// The ranges of its tables that move the frame most.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub guesses: Vec<Guess>,
    /// It takes further runs, so only `run` and `compare` find it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub break_even: Option<BreakEven>,
    pub warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
    /// The first error that turned a mod off, in a run that went on without it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turned_off: Option<String>,
}

/// What happened in the game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Game {
    pub exits_reached_s: Vec<f64>,
    pub loading_frames: u64,
    pub loads: Vec<LoadLine>,
    /// Why the generator started again, for the level in which the run ended.
    pub generator_restarts: Vec<String>,
    pub cells_travelled: u32,
    pub cells_waded: u32,
    pub hits: u32,
    pub kills: u32,
    pub deaths: u32,
    pub gold: u32,
    /// The host hero's highest jump, or 0 if he made none.
    pub jump_height_px: f64,
}

/// The time from a key to its picture, over every moment at which the key could go down.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Latency {
    pub mean: f64,
    pub max: f64,
}

/// How a run ended whose steps, with no cap on them, take longer than they simulate.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Spiral {
    /// The mean time of a step, since steps last kept up.
    pub step_ms: f64,
    pub step_simulates_ms: f64,
    pub last_frame_ms: f64,
    pub last_frame_steps: u64,
    /// Whether the frames grew so long that the run was stopped.
    pub ended_the_run: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Vsync {
    pub hz: f64,
    pub headroom_ms: Headroom,
    pub missed_refreshes: u64,
    pub late_frames: u64,
    pub late_frames_with_a_collection: u64,
    pub late_frames_by_cause: IndexMap<String, u64>,
}

/// One thread's work, and the time that the game's thread has waited for it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ThreadLine {
    pub busy_ms_per_frame: f64,
    /// Its busy time over the run's.
    pub busy_share: f64,
    pub waited_for_ms_per_frame: f64,
    pub waits: u64,
}

/// One change of level.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LoadLine {
    pub biome: String,
    pub seed: u64,
    pub at_s: f64,
    pub total_ms: f64,
    pub frames: u64,
    pub checkpoint_ms: IndexMap<String, f64>,
    pub modelled_forced_pause_ms: f64,
    pub restarts: Vec<String>,
}

/// A refresh period less the work, in the mean frame, the 99th percentile one and the slowest.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Headroom {
    pub mean: f64,
    pub p1: f64,
    pub min: f64,
}

/// A cost in each frame, before jitter and without pauses. Only real .NET measures any of it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Cost {
    pub modelled_ms_per_frame: f64,
    #[serde(skip_serializing_if = "is_zero")]
    pub measured_ms_per_frame: f64,
    pub garbage_kb_per_frame: f64,
}

impl Cost {
    /// Its modelled and its measured time together.
    pub fn ms_per_frame(&self) -> f64 {
        self.modelled_ms_per_frame + self.measured_ms_per_frame
    }
}

pub(super) fn is_zero(figure: &f64) -> bool {
    *figure == 0.0
}

/// Release 1 saved no model version.
pub(crate) fn first_model() -> u32 {
    1
}

pub(crate) fn model_runtime() -> String {
    Runtime::Model.name().to_owned()
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HookLine {
    pub calls_per_frame: f64,
    pub crossings_per_frame: f64,
    pub empty_crossings_per_frame: f64,
    pub handled_frame_share: f64,
    pub declared: bool,
    pub declared_calls_per_frame: f64,
    #[serde(flatten)]
    pub cost: Cost,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct ModLine {
    pub crossings_per_frame: f64,
    pub lua_bytes_per_frame: f64,
    pub modelled_ms_with_pauses_per_frame: f64,
    #[serde(skip_serializing_if = "is_zero")]
    pub measured_ms_with_pauses_per_frame: f64,
    pub declared: bool,
    #[serde(flatten)]
    pub cost: Cost,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lua: Option<LuaHeap>,
}

/// A Lua mod's own heap. The estimate and the share are the pacer's, so Lua's own pacing has none.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LuaHeap {
    /// The heap's size when the run ended.
    pub heap_kb: f64,
    pub max_heap_kb: f64,
    pub live_estimate_kb: Option<f64>,
    /// The share of the heap that is garbage, as a mean over the frames.
    pub garbage_share: Option<f64>,
    pub slice_steps_per_frame: f64,
    pub modelled_gc_ms_per_frame: f64,
    pub modelled_gc_ms_max: f64,
    /// A hash of each file that the mod ran.
    pub files: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct MeterLine {
    pub count_per_frame: f64,
    #[serde(flatten)]
    pub cost: Cost,
}

/// A setting's value in JSON: a number, or else its word.
pub(crate) fn json_value(assignment: &Assignment) -> serde_json::Value {
    match assignment.number() {
        Some(number) if number.fract() == 0.0 => (number as u64).into(),
        Some(number) => number.into(),
        None => assignment.word.clone().into(),
    }
}

impl Summary {
    /// Each parameter that was set, as `--set` takes it.
    pub fn assignments(&self) -> impl Iterator<Item = String> {
        self.set.iter().map(|(path, value)| {
            let text =
                format!("{path}={}", value.as_str().map_or(value.to_string(), str::to_owned));
            text.parse::<Assignment>().map_or(text, |it| it.to_string())
        })
    }

    pub fn set_break_even(&mut self, break_even: Option<BreakEven>) {
        self.break_even = break_even;
        self.answer.guess = self.guess_sentence();
    }

    pub(crate) fn guess_sentence(&self) -> String {
        let plain = || self.guesses.first().map(Guess::sentence);
        self.break_even.as_ref().map(BreakEven::sentence).or_else(plain).unwrap_or_default()
    }

    pub(crate) fn per_minute(&self, count: u64) -> f64 {
        ratio(count as f64, self.seconds / 60.0)
    }

    /// The error of a mod or a console, whether or not it ended the run. Such a run is never judged.
    pub fn error(&self) -> Option<&str> {
        self.failure.as_deref().or(self.turned_off.as_deref())
    }

    /// The mean work of the worst frames. Release 1 did not save it, and it is 0 if the slowest frames
    /// that release 1 did save are too few.
    pub fn worst_work_ms(&self) -> f64 {
        let count = SortedTimes::worst_count(self.frames as usize);
        let listed = self.slowest_frames.get(..count).filter(|_| self.work_ms.worst == 0.0);
        let mean = |rows: &[FrameRow]| ratio(rows.iter().map(|it| it.work_ms).sum(), count as f64);
        listed.map_or(self.work_ms.worst, mean)
    }

    /// Whether the game's own events set off half or more of the worst frames, as far as they are listed.
    pub(crate) fn worst_is_the_games(&self) -> bool {
        let worst = self.slowest_frames.iter().take(SortedTimes::worst_count(self.frames as usize));
        let of_game = worst.clone().filter(|it| OF_THE_GAME.contains(&it.cause.as_str()));
        2 * of_game.count() >= worst.count().max(1)
    }

    /// The frames that a player would feel, in all and by cause. Under vsync they are those that missed
    /// a refresh, and otherwise those over 20 ms.
    pub fn stutters(&self) -> (u64, &IndexMap<String, u64>) {
        match &self.vsync {
            Some(vsync) => (vsync.late_frames, &vsync.late_frames_by_cause),
            None => (self.over_20ms, &self.over_20ms_by_cause),
        }
    }

    /// `None` if no key could have been seen, or if release 1 saved the run.
    pub fn mean_latency_ms(&self) -> Option<f64> {
        Some(self.latency_ms.mean).filter(|&it| it > 0.0)
    }

    /// `None` unless the host's hero jumped.
    pub fn jump_height_px(&self) -> Option<f64> {
        Some(self.game.jump_height_px).filter(|&it| it > 0.0)
    }

    /// Whether the game falls behind real time by enough to be noticed.
    pub fn is_slowed(&self) -> bool {
        self.game_speed.is_some_and(|speed| speed < FULL_SPEED_FROM)
    }

    /// Whether whole frames are measured, on the wall clock.
    pub fn is_measured(&self) -> bool {
        self.clock == Clock::Wall.name()
    }

    pub fn has_real_runtime(&self) -> bool {
        self.runtime == Runtime::Dotnet.name()
    }

    /// Whether any of a frame's time is measured, so that no two runs have the same times.
    pub fn measures_time(&self) -> bool {
        self.is_measured() || self.has_real_runtime()
    }

    /// Where its frames' times come from: "modelled", "partly measured" or "measured".
    pub fn origin(&self) -> &'static str {
        crate::words::origin(self.is_measured(), self.has_real_runtime())
    }

    /// Where the times of its hooks and mods come from. The wall clock times only whole phases.
    pub fn cost_origin(&self) -> &'static str {
        crate::words::origin(false, self.has_real_runtime())
    }

    /// Where the pauses of its managed heap come from.
    pub fn pause_origin(&self) -> &'static str {
        crate::words::pause_origin(self.has_real_runtime())
    }
}
