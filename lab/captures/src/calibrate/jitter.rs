//! The jitter that gives a run's frames the spread of a capture's.

use framelab_sim::{Jitter, JitterSample, Nanos};
use framelab_study::statistics::mean_ms;

/// Quantiles in thousandths, each with its weight. The p99 is what people compare.
const QUANTILES: [(usize, f64); 11] = [
    (10, 0.5),
    (50, 1.),
    (100, 1.),
    (250, 1.),
    (500, 2.),
    (750, 1.),
    (900, 1.),
    (950, 2.),
    (980, 1.),
    (990, 8.),
    (997, 0.3),
];
/// An even sample of so many frames stands for a longer run.
const MOST_FRAMES: usize = 30_000;
/// The most of `spread`, `spike_chance` and `spike_size`. Spikes in over a third of frames are no spikes.
const MOST: [f64; 3] = [1.5, 0.35, 30.0];
const FIRST_STEPS: [f64; 3] = [0.08, 0.04, 0.4];
const HALVINGS: usize = 6;
const MOST_MOVES: usize = 40;
/// A search that starts with no spikes cannot feel their size, so it starts from these too.
const OTHER_STARTS: [[f64; 3]; 2] = [[0.05, 0.02, 1.5], [0.2, 0.12, 0.4]];

/// The logarithm of each of the [`QUANTILES`] over the mean.
pub(super) struct Shape([f64; QUANTILES.len()]);

impl Shape {
    pub(super) fn of(times: &[Nanos]) -> Self {
        let (mean, mut times) = (mean_ms(times), times.to_vec());
        // Selecting from the top down leaves ever fewer frames to look at.
        let (mut shape, mut end, count) = ([0.0; QUANTILES.len()], times.len(), times.len());
        for (log, (quantile, _)) in shape.iter_mut().zip(QUANTILES).rev() {
            let index = count * quantile / 1_000;
            *log = libm::log(times[..end].select_nth_unstable(index).1.millis().max(1e-6) / mean);
            end = index + 1;
        }
        Self(shape)
    }

    /// The jitter under which `frames`, each with its random sample, have this shape most nearly.
    pub(super) fn fit(
        &self,
        frames: impl Iterator<Item = (Nanos, JitterSample)>,
        start: Jitter,
    ) -> Jitter {
        let frames: Vec<_> = frames.collect();
        // Odd, so that the sample does not keep step with the game's own rhythm.
        let frames: Vec<_> = frames.iter().step_by((frames.len() / MOST_FRAMES) | 1).collect();
        let miss = |numbers: [f64; 3]| -> f64 {
            let jitter = to_jitter(numbers);
            let times: Vec<Nanos> =
                frames.iter().map(|&&(time, sample)| time.scaled(jitter.factor(sample))).collect();
            let pairs = Self::of(&times).0.into_iter().zip(self.0).zip(QUANTILES);
            pairs
                .map(|((ours, theirs), (_, weight))| weight * (ours - theirs) * (ours - theirs))
                .sum()
        };
        let starts =
            [[start.spread, start.spike_chance, start.spike_size]].into_iter().chain(OTHER_STARTS);
        let best = starts.map(|start| descend(start, miss)).min_by(|a, b| a.1.total_cmp(&b.1));
        best.map_or(start, |(numbers, _)| to_jitter(numbers))
    }
}

fn to_jitter(numbers: [f64; 3]) -> Jitter {
    let [spread, spike_chance, spike_size] = numbers.map(|it| (it * 1e4).round() / 1e4);
    Jitter { spread, spike_chance, spike_size }
}

/// A compass search: it needs no slopes, which quantiles do not have.
fn descend(start: [f64; 3], miss: impl Fn([f64; 3]) -> f64) -> ([f64; 3], f64) {
    let (mut best, mut steps) = ((start, miss(start)), FIRST_STEPS);
    for _ in 0..HALVINGS {
        for _ in 0..MOST_MOVES {
            let before = best.1;
            for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
                let mut moved = best.0;
                moved[axis] = (moved[axis] + sign * steps[axis]).clamp(0.0, MOST[axis]);
                best = Some((moved, miss(moved))).filter(|it| it.1 < best.1).unwrap_or(best);
            }
            if best.1 >= before {
                break;
            }
        }
        steps = steps.map(|step| step / 2.0);
    }
    best
}
