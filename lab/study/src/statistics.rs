//! Statistics of frame times, as the published tables define them.

use framelab_sim::{FrameRecord, Nanos, Pace};
use serde::{Deserialize, Serialize};

pub const SLOW: Nanos = Nanos::from_millis(20);
/// A little over two refreshes at 60 Hz, so that one missed refresh does not count.
pub const VERY_SLOW: Nanos = Nanos::from_micros(33_400);

/// Frame times from the shortest to the longest. With no frames, every statistic is zero.
pub struct SortedTimes<'a> {
    /// So many frames of one length come before `rest`. Under vsync that is most, and needs no list.
    shortest: (usize, Nanos),
    rest: &'a [Nanos],
}

/// Frame times, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Distribution {
    pub mean: f64,
    pub p50: f64,
    pub p95: f64,
    pub p99: f64,
    pub max: f64,
    /// The mean of the slowest 0.1% of frames. It is 0 in what release 1 saved.
    #[serde(default)]
    pub worst: f64,
}

impl<'a> SortedTimes<'a> {
    pub fn sort(times: &'a mut [Nanos]) -> Self {
        Self::after((0, Nanos::ZERO), times)
    }

    /// So many frames of the `shortest` time, and then the `rest`, which it sorts.
    pub(crate) fn after(shortest: (usize, Nanos), rest: &'a mut [Nanos]) -> Self {
        rest.sort_unstable();
        Self { shortest, rest }
    }

    fn len(&self) -> usize {
        self.shortest.0 + self.rest.len()
    }

    fn at(&self, index: usize) -> Nanos {
        index.checked_sub(self.shortest.0).map_or(self.shortest.1, |index| self.rest[index])
    }

    /// `sorted[floor(n * percent / 100)]`.
    pub(crate) fn percentile(&self, percent: usize) -> Nanos {
        let last = self.len().checked_sub(1);
        last.map(|last| self.at(last.min(self.len() * percent / 100))).unwrap_or_default()
    }

    pub fn distribution(&self) -> Distribution {
        let [p50, p95, p99, max] = [50, 95, 99, 100].map(|it| self.percentile(it).millis());
        let [mean, worst] = [self.len(), Self::worst_count(self.len())]
            .map(|count| rounded(self.mean_of_slowest(count)));
        Distribution { mean, p50, p95, p99, max, worst }
    }

    /// How many of `frames` are the worst: the slowest 0.1%, and at least one.
    pub(crate) fn worst_count(frames: usize) -> usize {
        frames.div_ceil(1_000)
    }

    /// The "1% low": 1000 over the mean of the slowest `ceil(1%)` of frames.
    pub fn low_1pct_fps(&self) -> f64 {
        ratio(1e3, self.mean_of_slowest(self.len().div_ceil(100)))
    }

    pub fn count_over(&self, limit: Nanos) -> u64 {
        let shortest = if self.shortest.1 > limit { self.shortest.0 } else { 0 };
        (shortest + self.rest.len() - self.rest.partition_point(|&time| time <= limit)) as u64
    }

    fn mean_of_slowest(&self, count: usize) -> f64 {
        let slowest = self.len() - count..self.len();
        slowest.map(|index| self.at(index).millis()).sum::<f64>() / count.max(1) as f64
    }
}

/// A frame's time as a player gets it: its work, or under vsync the time since the picture before.
pub(crate) fn shown_time(frame: &FrameRecord, pace: Pace) -> Nanos {
    match pace {
        Pace::Vsync(rate) => rate.periods(1 + frame.missed_refreshes),
        Pace::Free | Pace::Fixed(_) => frame.work,
    }
}

/// The upper median, or the default of none. It reorders `values`.
pub fn median<T: Copy + Default + PartialOrd>(values: &mut [T]) -> T {
    let by_size = |a: &T, b: &T| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal);
    if values.is_empty() {
        T::default()
    } else {
        *values.select_nth_unstable_by(values.len() / 2, by_size).1
    }
}

pub(crate) fn median_of(values: &[f64]) -> f64 {
    median(&mut values.to_vec())
}

/// The mean and the sample variance of two or more `values`.
pub fn mean_and_variance(values: &[f64]) -> (f64, f64) {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (mean, values.iter().map(|it| (it - mean) * (it - mean)).sum::<f64>() / (count - 1.0))
}

pub fn mean_ms(times: &[Nanos]) -> f64 {
    times.iter().map(|time| time.millis()).sum::<f64>() / times.len().max(1) as f64
}

/// `part / whole` for a report: zero when there is no whole, and without noise in its last digits.
pub fn ratio(part: f64, whole: f64) -> f64 {
    if whole == 0.0 { 0.0 } else { rounded(part / whole) + 0.0 }
}

pub fn rounded(figure: f64) -> f64 {
    (figure * 1e6).round() / 1e6
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn statistics_follow_their_definitions() {
        let mut times: Vec<Nanos> = (1..=250).rev().map(Nanos::from_millis).collect();
        let times = SortedTimes::sort(&mut times);
        let expected = Distribution {
            mean: 125.5,
            p50: 126.0,
            p95: 238.0,
            p99: 248.0,
            max: 250.0,
            worst: 250.0,
        };
        assert_eq!(times.distribution(), expected);
        assert_eq!(times.low_1pct_fps(), rounded(1e3 / 249.0));
        assert_eq!(times.count_over(Nanos::from_millis(20)), 230);
        let mut many: Vec<Nanos> = (1..=2_001).map(Nanos::from_millis).collect();
        assert_eq!(SortedTimes::sort(&mut many).distribution().worst, 2_000.0);
    }

    #[test]
    fn no_frames_give_zeros() {
        let times = SortedTimes::sort(&mut []);
        assert_eq!((times.distribution(), times.low_1pct_fps()), (Distribution::default(), 0.0));
    }
}
