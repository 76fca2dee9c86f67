//! Whether a build is faster, from whole runs. Frames of one run are not independent samples.

use serde::Serialize;

use crate::statistics::{mean_and_variance, ratio, rounded};

/// Student's t for a two-sided 95% interval, from 1 degree of freedom up.
const T_95: [f64; 20] = [
    12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228, 2.201, 2.179, 2.160,
    2.145, 2.131, 2.120, 2.110, 2.101, 2.093, 2.086,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Faster,
    Same,
    Slower,
    Inconclusive,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["faster", "same", "slower", "inconclusive"][self as usize]
    }
}

/// The change of a time in per cent, with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct PercentChange {
    pub mean: f64,
    pub low: f64,
    pub high: f64,
}

impl PercentChange {
    /// From two or more pairs of times. Logarithms make a halving and a doubling equally large.
    pub fn between(before: &[f64], after: &[f64]) -> Self {
        let log = |millis: f64| libm::log(millis.max(1e-6));
        let logs: Vec<f64> = before.iter().zip(after).map(|(&a, &b)| log(b) - log(a)).collect();
        let (mean, variance) = mean_and_variance(&logs);
        Self::of_logarithm(mean, variance / logs.len() as f64, logs.len() - 1)
    }

    /// From the logarithm of a ratio of times, that logarithm's variance, and its degrees of freedom.
    pub fn of_logarithm(mean: f64, variance: f64, freedom: usize) -> Self {
        // Beyond the table its last value is used, which errs on the wide side.
        let margin = T_95[freedom.clamp(1, T_95.len()) - 1] * variance.sqrt();
        let [mean, low, high] =
            [mean, mean - margin, mean + margin].map(|it| rounded(100.0 * libm::expm1(it)));
        Self { mean, low, high }
    }

    /// The change from `before` to `after`, in per cent.
    pub(crate) fn of_one(before: f64, after: f64) -> f64 {
        ratio(100.0 * (after - before), before)
    }

    /// `Inconclusive` unless the whole interval is below, within or above plus and minus the threshold.
    pub fn verdict(self, threshold_percent: f64) -> Verdict {
        if self.high < -threshold_percent {
            Verdict::Faster
        } else if self.low > threshold_percent {
            Verdict::Slower
        } else if self.low >= -threshold_percent && self.high <= threshold_percent {
            Verdict::Same
        } else {
            Verdict::Inconclusive
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_students_on_the_logarithms() {
        // Logarithms 0, 0.1 and 0.2: mean 0.1, and margin 4.303 x 0.1 / sqrt 3.
        let change = PercentChange::between(&[1.0; 3], &[0.0, 0.1, 0.2].map(f64::exp));
        let expected = [10.517, -13.794, 41.685];
        for (ours, expected) in [change.mean, change.low, change.high].into_iter().zip(expected) {
            assert!((ours - expected).abs() < 0.002, "{change:?}");
        }
    }

    #[test]
    fn a_verdict_needs_the_whole_interval() {
        let verdict = |after: [f64; 4]| PercentChange::between(&[10.0; 4], &after).verdict(1.0);
        assert_eq!(verdict([9.5, 9.6, 9.5, 9.4]), Verdict::Faster);
        assert_eq!(verdict([10.5, 10.6, 10.5, 10.4]), Verdict::Slower);
        assert_eq!(verdict([10.05, 10.06, 10.05, 10.04]), Verdict::Same);
        assert_eq!(verdict([10.0; 4]), Verdict::Same);
        assert_eq!(verdict([9.0, 10.2, 9.1, 10.0]), Verdict::Inconclusive);
    }
}
