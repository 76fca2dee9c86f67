//! How often the real game calls a function, for a table that does not say.
//!
//! data/rates.csv has one rule a line, and the first that matches a name counts. `measured` and
//! `published` rules are from Kirby's Dead Land's figures; see lab/study/reference/README.md.

use std::sync::LazyLock;

use super::names::class_and_method;
use super::range::Figure;
use super::units::{Rate, Unit};

/// One line of the catalogue.
#[derive(Debug)]
pub struct RateRule {
    /// Names with spaces between. `*` stands for any letters, and `?` for a capital.
    pub functions: &'static str,
    /// The least and the most calls for each of `per`.
    pub calls: [f64; 2],
    unit: Unit,
    /// `measured`, `published` or `guess`.
    pub source: &'static str,
    /// The reason for the rate.
    pub why: &'static str,
}

static RULES: LazyLock<Vec<RateRule>> = LazyLock::new(|| {
    let rule = |line: &'static str| {
        let [functions, calls, per, source, why] =
            Vec::from_iter(line.split(',')).try_into().ok()?;
        let (low, high) = calls.split_once("..").unwrap_or((calls, calls));
        let calls = [low.parse().ok()?, high.parse().ok()?];
        Some(RateRule { functions, calls, unit: Unit::named(per).ok()?, source, why })
    };
    let lines = include_str!("../../data/rates.csv").lines().skip(1);
    lines.map(|line| rule(line).unwrap_or_else(|| panic!("rates.csv: {line}"))).collect()
});

impl RateRule {
    /// The whole catalogue.
    pub fn all() -> &'static [Self] {
        &RULES
    }

    /// The rule for `function`. The last one matches any name.
    pub(crate) fn of(function: &str) -> &'static Self {
        let name = class_and_method(function);
        let rule = RULES.iter().find(|rule| rule.functions.split(' ').any(|it| matches(it, name)));
        rule.unwrap_or(&RULES[RULES.len() - 1])
    }

    /// The unit of its calls, as a table names it.
    pub fn per(&self) -> &'static str {
        self.unit.name()
    }

    /// Whether it is the rule for names that no other knows.
    pub(super) fn is_last_resort(&self) -> bool {
        self.functions == "*"
    }

    pub(super) fn rate(&self) -> Rate<Figure> {
        Rate::only(self.unit, self.figure())
    }

    /// The middle of its range, in a busy level at 60 frames a second.
    #[cfg(feature = "dotnet")]
    pub(crate) fn usual_calls_a_frame(&self) -> f64 {
        self.figure().middle() * self.unit.in_a_usual_frame()
    }

    fn figure(&self) -> Figure {
        Figure { low: self.calls[0], high: self.calls[1] }
    }
}

fn matches(pattern: &str, name: &str) -> bool {
    let mut letters = pattern.chars();
    match (letters.next(), letters.as_str()) {
        (None, _) => name.is_empty(),
        (Some('*'), rest) => {
            (0..=name.len()).filter_map(|at| name.get(at..)).any(|it| matches(rest, it))
        }
        (Some('?'), rest) => {
            name.strip_prefix(char::is_uppercase).is_some_and(|it| matches(rest, it))
        }
        (Some(letter), rest) => name.strip_prefix(letter).is_some_and(|it| matches(rest, it)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_rule_that_matches_counts() {
        for (function, per, source) in [
            ("dc.en.Hook_Mob.canUpdate", "mob", "measured"),
            ("Mob.postUpdate", "awake_mob", "published"),
            ("Zombie.fixedUpdate", "step", "guess"),
            ("Hero.canBeHit", "frame", "guess"),
            ("Hero.cancel", "second", "guess"),
        ] {
            let rule = RateRule::of(function);
            assert_eq!((rule.per(), rule.source), (per, source), "{function}");
        }
    }

    #[test]
    fn every_function_that_two_large_public_mods_hook_has_a_rule() {
        let names = include_str!("../../data/hooked.txt").lines().filter(|it| !it.starts_with('#'));
        let unknown = Vec::from_iter(names.filter(|it| RateRule::of(it).is_last_resort()));
        assert_eq!(unknown, [""; 0]);
        assert!(RateRule::of("Sound.frobnicate").is_last_resort());
    }
}
