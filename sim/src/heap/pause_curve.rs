//! How a pause grows with the young generation.

/// What walking one KiB of the young generation adds to a pause, in times its price, by the bytes in
/// that generation.
///
/// Bytes that no longer fit the processor's caches cost more each, so a pause is no straight line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PauseCurve(Vec<(u64, f64)>);

impl PauseCurve {
    /// The curve through these points of bytes and factor, or `None` unless the bytes rise.
    pub fn through(points: Vec<(u64, f64)>) -> Option<Self> {
        points.is_sorted_by(|a, b| a.0 < b.0).then_some(Self(points))
    }

    /// Its points. With none, the factor is always 1.
    pub fn points(&self) -> &[(u64, f64)] {
        &self.0
    }

    /// Between two points the factor is straight in the logarithm of `bytes`. Outside them it is level.
    pub fn factor(&self, bytes: u64) -> f64 {
        let (fewer, more) = self.0.split_at(self.0.partition_point(|point| point.0 <= bytes));
        match (fewer.last(), more.first()) {
            (Some(&(low, at_low)), Some(&(high, at_high))) => {
                let [low, at, high] = [low, bytes, high].map(|it| libm::log1p(it as f64));
                at_low + (at_high - at_low) * (at - low) / (high - low)
            }
            (Some(nearest), None) | (None, Some(nearest)) => nearest.1,
            (None, None) => 1.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_curve_joins_its_points_and_is_level_outside_them() {
        let curve = PauseCurve::through(vec![(1_000, 1.0), (100_000, 2.0)]).unwrap();
        assert_eq!([0, 1_000, 100_000, u64::MAX].map(|it| curve.factor(it)), [1.0, 1.0, 2.0, 2.0]);
        assert!((curve.factor(10_000) - 1.5).abs() < 0.001);
        assert_eq!(PauseCurve::default().factor(5), 1.0);
        assert_eq!(PauseCurve::through(vec![(5, 1.0), (5, 2.0)]), None);
    }
}
