//! `--vary`: the settings that a sweep steps through.

use std::str::FromStr;

use framelab_scenarios::{Assignment, SettingPath};
use serde::{Deserialize, Serialize};

/// Each point is a build with its whole scenario, which the sweep holds and saves.
const MOST_POINTS: usize = 10_000;

/// One setting, and the values that it takes in turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub path: String,
    /// As a user would type them.
    pub values: Vec<String>,
}

impl Axis {
    /// The value at `place`. An error only if a newer framelab saved the sweep.
    pub fn assignment(&self, place: usize) -> Result<Assignment, String> {
        format!("{}={}", self.path, self.values[place]).parse()
    }

    /// Its values, if all are numbers.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        (0..self.values.len()).map(|place| self.assignment(place).ok()?.number()).collect()
    }
}

/// The path before the `=` of `text`, and what follows. `form` is the error if there is no `=`.
pub(super) fn split_path<'a>(text: &'a str, form: &str) -> Result<(SettingPath, &'a str), String> {
    let (path, rest) = text.split_once('=').ok_or(form)?;
    let path = SettingPath::named(path.trim())
        .map_err(|unknown| format!("{unknown}. `framelab list settings` lists them all"))?;
    match path.name() {
        "seed" => Err("--seeds gives the seeds".to_owned()),
        "clock" | "runtime" => Err("modelled and measured times cannot share a report".to_owned()),
        "budget" | "on_lua_error" => Err("that setting changes no figure of a sweep".to_owned()),
        _ => Ok((path, rest.trim())),
    }
}

/// The ends of `A..B`, each checked against the limits of `path`.
pub(super) fn ends(path: SettingPath, text: &str) -> Result<[f64; 2], String> {
    let (first, last) = text.split_once("..").ok_or("expected a range A..B")?;
    let end = |word: &str| {
        let number = Assignment::new(path, word).map_err(|it| format!("`{word}`: {it}"))?.number();
        number.ok_or(format!("`{word}` is no number, so it cannot end a range"))
    };
    Some([end(first)?, end(last)?]).filter(|[a, b]| a < b).ok_or("B must be above A".to_owned())
}

/// Rounding hides the errors of binary fractions, so that 0.1 + 0.2 is called 0.3.
pub(super) fn with_digits(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits - 1).parse().unwrap_or(number)
}

/// The numbers of `A..B:+STEP` or `A..B:xFACTOR`. B is the last, even if the steps pass over it.
fn steps(path: SettingPath, text: &str) -> Result<Vec<f64>, String> {
    const FORM: &str =
        "a range needs its step: A..B:+STEP with STEP above 0, or A..B:xFACTOR with FACTOR above 1";
    let (range, step) = text.split_once(':').ok_or(FORM)?;
    let [first, last] = ends(path, range)?;
    let nth: Box<dyn Fn(f64) -> f64> = match step.trim().split_at_checked(1).ok_or(FORM)? {
        ("+", step) => {
            let step = path.number(step).filter(|&it| it > 0.0).ok_or(FORM)?;
            Box::new(move |count| first + count * step)
        }
        ("x" | "X", _) if first <= 0.0 => {
            return Err("a range that multiplies must start above 0".to_owned());
        }
        ("x" | "X", factor) => {
            let factor =
                factor.parse().ok().filter(|it: &f64| it.is_finite() && *it > 1.0).ok_or(FORM)?;
            Box::new(move |count| first * libm::pow(factor, count))
        }
        _ => return Err(FORM.to_owned()),
    };
    let tidy = |number: f64| if path.is_whole() { number.round() } else { with_digits(number, 12) };
    let numbers =
        (0..=MOST_POINTS).map(|count| tidy(nth(count as f64))).take_while(|&it| it < last);
    let mut numbers: Vec<f64> = numbers.chain([last]).collect();
    if numbers.len() > MOST_POINTS {
        return Err(format!(
            "that is over {MOST_POINTS} values, which is the most that a grid holds"
        ));
    }
    numbers.dedup();
    Ok(numbers)
}

impl FromStr for Axis {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (path, list) =
            split_path(text, "expected PATH=A,B,C or PATH=A..B:+STEP or PATH=A..B:xFACTOR")?;
        let mut values = indexmap::IndexSet::new();
        for item in list.split(',').map(str::trim) {
            let is_range =
                item.split_once("..").is_some_and(|(first, _)| path.number(first).is_some());
            let words = if is_range {
                steps(path, item)?.into_iter().map(|it| path.word(it)).collect()
            } else {
                vec![item.to_owned()]
            };
            for word in words {
                let value = Assignment::new(path, &word).map_err(|it| format!("`{word}`: {it}"))?;
                if !values.insert(value.word) {
                    return Err(format!("`{word}` is there twice"));
                }
            }
        }
        Ok(Self { path: path.name().to_owned(), values: values.into_iter().collect() })
    }
}

/// Every combination of its axes' values is a point. With no axes there is one point.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Grid(pub Vec<Axis>);

impl Grid {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn points(&self) -> usize {
        self.0.iter().fold(1, |points, axis| points.saturating_mul(axis.values.len()))
    }

    pub fn check(&self) -> Result<(), String> {
        let is_repeated =
            |&(at, axis): &(usize, &Axis)| self.0[..at].iter().any(|it| it.path == axis.path);
        if let Some((_, axis)) = self.0.iter().enumerate().find(is_repeated) {
            return Err(format!("{} is varied twice", axis.path));
        }
        let aliases = ["machine.cache_bytes", "heaps.young_budget_bytes"];
        if aliases.iter().all(|path| self.0.iter().any(|axis| axis.path == *path)) {
            return Err(format!("{} both set the young budget", aliases.join(" and ")));
        }
        match self.points() {
            1..=MOST_POINTS => Ok(()),
            points => {
                Err(format!("that is {points} points, and a grid holds from 1 to {MOST_POINTS}"))
            }
        }
    }

    /// The place of `point` on each axis. The last axis changes fastest.
    pub fn places(&self, mut point: usize) -> Vec<usize> {
        let mut places = vec![0; self.0.len()];
        for (place, axis) in places.iter_mut().zip(&self.0).rev() {
            (*place, point) = (point % axis.values.len(), point / axis.values.len());
        }
        places
    }

    /// Each axis's `PATH=VALUE` at `point`.
    pub fn settings(&self, point: usize) -> Vec<String> {
        let at = |(axis, place): (&Axis, usize)| format!("{}={}", axis.path, axis.values[place]);
        self.0.iter().zip(self.places(point)).map(at).collect()
    }

    /// Each axis's value at `point`, alone.
    pub fn values(&self, point: usize) -> Vec<&str> {
        self.0.iter().zip(self.places(point)).map(|(axis, place)| &*axis.values[place]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Result<String, String> {
        text.parse::<Axis>().map(|axis| axis.values.join(" "))
    }

    #[test]
    fn lists_and_ranges_give_their_values_with_both_ends() {
        for (text, expected) in [
            ("jitter.spread=0..0.3:+0.1", "0 0.1 0.2 0.3"),
            ("heaps.young_budget_bytes=1MiB..10MiB:x2", "1MiB 2MiB 4MiB 8MiB 10MiB"),
            ("heaps.young_budget_bytes=1MiB..2MiB:+512KiB", "1MiB 1536KiB 2MiB"),
            ("spawn.count=0, 1..4:x1.3", "0 1 2 3 4"),
            ("Pace=30..60:+30,vsync:60", "30 60 vsync:60"),
            ("profile=gpu,../mine.ron", "gpu ../mine.ron"),
        ] {
            assert_eq!(values(text).as_deref(), Ok(expected));
        }
    }

    #[test]
    fn a_wrong_axis_is_refused_with_its_cause() {
        for (text, cause) in [
            ("jitter.sprad=1", "the nearest is `jitter.spread`"),
            ("jitter.spread=0..3:+1", "`3`: expected a number from 0 to 2"),
            ("jitter.spread=0..1", "needs its step"),
            ("jitter.spread=0..1:+0", "needs its step"),
            ("jitter.spread=0..1:x2", "start above 0"),
            ("jitter.spread=1..0:+1", "above A"),
            ("jitter.spread=0..1:+1e-300", "over 10000 values"),
            ("jitter.spread=1,1.0", "twice"),
            ("seed=1,2", "--seeds"),
        ] {
            assert!(values(text).unwrap_err().contains(cause), "{text}: {:?}", values(text));
        }
    }

    #[test]
    fn the_last_axis_changes_fastest() {
        let grid = Grid(["pace=30,60", "spawn.count=1,2,3"].map(|it| it.parse().unwrap()).into());
        assert_eq!(
            (grid.points(), grid.settings(4)),
            (6, vec!["pace=60".into(), "spawn.count=2".into()])
        );
    }
}
