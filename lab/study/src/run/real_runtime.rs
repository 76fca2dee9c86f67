//! What real .NET has measured in a run.

use framelab_sim::{Collection, Ledger, MeterKind, Nanos, PADDING_METER, TOLL_METER};
use serde::{Deserialize, Serialize};

use crate::statistics::{median, ratio};

/// In a pause that had a processor for less of its time than this, something else was running.
const LEAST_QUIET_SHARE: f64 = 0.8;
/// A shorter wait is the collector's own, for the finalizer thread to stop.
const LEAST_DISTURBANCE_MS: f64 = 0.5;

/// All its times are measured, and none is in another.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Dotnet {
    pub toll_ms_per_frame: f64,
    pub mod_code_ms_per_frame: f64,
    pub jit_ms_per_frame: f64,
    pub pause_ms_per_frame: f64,
    /// These three are for each handler or bare detour that was crossed. The bytes include the padding.
    pub toll_us: f64,
    pub toll_bytes: f64,
    pub padding_bytes: f64,
    /// The median of the time for which a pause had a processor.
    pub pause_cpu_ms_median: f64,
}

impl Dotnet {
    pub(super) fn of(ledger: &Ledger, managed: &[&Collection]) -> Self {
        let per_frame = |kind| {
            let times = ledger.meters().filter(|it| it.kind == kind).map(|it| it.measured_time);
            ratio(times.sum::<Nanos>().millis(), ledger.frames() as f64)
        };
        let [toll, padding] =
            [TOLL_METER, PADDING_METER].map(|name| ledger.meters().find(|it| it.name == name));
        let per_toll =
            |all: Option<f64>| ratio(all.unwrap_or(0.0), toll.map_or(0.0, |it| it.count as f64));
        let [own_bytes, padding_bytes] =
            [toll, padding].map(|it| per_toll(it.map(|it| it.garbage.0 as f64)));
        let mut cpu_times = Vec::from_iter(managed.iter().filter_map(|it| it.cpu_time));
        Self {
            toll_ms_per_frame: per_frame(MeterKind::Loader),
            mod_code_ms_per_frame: per_frame(MeterKind::CSharp),
            jit_ms_per_frame: per_frame(MeterKind::Compiling),
            pause_ms_per_frame: per_frame(MeterKind::Pause),
            toll_us: per_toll(toll.map(|it| it.time.millis() * 1e3)),
            toll_bytes: own_bytes + padding_bytes,
            padding_bytes,
            pause_cpu_ms_median: median(&mut cpu_times).millis(),
        }
    }

    /// Whether other programs have stretched the median pause, which is `pause_ms`.
    pub(crate) fn was_disturbed(&self, pause_ms: f64) -> bool {
        self.pause_cpu_ms_median
            < (LEAST_QUIET_SHARE * pause_ms).min(pause_ms - LEAST_DISTURBANCE_MS)
    }

    pub(super) fn warning(&self, pause_ms: f64) -> Option<String> {
        // It holds no figure, so that the many runs of a study give it once.
        let warning =
            "the machine was busy, which stretched the measured pauses beyond their CPU time";
        self.was_disturbed(pause_ms).then(|| warning.to_owned())
    }
}
