//! When the next frame starts.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::{Rate, same_name};

/// Slower than 3 Hz, every frame would be discarded as too long.
const HERTZ: RangeInclusive<f64> = 3.0..=10_000.0;

/// When the next frame starts. As text: `free`, `60` or `vsync:60`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    /// As soon as this frame ends.
    #[default]
    Free,
    /// Exactly one period after this frame started, whatever it cost. Two builds at the same fixed
    /// pace see the same times, so their behaviour can be compared.
    Fixed(Rate),
    /// In step with the display. With two buffers, at its first refresh after this frame's work ends.
    Vsync(Rate),
}

impl Pace {
    /// The pace's rate, or 60 Hz for a free pace.
    pub fn nominal_rate(self) -> Rate {
        match self {
            Self::Free => Rate::from_millihertz(60_000),
            Self::Fixed(rate) | Self::Vsync(rate) => rate,
        }
    }
}

impl FromStr for Pace {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let rate = |hertz: f64| {
            if HERTZ.contains(&hertz) {
                return Ok(Rate::from_millihertz((hertz * 1e3).round() as u32));
            }
            Err(format!("a pace must be from {} to {} Hz, not {hertz}", HERTZ.start(), HERTZ.end()))
        };
        let (word, number) = text.split_once(':').unwrap_or(("", text));
        match (word, number.to_lowercase().trim().trim_end_matches("hz").trim().parse::<f64>()) {
            _ if same_name(text, "free") => Ok(Self::Free),
            ("", Ok(hertz)) => rate(hertz).map(Self::Fixed),
            (word, Ok(hertz)) if same_name(word, "vsync") => rate(hertz).map(Self::Vsync),
            (_, hertz) => {
                let vsync = format!("vsync:{}", hertz.unwrap_or(60.0));
                let nearest = crate::nearest_name(text, ["free", &vsync]).unwrap_or_default();
                Err(format!(
                    "unknown pace `{text}`; the nearest is `{nearest}` (one of: free, HZ, vsync:HZ)"
                ))
            }
        }
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Free => f.write_str("free"),
            Self::Fixed(rate) => write!(f, "{rate}"),
            Self::Vsync(rate) => write!(f, "vsync:{rate}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pace_reads_back_as_it_is_written() {
        for text in ["free", "60", "59.826", "vsync:144"] {
            assert_eq!(text.parse::<Pace>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn rates_that_mean_nothing_are_refused() {
        for text in ["0", "-60", "NaN", "inf", "vsync:0", "1e9"] {
            assert!(text.parse::<Pace>().unwrap_err().contains("from 3 to 10000 Hz"), "{text}");
        }
    }

    #[test]
    fn a_mistyped_pace_names_the_nearest() {
        assert!("vsinc:144".parse::<Pace>().unwrap_err().contains("nearest is `vsync:144`"));
        assert!("fre".parse::<Pace>().unwrap_err().contains("nearest is `free`"));
    }
}
