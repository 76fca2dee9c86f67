//! The summary of a run, which is `--json` and `summary.json`. docs/commands.md defines each key.
//!
//! A key that a saved summary lacks reads as its default, so that older ones always open.

use std::collections::BTreeMap;

use framelab_scenarios::Choice;
use framelab_sim::Clock;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Advice, FrameRow};
use crate::statistics::{Distribution, ratio};

pub(crate) const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Summary {
    pub(crate) format_version: u32,
    pub(crate) scene: String,
    pub(crate) seed: u64,
    pub(crate) biome: String,
    pub(crate) jitter_seed: u64,
    pub(crate) plan_hash: String,
    pub(crate) enemies: bool,
    pub(crate) hero: String,
    pub(crate) fix: String,
    pub(crate) fix_at_end: String,
    pub(crate) what_if: Vec<String>,
    #[serde(rename = "mod")]
    pub(crate) own_mods: Vec<String>,
    pub(crate) bindings: String,
    pub(crate) lua_gc: String,
    pub(crate) script_threads: usize,
    pub(crate) paint_threads: usize,
    pub(crate) keys: String,
    pub(crate) loader: String,
    pub(crate) loader_is_estimate: bool,
    pub(crate) profile: String,
    pub(crate) clock: String,
    pub(crate) pace: String,
    pub(crate) console: String,
    pub(crate) rom: Option<String>,
    pub(crate) rom_map: Option<String>,

    pub(crate) partial: bool,
    pub(crate) frames: u64,
    pub(crate) seconds: f64,
    pub(crate) fps: f64,
    pub(crate) frame_ms: Distribution,
    pub(crate) low_1pct_fps: f64,
    pub(crate) over_20ms: u64,
    pub(crate) over_33ms: u64,
    pub(crate) over_20ms_with_a_collection: u64,
    pub(crate) over_20ms_by_cause: IndexMap<String, u64>,
    pub(crate) work_ms: Distribution,
    pub(crate) phase_ms: IndexMap<String, f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) vsync: Option<Vsync>,
    pub(crate) fixed_steps: u64,
    pub(crate) guest_steps: u64,
    pub(crate) state_hash: String,
    pub(crate) game: Game,

    pub(crate) crossings_per_frame: f64,
    pub(crate) empty_crossings_per_frame: f64,
    pub(crate) declared_crossings_per_frame: f64,
    pub(crate) garbage_kb_per_frame: f64,
    pub(crate) host_garbage_kb_per_frame: f64,
    pub(crate) collections: u64,
    pub(crate) collections_per_min: f64,
    pub(crate) pause_ms_median: f64,
    pub(crate) gen1_share: f64,
    pub(crate) promoted_mb_median: f64,
    pub(crate) host_collections: u64,
    pub(crate) modelled_pause_ms_per_frame: f64,

    pub(crate) hooks: IndexMap<String, HookLine>,
    pub(crate) mods: IndexMap<String, ModLine>,
    pub(crate) meters: IndexMap<String, MeterLine>,
    pub(crate) slowest_frames: Vec<FrameRow>,
    pub(crate) advice: Vec<Advice>,
    pub(crate) warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) failure: Option<String>,
}

/// What happened in the game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Game {
    pub(crate) exits_reached_s: Vec<f64>,
    pub(crate) loading_frames: u64,
    pub(crate) loads: Vec<LoadLine>,
    /// Of the level in which the run ended.
    pub(crate) generator_restarts: Vec<String>,
    pub(crate) cells_travelled: u32,
    pub(crate) cells_waded: u32,
    pub(crate) hits: u32,
    pub(crate) kills: u32,
    pub(crate) deaths: u32,
    pub(crate) gold: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Vsync {
    pub(crate) hz: f64,
    pub(crate) headroom_ms: Headroom,
    pub(crate) missed_refreshes: u64,
    pub(crate) late_frames: u64,
    pub(crate) late_frames_with_a_collection: u64,
}

/// One change of level.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct LoadLine {
    pub(crate) biome: String,
    pub(crate) seed: u64,
    pub(crate) at_s: f64,
    pub(crate) total_ms: f64,
    pub(crate) frames: u64,
    pub(crate) checkpoint_ms: IndexMap<String, f64>,
    pub(crate) modelled_forced_pause_ms: f64,
    pub(crate) restarts: Vec<String>,
}

/// A refresh period less the work, in the mean frame, the 99th percentile one and the slowest.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Headroom {
    pub(crate) mean: f64,
    pub(crate) p1: f64,
    pub(crate) min: f64,
}

/// Always from the profile's prices, before jitter and without pauses.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Cost {
    pub(crate) modelled_ms_per_frame: f64,
    pub(crate) garbage_kb_per_frame: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct HookLine {
    pub(crate) calls_per_frame: f64,
    pub(crate) crossings_per_frame: f64,
    pub(crate) empty_crossings_per_frame: f64,
    pub(crate) handled_frame_share: f64,
    pub(crate) declared: bool,
    pub(crate) declared_calls_per_frame: f64,
    #[serde(flatten)]
    pub(crate) cost: Cost,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ModLine {
    pub(crate) crossings_per_frame: f64,
    pub(crate) lua_bytes_per_frame: f64,
    pub(crate) declared: bool,
    #[serde(flatten)]
    pub(crate) cost: Cost,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) lua: Option<LuaHeap>,
}

/// A Lua mod's own heap. The estimate and the share are the pacer's, so Lua's own pacing has none.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct LuaHeap {
    /// As the run ended.
    pub(crate) heap_kb: f64,
    pub(crate) max_heap_kb: f64,
    pub(crate) live_estimate_kb: Option<f64>,
    /// A mean over the frames.
    pub(crate) garbage_share: Option<f64>,
    pub(crate) slice_steps_per_frame: f64,
    pub(crate) modelled_gc_ms_per_frame: f64,
    pub(crate) modelled_gc_ms_max: f64,
    /// A hash of each file that it ran.
    pub(crate) files: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct MeterLine {
    pub(crate) count_per_frame: f64,
    #[serde(flatten)]
    pub(crate) cost: Cost,
}

impl Summary {
    pub(crate) fn per_minute(&self, count: u64) -> f64 {
        ratio(count as f64, self.seconds / 60.0)
    }

    pub(crate) fn is_measured(&self) -> bool {
        self.clock == Clock::Wall.name()
    }

    /// Where its frame times come from.
    pub(crate) fn origin(&self) -> &'static str {
        crate::words::origin(&self.clock)
    }
}
