//! Figures that a table gives as a range, such as `2..150`.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, Visitor};

/// A figure within the limits of `B`: one number, or the least and the most that it is likely to be.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ranged<B> {
    pub(super) figure: Figure,
    limits: PhantomData<B>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Figure {
    pub(super) low: f64,
    pub(super) high: f64,
}

impl Figure {
    /// The value that a run plays. A guess is off by a factor, so it is the geometric mean of the ends.
    pub(super) fn middle(self) -> f64 {
        match self {
            Self { low, high } if low == high => low,
            Self { low: 0.0, high } => high / 2.0,
            Self { low, high } => (low * high).sqrt(),
        }
    }

    pub(super) fn is_range(self) -> bool {
        self.low < self.high
    }

    /// The ends of a sum of weighted figures, in times its middle. `None` if they are the same.
    pub(super) fn factors_of_sum(terms: impl Iterator<Item = (Self, f64)>) -> Option<[f64; 2]> {
        let [low, middle, high] = terms.fold([0.0; 3], |[low, middle, high], (it, weight)| {
            [low + it.low * weight, middle + it.middle() * weight, high + it.high * weight]
        });
        (low < high).then(|| [low / middle, high / middle])
    }
}

impl<B: Into<f64>> Ranged<B> {
    /// From text that is `LOW..HIGH` or one number, each of which `read` reads.
    pub(super) fn parse(
        text: &str,
        mut read: impl FnMut(&str) -> Result<B, String>,
    ) -> Result<Self, String> {
        let (low, high) = match text.split_once("..") {
            Some((low, high))
                if low.trim().is_empty() || high.trim().is_empty() || high.starts_with('.') =>
            {
                return Err(format!(
                    "a range is two numbers with two dots between, as in 2..150, not `{text:.40}`"
                ));
            }
            Some((low, high)) => (read(low.trim())?.into(), read(high.trim())?.into()),
            None => read(text).map(Into::into).map(|only| (only, only))?,
        };
        if low > high {
            return Err(format!("the range `{text:.40}` must have its lesser end first"));
        }
        Ok(Self { figure: Figure { low, high }, limits: PhantomData })
    }
}

impl<'de, B: TryFrom<f64, Error = String> + Into<f64>> Deserialize<'de> for Ranged<B> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self { figure: Figure::default(), limits: PhantomData })
    }
}

impl<B: TryFrom<f64, Error = String> + Into<f64>> Visitor<'_> for Ranged<B> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number, or a range in quotes such as \"2..150\"")
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Self, E> {
        let only = B::try_from(number).map_err(E::custom)?.into();
        Ok(Self { figure: Figure { low: only, high: only }, ..self })
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self, E> {
        self.visit_f64(number as f64)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Self, E> {
        self.visit_f64(number as f64)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self, E> {
        let read =
            |end: &str| B::try_from(end.parse().map_err(|_| format!("`{end:.40}` is no number"))?);
        Self::parse(text, read).map_err(E::custom)
    }
}
