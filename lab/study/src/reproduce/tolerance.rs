//! How far a figure may be from the published one. Each follows how much the published runs varied.

use std::fmt;

#[derive(Clone, Copy, Debug)]
pub(super) enum Tolerance {
    Percent(f64),
    /// So many per cent, or so many milliseconds if that is more.
    PercentOrMillis(f64, f64),
    Factor(f64),
    /// For a figure that is itself in per cent.
    Points(f64),
    /// A change must go the same way.
    Direction,
    OverHalf,
    AtLeast(f64),
}

impl Tolerance {
    /// The tolerance for a column of the published table.
    pub(super) fn of(metric: &str, is_on_gpu: bool) -> Self {
        match metric {
            // Counts barely moved between runs.
            "crossings" => Self::Percent(5.0),
            // It includes the original lab's own probes.
            "garbage_kb" => Self::Percent(10.0),
            // One build's software runs spanned 102 to 116 frames a second.
            "mean_ms" => Self::Percent(if is_on_gpu { 10.0 } else { 15.0 }),
            "p99_ms" => Self::Percent(25.0),
            // One build gave 22, 25 and 32.
            "collections_per_min" => Self::Percent(30.0),
            // The two rows with the mod asleep gave 1.8 and 3.5.
            "pause_ms" => Self::PercentOrMillis(30.0, 1.2),
            // Slow frames: a handful in a run.
            _ => Self::Factor(3.0),
        }
    }

    pub(super) fn allows(self, published: f64, ours: f64) -> bool {
        let error = (ours - published).abs();
        match self {
            Self::Percent(percent) => error <= published.abs() * percent / 100.0,
            Self::PercentOrMillis(percent, millis) => {
                error <= (published * percent / 100.0).max(millis)
            }
            Self::Factor(factor) => (published / factor..=published * factor).contains(&ours),
            Self::Points(points) => error <= points,
            Self::Direction => ours * published > 0.0,
            Self::OverHalf => ours > 0.5,
            Self::AtLeast(least) => ours >= least,
        }
    }
}

impl fmt::Display for Tolerance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Percent(percent) => write!(f, "{percent}%"),
            Self::PercentOrMillis(percent, millis) => write!(f, "{percent}% or {millis} ms"),
            Self::Factor(factor) => write!(f, "factor of {factor}"),
            Self::Points(points) => write!(f, "{points} points"),
            Self::Direction => f.write_str("direction"),
            Self::OverHalf => f.write_str("over half"),
            Self::AtLeast(least) => write!(f, "{least} or more"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tolerance_has_an_edge() {
        for (tolerance, published, inside, outside) in [
            (Tolerance::of("crossings", false), 100.0, 104.9, 105.1),
            (Tolerance::of("mean_ms", false), 10.0, 8.6, 8.4),
            (Tolerance::of("mean_ms", true), 10.0, 9.1, 8.9),
            (Tolerance::of("pause_ms", false), 1.8, 2.9, 3.1),
            (Tolerance::of("pause_ms", false), 7.0, 9.0, 9.2),
            (Tolerance::of("over_20ms_per_min", false), 9.0, 3.1, 2.9),
            (Tolerance::Points(8.0), 32.0, 39.9, 40.1),
            (Tolerance::Direction, -4.0, -0.1, 0.0),
            (Tolerance::OverHalf, 0.6, 0.51, 0.5),
            (Tolerance::AtLeast(2.0), 5.0, 2.0, 1.9),
        ] {
            assert!(tolerance.allows(published, inside), "{tolerance}");
            assert!(!tolerance.allows(published, outside), "{tolerance}");
        }
    }
}
