//! The figures by which builds are compared.

use serde::Serialize;

use crate::run::Summary;
use crate::statistics::ratio;

/// Each figure is a mean over some runs of one build.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Figures {
    pub mean_ms: f64,
    pub p99_ms: f64,
    pub crossings: f64,
    pub garbage_kb: f64,
    pub collections_per_min: f64,
    pub pause_ms: f64,
    pub over_20ms_per_min: f64,
}

impl Figures {
    /// Each figure's key, which is also its column in the published table, and its heading.
    pub const NAMES: [(&str, &str); 7] = [
        ("mean_ms", "mean ms"),
        ("p99_ms", "p99 ms"),
        ("crossings", "crossings"),
        ("garbage_kb", "garbage KB"),
        ("collections_per_min", "collections/min"),
        ("pause_ms", "pause ms"),
        ("over_20ms_per_min", "over 20 ms/min"),
    ];

    pub fn of<'a>(runs: impl IntoIterator<Item = &'a Summary>) -> Self {
        let runs: Vec<&Summary> = runs.into_iter().collect();
        let mean = |figure: fn(&Summary) -> f64| {
            ratio(runs.iter().copied().map(figure).sum(), runs.len() as f64)
        };
        Self {
            // The work, since under vsync a cheaper frame is on screen for just as long.
            mean_ms: mean(|run| run.work_ms.mean),
            p99_ms: mean(|run| run.work_ms.p99),
            crossings: mean(|run| run.crossings_per_frame),
            garbage_kb: mean(|run| run.garbage_kb_per_frame),
            collections_per_min: mean(|run| run.collections_per_min),
            pause_ms: mean(|run| run.pause_ms_median),
            over_20ms_per_min: mean(|run| run.per_minute(run.over_20ms)),
        }
    }

    /// In the order of [`Self::NAMES`].
    pub fn values(self) -> [f64; 7] {
        let Self { mean_ms, p99_ms, crossings, garbage_kb, collections_per_min, pause_ms, .. } =
            self;
        [
            mean_ms,
            p99_ms,
            crossings,
            garbage_kb,
            collections_per_min,
            pause_ms,
            self.over_20ms_per_min,
        ]
    }
}
