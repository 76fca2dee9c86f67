//! Captures from before and after a change, and whether it made the frames shorter or steadier.

use std::path::PathBuf;

use framelab_study::statistics::{ratio, rounded};
use framelab_study::{Error, FORMAT_VERSION, Judgement, Metric, Rules, Sample, Side};
use serde::Serialize;

use crate::cap::missed_refreshes;
use crate::folder::captures_in;
use crate::{Capture, Selection, Stats};

/// A figure's key, its heading, and where a capture has it.
type Figure = (&'static str, &'static str, fn(&Stats) -> f64);

const FIGURES: [Figure; 7] = [
    ("mean_ms", "mean ms", |it| it.frame_ms.mean),
    ("p99_ms", "p99 ms", |it| it.frame_ms.p99),
    ("worst_ms", "worst ms", |it| it.frame_ms.worst),
    ("fps", "fps", |it| it.fps),
    ("low_1pct_fps", "1% low fps", |it| it.low_1pct_fps),
    ("over_20ms_per_min", "over 20 ms/min", |it| ratio(60.0 * it.over_20ms as f64, it.seconds)),
    ("over_33ms_per_min", "over 33.4 ms/min", |it| ratio(60.0 * it.over_33ms as f64, it.seconds)),
];

/// This is `diff --json` for captures.
#[derive(Serialize)]
pub struct CaptureComparison {
    format_version: u32,
    /// There is none if a lone capture is too short to be cut into blocks.
    #[serde(flatten)]
    pub judgement: Judgement,
    pub threshold_percent: f64,
    /// `captures` if the interval is over several on both sides, and else `blocks`.
    method: &'static str,
    /// The means over A's captures, and over B's.
    pub figures: indexmap::IndexMap<&'static str, [f64; 2]>,
    /// The heading of each of `figures`.
    #[serde(skip)]
    pub headings: Vec<&'static str>,
    /// The first of each side.
    a: Stats,
    b: Stats,
    pub captures: [Vec<Stats>; 2],
    pub warnings: Vec<String>,
}

impl CaptureComparison {
    /// Each of `sides` has at least one file or folder.
    pub fn of(sides: [&[PathBuf]; 2], selection: &Selection, rules: &Rules) -> Result<Self, Error> {
        let [a, b] = sides.map(|paths| ReadSide::open(paths, selection));
        let (a, b) = (a?, b?);
        let (counts, mut captures) = ([a.stats.len(), b.stats.len()], [a.stats, b.stats]);
        if captures[0].iter().any(|a| captures[1].iter().any(|b| a.file == b.file)) {
            let paths = a.paths.into_iter().chain(b.paths);
            captures.iter_mut().flatten().zip(paths).for_each(|(stats, path)| stats.file = path);
        }
        let cap = common_cap(&captures);
        rules.check(cap.is_some())?;
        let rules = &for_samples(rules, &captures)?;
        let sides = side(&captures[0], &a.last, cap).zip(side(&captures[1], &b.last, cap));
        let judgement =
            sides.map_or_else(Judgement::none, |(a, b)| Judgement::unpaired(&a, &b, rules));
        let missed: Figure = ("missed_per_min", "missed/min", |it| {
            ratio(60.0 * it.missed_refreshes.unwrap_or_default() as f64, it.seconds)
        });
        let figures = FIGURES.into_iter().chain(cap.map(|_| missed));
        let mean = |side: &Vec<Stats>, of: fn(&Stats) -> f64| {
            rounded(side.iter().map(of).sum::<f64>() / side.len() as f64)
        };
        let left_out = [a.left_out, b.left_out].concat();
        Ok(Self {
            format_version: FORMAT_VERSION,
            threshold_percent: rules.threshold_percent,
            headings: figures.clone().map(|it| it.1).collect(),
            method: if counts.contains(&1) { "blocks" } else { "captures" },
            figures: figures
                .map(|(key, _, of)| (key, captures.each_ref().map(|side| mean(side, of))))
                .collect(),
            a: captures[0][0].clone(),
            b: captures[1][0].clone(),
            warnings: [left_out, warnings(&captures, judgement.is_judged())].concat(),
            judgement,
            captures,
        })
    }
}

/// The captures of one side.
#[derive(Default)]
struct ReadSide {
    stats: Vec<Stats>,
    paths: Vec<String>,
    /// Only the last is kept whole, since only a lone one is judged by its frames.
    last: Capture,
    /// A warning for each file that is of another process.
    left_out: Vec<String>,
}

impl ReadSide {
    fn open(paths: &[PathBuf], selection: &Selection) -> Result<Self, Error> {
        let mut side = Self::default();
        side.left_out = Capture::open_each(&captures_in(paths)?, selection, |file, capture| {
            let stats = Stats::of(&capture);
            let is_twin = |it: &&Stats| (it.frames, it.frame_ms) == (stats.frames, stats.frame_ms);
            if let Some(twin) = side.stats.iter().find(is_twin) {
                let cause = format!(
                    "it holds the same frames as {}, and would count as a second run",
                    twin.file
                );
                return Err(Error::input(file.display(), cause));
            }
            side.stats.push(stats);
            side.paths.push(file.display().to_string());
            side.last = capture;
            Ok(())
        })?;
        Ok(side)
    }
}

/// Samples hide the slowest frames, so with any among `captures` only the mean is judged.
fn for_samples(rules: &Rules, captures: &[Vec<Stats>; 2]) -> Result<Rules, Error> {
    let sampled = captures.iter().flatten().find(|it| it.sampled);
    let judged = rules.judged.iter().copied().filter(|&it| sampled.is_none() || it == Metric::Mean);
    let rules = Rules { threshold_percent: rules.threshold_percent, judged: judged.collect() };
    match sampled.filter(|_| rules.judged.is_empty()) {
        Some(Stats { file, .. }) => {
            Err(Error::input("--judge", format!("{file} holds samples, which show only `mean`")))
        }
        None => Ok(rules),
    }
}

/// The rate at which every one of `captures` is capped, if they share one.
fn common_cap(captures: &[Vec<Stats>; 2]) -> Option<f64> {
    let hertz = captures[0][0].capped_hz;
    hertz.filter(|_| captures.iter().flatten().all(|it| it.capped_hz == hertz && !it.sampled))
}

fn side(captures: &[Stats], last: &Capture, cap: Option<f64>) -> Option<Side> {
    let [lone] = captures else {
        let sample = |it: &Stats| Sample {
            times: it.frame_ms,
            misses: cap.and(it.misses()),
            worst_is_the_games: false,
        };
        return Some(Side::of_runs(&Vec::from_iter(captures.iter().map(sample))));
    };
    let missed = cap.map(|hertz| move |frame: usize| missed_refreshes(last.times[frame], hertz));
    Side::of_frames(&last.times, lone.seconds, missed)
}

fn warnings(captures: &[Vec<Stats>; 2], has_interval: bool) -> Vec<String> {
    let all = || captures.iter().flatten();
    let own =
        all().flat_map(|it| it.warnings.iter().map(|warning| format!("{}: {warning}", it.file)));
    let first = &captures[0][0];
    let doubts = [
        (
            common_cap(captures).is_none() && all().any(|it| it.capped_hz.is_some()),
            "these captures are not all capped at one rate, so their missed refreshes are not judged".to_owned(),
        ),
        (
            all().any(|it| it.frame_generation != first.frame_generation),
            "only some of these captures have frame generation, whose frames cost the game no work".to_owned(),
        ),
        (
            all().any(|it| it.sampled),
            "samples cannot show stutter, so only the mean frame is judged".to_owned(),
        ),
        (
            all().any(|it| it.origin() != first.origin()),
            "some of these times are measured, and some modelled".to_owned(),
        ),
        (
            all().any(|it| {
                it.process.as_ref().zip(first.process.as_ref()).is_some_and(|(a, b)| a != b)
            }),
            "these captures are of different programs".to_owned(),
        ),
        (
            !has_interval,
            format!("a lone capture of under {} s is too short for a verdict", Side::FEWEST_BLOCKS),
        ),
    ];
    own.chain(doubts.into_iter().filter(|it| it.0).map(|it| it.1)).collect()
}
