//! The summary of a run, which is `--json` and `summary.json`. docs/commands.md defines each key.

use indexmap::IndexMap;
use serde::Serialize;

use super::FrameRow;
use crate::statistics::Distribution;

pub(super) const FORMAT_VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Summary {
    pub(crate) format_version: u32,
    pub(crate) scene: String,
    pub(crate) seed: u64,
    pub(crate) biome: String,
    pub(crate) hero: &'static str,
    pub(crate) keys: &'static str,
    pub(crate) loader: String,
    pub(crate) loader_is_estimate: bool,
    pub(crate) profile: String,
    pub(crate) clock: &'static str,
    pub(crate) pace: String,
    pub(crate) console: &'static str,

    pub(crate) frames: u64,
    pub(crate) seconds: f64,
    pub(crate) fps: f64,
    pub(crate) frame_ms: Distribution,
    pub(crate) low_1pct_fps: f64,
    pub(crate) over_20ms: u64,
    pub(crate) over_33ms: u64,
    pub(crate) work_ms: Distribution,
    pub(crate) phase_ms: IndexMap<&'static str, f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) vsync: Option<Vsync>,
    pub(crate) fixed_steps: u64,
    pub(crate) guest_steps: u64,
    pub(crate) state_hash: String,
    pub(crate) game: Game,

    pub(crate) crossings_per_frame: f64,
    pub(crate) empty_crossings_per_frame: f64,
    pub(crate) garbage_kb_per_frame: f64,
    pub(crate) host_garbage_kb_per_frame: f64,
    pub(crate) collections: u64,
    pub(crate) collections_per_min: f64,
    pub(crate) pause_ms_median: f64,
    pub(crate) gen1_share: f64,
    pub(crate) promoted_mb_median: f64,
    pub(crate) host_collections: u64,
    pub(crate) modelled_pause_ms_per_frame: f64,

    pub(crate) hooks: IndexMap<&'static str, HookLine>,
    pub(crate) mods: IndexMap<String, ModLine>,
    pub(crate) meters: IndexMap<&'static str, MeterLine>,
    pub(crate) slowest_frames: Vec<FrameRow>,
    pub(crate) warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) failure: Option<String>,
}

/// What happened in the game.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Game {
    pub(crate) exits_reached_s: Vec<f64>,
    pub(crate) loading_frames: u64,
    pub(crate) kills: u32,
    pub(crate) deaths: u32,
    pub(crate) gold: u32,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Vsync {
    pub(crate) hz: f64,
    pub(crate) headroom_ms: Headroom,
    pub(crate) missed_refreshes: u64,
    pub(crate) late_frames: u64,
    pub(crate) late_frames_with_a_collection: u64,
}

/// A refresh period less the work, in the mean frame, the 99th percentile one and the slowest.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Headroom {
    pub(crate) mean: f64,
    pub(crate) p1: f64,
    pub(crate) min: f64,
}

/// Always from the profile's prices, before jitter and without pauses.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Cost {
    pub(crate) modelled_ms_per_frame: f64,
    pub(crate) garbage_kb_per_frame: f64,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct HookLine {
    pub(crate) calls_per_frame: f64,
    pub(crate) crossings_per_frame: f64,
    pub(crate) empty_crossings_per_frame: f64,
    #[serde(flatten)]
    pub(crate) cost: Cost,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ModLine {
    pub(crate) crossings_per_frame: f64,
    pub(crate) lua_bytes_per_frame: f64,
    #[serde(flatten)]
    pub(crate) cost: Cost,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct MeterLine {
    pub(crate) count_per_frame: f64,
    #[serde(flatten)]
    pub(crate) cost: Cost,
}
