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
    /// `None` if release 1 saved a run without it.
    pub worst_ms: Option<f64>,
    /// `None` unless under vsync.
    pub missed_per_min: Option<f64>,
    /// This and the next are `None` if release 1 saved the runs.
    pub game_speed: Option<f64>,
    pub latency_ms: Option<f64>,
    /// `None` unless the host's hero jumped.
    pub jump_height_px: Option<f64>,
}

impl Figures {
    /// Each published figure's key, which is also its column in the published table, and its heading.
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
        let mean_of_some = |figure: fn(&Summary) -> Option<f64>| {
            let some: Vec<f64> = runs.iter().copied().filter_map(figure).collect();
            (!some.is_empty()).then(|| ratio(some.iter().sum(), some.len() as f64))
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
            worst_ms: runs
                .iter()
                .all(|run| run.worst_work_ms() > 0.0)
                .then(|| mean(Summary::worst_work_ms)),
            missed_per_min: runs.iter().any(|run| run.vsync.is_some()).then(|| {
                mean(|run| run.per_minute(run.vsync.as_ref().map_or(0, |it| it.missed_refreshes)))
            }),
            game_speed: mean_of_some(|run| run.game_speed),
            latency_ms: mean_of_some(Summary::mean_latency_ms),
            jump_height_px: mean_of_some(Summary::jump_height_px),
        }
    }

    /// Whether these runs ended before their first collection, with as much garbage as made `baseline`
    /// collect. That pause is only put off, and is the longer for it.
    pub fn puts_off_pause(self, baseline: Self) -> bool {
        let has_as_much_garbage = self.garbage_kb > 0.9 * baseline.garbage_kb;
        self.collections_per_min == 0.0 && baseline.collections_per_min > 0.0 && has_as_much_garbage
    }

    /// Every figure that it has, with its key and its heading.
    pub fn all(self) -> impl Iterator<Item = (&'static str, &'static str, f64)> {
        let published = Self::NAMES
            .into_iter()
            .zip(self.values())
            .map(|((key, heading), it)| (key, heading, it));
        let optional = [
            ("worst_ms", "worst ms", self.worst_ms),
            ("missed_per_min", "missed/min", self.missed_per_min),
            ("game_speed", "game speed", self.game_speed),
            ("latency_ms", "modelled latency ms", self.latency_ms),
            ("jump_height_px", "jump px", self.jump_height_px),
        ];
        published
            .chain(optional.into_iter().filter_map(|(key, heading, it)| Some((key, heading, it?))))
    }

    /// The figure called `key`, if it has it.
    pub fn get(self, key: &str) -> Option<f64> {
        self.all().find(|it| it.0 == key).map(|it| it.2)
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
