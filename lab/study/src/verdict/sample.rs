//! What a verdict needs to know of each run.

use framelab_sim::{Nanos, Seed};
use rand::RngExt;

use super::interval::{Estimate, log};
use super::{Metric, Misses};
use crate::Summary;
use crate::statistics::{Distribution, SortedTimes, mean_and_variance, mean_ms, ratio};

/// Neighbouring frames are alike, so a lone run is cut into a few long blocks.
const MOST_BLOCKS: usize = 20;
const SHORTEST_BLOCK_S: f64 = 1.0;
const RESAMPLINGS: usize = 2_000;

/// One whole run. The frames of a run are not independent samples, but runs are.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub times: Distribution,
    /// Under vsync or a cap.
    pub misses: Option<Misses>,
    /// Whether its worst frames are mostly the game's own events, such as a spawn.
    pub worst_is_the_games: bool,
}

impl Sample {
    /// Its times are the work, since under vsync a cheaper frame is on screen for just as long.
    pub fn of(run: &Summary) -> Self {
        let misses = run.vsync.as_ref().map(|vsync| Misses {
            refreshes: vsync.missed_refreshes as f64,
            late_frames: vsync.late_frames as f64,
            minutes: run.seconds / 60.0,
        });
        Self {
            times: Distribution { worst: run.worst_work_ms(), ..run.work_ms },
            misses,
            worst_is_the_games: run.worst_is_the_games(),
        }
    }

    /// In milliseconds, or missed refreshes a minute.
    pub(crate) fn figure(&self, metric: Metric) -> Option<f64> {
        let missed = self.misses.filter(|_| metric == Metric::Missed);
        time_of(self.times, metric).or(missed.map(|it| ratio(it.refreshes, it.minutes)))
    }

    /// That time of each run, unless one lacks it.
    pub(super) fn times(runs: &[Self], metric: Metric) -> Option<Vec<f64>> {
        runs.iter().map(|run| time_of(run.times, metric)).collect()
    }

    pub(super) fn misses(runs: &[Self]) -> Option<Vec<Misses>> {
        runs.iter().map(|run| run.misses).collect()
    }
}

fn time_of(times: Distribution, metric: Metric) -> Option<f64> {
    match metric {
        Metric::Mean => Some(times.mean),
        Metric::P99 => Some(times.p99),
        Metric::Worst => Some(times.worst).filter(|&it| it > 0.0),
        Metric::Missed => None,
    }
}

/// One side of a comparison whose runs are not paired.
pub struct Side {
    /// In the order of [`Metric::TIMES`].
    times: [Option<Estimate>; 3],
    misses: Option<Vec<Misses>>,
}

impl Side {
    /// A lone run must last this many seconds to be judged.
    pub const FEWEST_BLOCKS: usize = 4;

    /// From two or more runs.
    pub fn of_runs(runs: &[Sample]) -> Self {
        let estimate = |metric| Some(Estimate::of_runs(&Sample::times(runs, metric)?));
        Self { times: Metric::TIMES.map(estimate), misses: Sample::misses(runs) }
    }

    /// From the frames of a lone run, unless it is too short. `missed` gives a frame's missed
    /// refreshes by its index.
    pub fn of_frames(
        times: &[Nanos],
        seconds: f64,
        missed: Option<impl Fn(usize) -> u64>,
    ) -> Option<Self> {
        let count = ((seconds / SHORTEST_BLOCK_S) as usize).min(MOST_BLOCKS).min(times.len());
        let edge = |block: usize| times.len() * block / count;
        let blocks: Vec<_> = (0..count).map(|block| edge(block)..edge(block + 1)).collect();
        (count >= Self::FEWEST_BLOCKS).then(|| {
            let blocks_times: Vec<&[Nanos]> = blocks.iter().map(|it| &times[it.clone()]).collect();
            let [p99, worst] = tails_by_jackknife(&blocks_times, times.len());
            let misses = missed.map(|missed| {
                let of_block = |frames: &std::ops::Range<usize>| {
                    let share = frames.len() as f64 / times.len() as f64;
                    Misses::of_frames(frames.clone().map(&missed), seconds * share)
                };
                blocks.iter().map(of_block).collect()
            });
            Self { times: [mean_by_bootstrap(times, &blocks_times), p99, worst].map(Some), misses }
        })
    }

    pub(super) fn estimate(&self, metric: Metric) -> Option<Estimate> {
        self.times[metric as usize]
    }

    pub(super) fn misses(&self) -> Option<&[Misses]> {
        self.misses.as_deref()
    }
}

fn mean_by_bootstrap(times: &[Nanos], blocks: &[&[Nanos]]) -> Estimate {
    let (means, count) = (Vec::from_iter(blocks.iter().map(|it| mean_ms(it))), blocks.len());
    let mut stream = Seed(0).stream("blocks");
    let mut resample =
        || (0..count).map(|_| means[stream.random_range(0..count as u32) as usize]).sum::<f64>();
    let logs: Vec<f64> = (0..RESAMPLINGS).map(|_| log(resample())).collect();
    let freedom = count as f64 - 1.0;
    // Resampling a few blocks understates their variance by this much.
    let variance = mean_and_variance(&logs).1 * count as f64 / freedom;
    Estimate { log: log(mean_ms(times)), variance, freedom, runs: 1 }
}

/// The p99 and the worst frames, with variances from leaving out each block in turn. So a hitch that
/// came once proves nothing, and one that keeps coming does.
fn tails_by_jackknife(blocks: &[&[Nanos]], frames: usize) -> [Estimate; 2] {
    // Only each block's slowest frames can be among the slowest 1% of the rest.
    let mut slowest: Vec<(Nanos, usize)> = Vec::new();
    for (block, times) in blocks.iter().enumerate() {
        let mut times = times.to_vec();
        let first = times.len().saturating_sub(frames / 100 + 1);
        times.select_nth_unstable(first);
        slowest.extend(times[first..].iter().map(|&time| (time, block)));
    }
    slowest.sort_unstable_by(|a, b| b.cmp(a));
    let without = |left_out: usize| {
        let frames = frames - blocks.get(left_out).map_or(0, |it| it.len());
        let kept = slowest.iter().filter(|it| it.1 != left_out).map(|it| it.0);
        let tail: Vec<Nanos> = kept.take(frames - frames * 99 / 100).collect();
        let worst = mean_ms(&tail[..SortedTimes::worst_count(frames)]);
        [tail.last().copied().unwrap_or_default().millis(), worst].map(log)
    };
    let (whole, count) = (without(usize::MAX), blocks.len() as f64);
    let partial: Vec<[f64; 2]> = (0..blocks.len()).map(without).collect();
    [0, 1].map(|figure| {
        let logs: Vec<f64> = partial.iter().map(|it| it[figure]).collect();
        let variance = mean_and_variance(&logs).1 * (count - 1.0) * (count - 1.0) / count;
        Estimate { log: whole[figure], variance, freedom: count - 1.0, runs: 1 }
    })
}
