//! Captures from before and after a change, and whether it made the mean frame shorter.

use std::path::PathBuf;

use framelab_sim::Seed;
use framelab_study::statistics::{mean_and_variance, mean_ms, ratio, rounded};
use framelab_study::{Error, FORMAT_VERSION, PercentChange, Verdict};
use rand::RngExt;
use serde::Serialize;

use crate::{Capture, Selection, Stats};

/// Neighbouring frames are alike, so a capture is resampled in a few long blocks.
const MOST_BLOCKS: usize = 20;
const FEWEST_BLOCKS: usize = 4;
const SHORTEST_BLOCK_S: f64 = 1.0;
const RESAMPLINGS: usize = 2_000;

/// This is `diff --json` for captures.
#[derive(Serialize)]
pub struct CaptureComparison {
    format_version: u32,
    pub verdict: Verdict,
    /// Nothing if a lone capture is too short to be resampled.
    pub change_percent: Option<PercentChange>,
    pub threshold_percent: f64,
    /// `captures` if the interval is over several on both sides, and else `blocks`.
    method: &'static str,
    /// The means over A's captures, and over B's.
    pub figures: indexmap::IndexMap<&'static str, [f64; 2]>,
    /// The first of each side.
    a: Stats,
    b: Stats,
    pub captures: [Vec<Stats>; 2],
    pub warnings: Vec<String>,
}

/// The logarithm of a side's mean frame, and how well it is known.
#[derive(Clone, Copy)]
struct Estimate {
    log: f64,
    variance: f64,
    freedom: f64,
}

impl CaptureComparison {
    /// Each figure's key, its heading, and where a capture has it.
    pub const FIGURES: [(&str, &str, fn(&Stats) -> f64); 6] = [
        ("mean_ms", "mean ms", |it| it.frame_ms.mean),
        ("p99_ms", "p99 ms", |it| it.frame_ms.p99),
        ("fps", "fps", |it| it.fps),
        ("low_1pct_fps", "1% low fps", |it| it.low_1pct_fps),
        ("over_20ms_per_min", "over 20 ms/min", |it| ratio(60.0 * it.over_20ms as f64, it.seconds)),
        ("over_33ms_per_min", "over 33.4 ms/min", |it| {
            ratio(60.0 * it.over_33ms as f64, it.seconds)
        }),
    ];

    /// Each of `sides` has at least one file.
    pub fn of(
        sides: [&[PathBuf]; 2],
        selection: &Selection,
        threshold_percent: f64,
    ) -> Result<Self, Error> {
        let [a, b] = sides.map(|files| read_side(files, selection));
        let ((a, a_estimate), (b, b_estimate)) = (a?, b?);
        let (counts, mut captures) = ([a.len(), b.len()], [a, b]);
        if captures[0].iter().any(|a| captures[1].iter().any(|b| a.file == b.file)) {
            let paths = sides.into_iter().flatten().map(|path| path.display().to_string());
            captures.iter_mut().flatten().zip(paths).for_each(|(stats, path)| stats.file = path);
        }
        let change_percent =
            a_estimate.zip(b_estimate).map(|(a, b)| change_between([a, b], counts));
        let mean = |side: &Vec<Stats>, of: fn(&Stats) -> f64| {
            rounded(side.iter().map(of).sum::<f64>() / side.len() as f64)
        };
        Ok(Self {
            format_version: FORMAT_VERSION,
            verdict: change_percent
                .map_or(Verdict::Inconclusive, |it| it.verdict(threshold_percent)),
            change_percent,
            threshold_percent,
            method: if counts.contains(&1) { "blocks" } else { "captures" },
            figures: Self::FIGURES
                .map(|(key, _, of)| (key, captures.each_ref().map(|side| mean(side, of))))
                .into(),
            a: captures[0][0].clone(),
            b: captures[1][0].clone(),
            warnings: warnings(&captures, change_percent.is_some()),
            captures,
        })
    }
}

fn read_side(
    files: &[PathBuf],
    selection: &Selection,
) -> Result<(Vec<Stats>, Option<Estimate>), Error> {
    let (mut side, mut alone) = (Vec::<Stats>::new(), None);
    for file in files {
        let capture = Capture::open(file, selection)?;
        let stats = Stats::of(&capture);
        if let Some(twin) =
            side.iter().find(|it| (it.frames, it.frame_ms) == (stats.frames, stats.frame_ms))
        {
            let cause = format!(
                "it holds the same frames as {}, and would count as a second run",
                twin.file
            );
            return Err(Error::input(file.display(), cause));
        }
        alone = from_blocks(&capture);
        side.push(stats);
    }
    let logs: Vec<f64> = side.iter().map(|it| libm::log(it.frame_ms.mean)).collect();
    let ((log, variance), count) = (mean_and_variance(&logs), logs.len() as f64);
    let several = Estimate { log, variance: variance / count, freedom: count - 1.0 };
    Ok((side, if files.len() > 1 { Some(several) } else { alone }))
}

fn from_blocks(capture: &Capture) -> Option<Estimate> {
    let frames = capture.times.len();
    let count =
        ((capture.length().seconds() / SHORTEST_BLOCK_S) as usize).min(MOST_BLOCKS).min(frames);
    let block = |index: usize| {
        mean_ms(&capture.times[frames * index / count..frames * (index + 1) / count])
    };
    let (blocks, mut stream): (Vec<f64>, _) =
        ((0..count).map(block).collect(), Seed(0).stream("blocks"));
    (count >= FEWEST_BLOCKS).then(|| {
        let mut resample = || {
            (0..count).map(|_| blocks[stream.random_range(0..count as u32) as usize]).sum::<f64>()
        };
        let logs: Vec<f64> = (0..RESAMPLINGS).map(|_| libm::log(resample().max(1e-9))).collect();
        let freedom = count as f64 - 1.0;
        // Resampling a few blocks understates their variance by this much.
        let variance = mean_and_variance(&logs).1 * count as f64 / freedom;
        Estimate { log: libm::log(mean_ms(&capture.times)), variance, freedom }
    })
}

/// By Welch's t, since the captures are not paired.
fn change_between(mut sides: [Estimate; 2], counts: [usize; 2]) -> PercentChange {
    for (lone, other) in [(0, 1), (1, 0)] {
        // A lone capture is taken to vary from run to run as much as the other side's do.
        let of_one_run = sides[other].variance * counts[other] as f64;
        if counts[lone] == 1 && counts[other] > 1 && of_one_run > sides[lone].variance {
            (sides[lone].variance, sides[lone].freedom) = (of_one_run, sides[other].freedom);
        }
    }
    let [a, b] = sides;
    let variance = a.variance + b.variance;
    let freedom = variance * variance
        / (a.variance * a.variance / a.freedom + b.variance * b.variance / b.freedom);
    PercentChange::of_logarithm(b.log - a.log, variance, freedom as usize)
}

fn warnings(captures: &[Vec<Stats>; 2], has_interval: bool) -> Vec<String> {
    let all = || captures.iter().flatten();
    let own =
        all().flat_map(|it| it.warnings.iter().map(|warning| format!("{}: {warning}", it.file)));
    let capped = all().filter_map(|it| {
        let hertz = it.capped_hz?;
        Some(format!("{} is capped at {hertz} Hz, so its mean frame hides what a change saves; look at the slow frames", it.file))
    });
    let first = &captures[0][0];
    let doubts = [
        (
            all().any(|it| it.clock != first.clock),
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
            format!("a lone capture of under {FEWEST_BLOCKS} s is too short for a verdict"),
        ),
    ];
    own.chain(capped).chain(doubts.into_iter().filter(|it| it.0).map(|it| it.1)).collect()
}
