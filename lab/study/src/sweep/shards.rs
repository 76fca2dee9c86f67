//! Splitting a sweep over machines, and joining it again.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Sweep;
use crate::error::Error;

const MOST_MISSING_NAMED: usize = 10;

/// `K/N`: every Nth seed, from the Kth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    /// Counted from 1.
    number: u16,
    count: u16,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    pub fn pick(self, seeds: Range<u64>) -> impl Iterator<Item = u64> {
        seeds.skip((self.number - 1).into()).step_by(self.count.into())
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
        match numbers {
            // Some schedulers count from 1 and some from 0. Either way, each shard comes once.
            Some((0, count @ 1..)) => Ok(Self { number: count, count }),
            Some((number @ 1.., count)) if number <= count => Ok(Self { number, count }),
            _ => Err(format!(
                "expected K/N, such as 2/8, with K at most N and N from 1 to {}",
                u16::MAX
            )),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl Sweep {
    /// Joins `others` to this shard, which is in the folder `name`. Each comes with its own folder's
    /// name, and together they must hold every shard once. Also gives warnings.
    pub fn merge(
        mut self,
        name: &str,
        others: Vec<(String, Self)>,
    ) -> Result<(Self, Vec<String>), Error> {
        let Shard { number, count } = self.plan.shard;
        let (mut found, mut warnings) = (BTreeMap::from([(number, name.to_owned())]), Vec::new());
        for (folder, Self { plan, mut runs, .. }) in others {
            let refuse = |cause: String| Err(Error::input(&folder, cause));
            let other_split = (plan.shard.count != count)
                .then(|| format!("it is one of {} shards, not of {count}", plan.shard.count));
            if let Some(cause) = self.plan.why_different(&plan).or(other_split) {
                return refuse(format!("it belongs to a different sweep from {name}: {cause}"));
            } else if let Some(twin) = found.insert(plan.shard.number, folder.clone()) {
                return refuse(format!("it is shard {}, and so is {twin}", plan.shard));
            } else if plan.program != self.plan.program {
                warnings.push(format!("{name} and {folder} were run by different executables"));
            }
            self.runs.append(&mut runs);
        }
        if let Some(file) = self.file_that_differs() {
            return Err(Error::input(file, "this file of a mod was not the same in all runs"));
        }
        let missing = (1..=count).filter(|number| !found.contains_key(number));
        let named =
            missing.take(MOST_MISSING_NAMED).map(|number| Shard { number, count }.to_string());
        let named = named.collect::<Vec<_>>().join(", ");
        if !named.is_empty() {
            let cause =
                format!("there are {} of its {count} shards; missing: {named}", found.len());
            return Err(Error::input(format!("the sweep of {name}"), cause));
        }
        self.plan.shard = Shard::WHOLE;
        Ok((self, warnings))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_counted_from_one_or_from_zero_hold_each_seed_once() {
        for numbers in [1..4, 0..3] {
            let shards = numbers.map(|it| format!("{it}/3").parse::<Shard>().unwrap());
            let mut seeds: Vec<u64> = shards.flat_map(|shard| shard.pick(5..15)).collect();
            seeds.sort_unstable();
            assert_eq!(seeds, Vec::from_iter(5..15));
        }
        assert!(["0/0", "3/2", "1", "-1/2", "a/b"].iter().all(|it| it.parse::<Shard>().is_err()));
    }
}
