//! The values that a parameter takes. Each is held as a number, so that a study can step through any.

use framelab_document::Bounded;
use framelab_sim::{UnknownName, same_name};

use crate::Choice;

/// Binary sizes first and largest first, which is how a size is written.
const SIZES: [(&str, u64); 7] = [
    ("GiB", 1 << 30),
    ("MiB", 1 << 20),
    ("KiB", 1 << 10),
    ("GB", 1_000_000_000),
    ("MB", 1_000_000),
    ("KB", 1_000),
    ("B", 1),
];
pub(super) const BYTES: &str = "bytes";

#[derive(Clone, Copy, Debug)]
pub(crate) enum Domain {
    Number(Numbers),
    /// On is 1, and off is 0.
    Switch,
    /// A word stands for its place in this list.
    Words(&'static [&'static str]),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Numbers {
    pub(crate) least: f64,
    pub(crate) most: f64,
    pub(crate) unit: &'static str,
    pub(crate) is_whole: bool,
    /// Whether `none` is allowed too, for no limit. It is held as infinity.
    pub(crate) takes_none: bool,
}

/// The type of a file's field, whose limits `--set` shares.
pub(super) trait HasLimits {
    fn domain(unit: &'static str) -> Domain;
}

impl<const LEAST: u64, const MOST: u64, const IS_WHOLE: bool> HasLimits
    for Bounded<LEAST, MOST, IS_WHOLE>
{
    fn domain(unit: &'static str) -> Domain {
        let (least, most, is_whole) = (LEAST as f64, MOST as f64, IS_WHOLE || unit == BYTES);
        Domain::Number(Numbers { least, most, unit, is_whole, takes_none: false })
    }
}

impl Domain {
    /// The same numbers, and `none` for no limit.
    pub(super) fn or_none(self) -> Self {
        let Self::Number(numbers) = self else { return self };
        Self::Number(Numbers { takes_none: true, ..numbers })
    }

    pub(super) fn parse(self, text: &str) -> Result<f64, String> {
        let numbers = match self {
            Self::Number(numbers) => numbers,
            Self::Switch => return bool::named(text).map(f64::from).map_err(|it| it.to_string()),
            Self::Words(words) => {
                let choices = (0..).zip(words).map(|(place, &word)| (word, f64::from(place)));
                return UnknownName::choose("value", text, choices).map_err(|it| it.to_string());
            }
        };
        if numbers.takes_none && same_name(text, "none") {
            return Ok(f64::INFINITY);
        }
        // Two whole numbers are as good as a switch.
        if numbers.is_whole
            && numbers.most - numbers.least == 1.0
            && let Ok(is_on) = bool::named(text)
        {
            return Ok(numbers.least + f64::from(is_on));
        }
        let is_allowed = |number: &f64| {
            (numbers.least..=numbers.most).contains(number)
                && !(numbers.is_whole && number.fract() != 0.0)
        };
        self.number(text).filter(is_allowed).ok_or_else(|| {
            let kind = match numbers {
                Numbers { unit: BYTES, .. } => "a size, such as 4MiB or 4000000,",
                Numbers { is_whole: true, .. } => "a whole number",
                _ => "a number",
            };
            format!("expected {kind} from {}", self.range())
        })
    }

    /// The number in `text`, which need not be within the limits.
    pub(super) fn number(self, text: &str) -> Option<f64> {
        let digits = text.trim_end_matches(char::is_alphabetic);
        let (number, suffix) = (digits.trim().parse::<f64>().ok()?, &text[digits.len()..]);
        let number = match self {
            Self::Number(Numbers { unit: BYTES, .. }) if !suffix.is_empty() => {
                (number * SIZES.iter().find(|it| same_name(it.0, suffix))?.1 as f64).round()
            }
            Self::Number(Numbers { unit, .. }) if suffix.is_empty() || same_name(suffix, unit) => {
                number
            }
            _ => return None,
        };
        // Adding 0 turns -0 into 0.
        number.is_finite().then_some(number + 0.0)
    }

    /// `value` as a user would type it.
    pub(super) fn word(self, value: f64) -> String {
        let is_multiple =
            |&&(_, size): &&(&str, u64)| size > 1 && value > 0.0 && value % size as f64 == 0.0;
        match self {
            Self::Switch => (value == 1.0).name().to_owned(),
            Self::Words(words) => words[value as usize].to_owned(),
            Self::Number(_) if value.is_infinite() => "none".to_owned(),
            Self::Number(Numbers { unit: BYTES, .. }) => {
                let sizes = SIZES.iter().filter(is_multiple).max_by_key(|it| it.1);
                sizes.map_or(value.to_string(), |(name, size)| {
                    format!("{}{name}", value / *size as f64)
                })
            }
            Self::Number(_) => value.to_string(),
        }
    }

    pub(super) fn range(self) -> String {
        match self {
            Self::Switch => "on, off".to_owned(),
            Self::Words(words) => words.join(", "),
            Self::Number(Numbers { least, most, takes_none, .. }) => {
                let none = if takes_none { ", or none" } else { "" };
                format!("{} to {}{none}", self.word(least), self.word(most))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_read_in_any_unit_and_written_in_the_largest() {
        let sizes = Bounded::<0, 1_000_000_000_000>::domain(BYTES);
        for (typed, bytes, written) in [
            ("4MiB", 4_194_304.0, "4MiB"),
            ("0.5 mib", 524_288.0, "512KiB"),
            ("2e8", 2e8, "200MB"),
            ("1001B", 1_001.0, "1001"),
            ("-0", 0.0, "0"),
        ] {
            assert_eq!((sizes.parse(typed), sizes.word(bytes).as_str()), (Ok(bytes), written));
        }
        for wrong in ["4M", "1,5MiB", "0.5", "-1", "nan", "inf", "", "none", "2000GB"] {
            assert!(sizes.parse(wrong).is_err(), "{wrong}");
        }
    }
}
