//! One number that stands for everything that has happened in the game.

use bevy_ecs::prelude::Resource;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A running hash of gameplay state, taken after every fixed step and guest step.
///
/// Add state in spawn order. Never add an `Entity`: its bits depend on what else was spawned.
#[derive(Resource, Debug, Default)]
pub struct StateHash {
    value: u64,
    steps: u64,
    bytes: Vec<u8>,
    subject: (&'static str, Option<usize>),
    history: Option<Vec<u64>>,
    watched: Option<WatchedStep>,
    records: Option<Vec<StepRecord>>,
    /// While records are kept: each subject of this step, with where its bytes start.
    starts: Vec<(&'static str, usize)>,
}

/// One step's hashes, which tell where two runs part even if neither can be played again.
#[derive(Clone, Debug, PartialEq)]
pub struct StepRecord {
    /// The step's place among all the steps, from 0.
    pub index: u64,
    /// What sort of step it was.
    pub kind: &'static str,
    /// The hash of all steps up to this one.
    pub hash: u64,
    /// For each kind of subject, the hash of its numbers in this step alone.
    pub parts: Vec<(&'static str, u64)>,
}

/// One number of the game's state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HashedValue {
    /// What the number describes, such as "hero", with an index if there are several of those.
    pub subject: (&'static str, Option<usize>),
    /// Which of the subject's numbers this is, such as "x".
    pub name: &'static str,
    /// The number.
    pub value: f64,
}

/// All that went into the hash at one step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WatchedStep {
    /// The step's place among all the steps, from 0.
    pub index: u64,
    /// What sort of step it was. Empty until it has ended.
    pub kind: &'static str,
    /// The numbers that were hashed.
    pub values: Vec<HashedValue>,
}

impl StateHash {
    /// Names the subject of the numbers that are added next.
    #[inline]
    pub fn about(&mut self, subject: &'static str, number: Option<usize>) {
        self.subject = (subject, number);
        if self.records.is_some() {
            self.starts.push((subject, self.bytes.len()));
        }
    }

    /// Adds a number's exact bits to this step's state.
    #[inline]
    pub fn note(&mut self, name: &'static str, value: impl Into<f64>) {
        let value = value.into();
        self.bytes.extend_from_slice(&value.to_le_bytes());
        if let Some(watched) = self.watched.as_mut().filter(|it| it.index == self.steps) {
            watched.values.push(HashedValue { subject: self.subject, name, value });
        }
    }

    /// Folds this step's state into the hash of all the steps before it.
    pub fn end_step(&mut self, kind: &'static str) {
        self.value = xxh3_64_with_seed(&self.bytes, self.value);
        if let Some(records) = &mut self.records {
            let parts = hash_parts(&self.bytes, &self.starts);
            records.push(StepRecord { index: self.steps, kind, hash: self.value, parts });
            self.starts.clear();
        }
        self.bytes.clear();
        self.history.iter_mut().for_each(|history| history.push(self.value));
        if let Some(watched) = self.watched.as_mut().filter(|it| it.index == self.steps) {
            watched.kind = kind;
        }
        self.steps += 1;
    }

    /// The hash of all steps so far.
    pub fn value(&self) -> u64 {
        self.value
    }

    /// Keeps the hash after each step from now on, to find where two runs diverge.
    pub fn keep_history(&mut self) {
        self.history.get_or_insert_default();
    }

    /// The hashes that were kept.
    pub fn history(&self) -> &[u64] {
        self.history.as_deref().unwrap_or_default()
    }

    /// The steps that have ended since the last call. None are recorded before the first.
    pub fn take_records(&mut self) -> Vec<StepRecord> {
        self.records.replace(Vec::new()).unwrap_or_default()
    }

    /// Keeps all the state of the step with this index, to find what differs in it.
    pub fn watch(&mut self, index: u64) {
        self.watched = Some(WatchedStep { index, ..WatchedStep::default() });
    }

    /// The step that [`Self::watch`] named, once it has ended.
    pub fn watched(&self) -> Option<&WatchedStep> {
        self.watched.as_ref().filter(|it| it.index < self.steps)
    }
}

fn hash_parts(bytes: &[u8], starts: &[(&'static str, usize)]) -> Vec<(&'static str, u64)> {
    let mut parts = std::collections::BTreeMap::new();
    let ends = starts.iter().skip(1).map(|it| it.1).chain([bytes.len()]);
    for (&(subject, start), end) in starts.iter().zip(ends) {
        let hash = parts.entry(subject).or_default();
        *hash = xxh3_64_with_seed(&bytes[start..end], *hash);
    }
    parts.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(mut hash: StateHash, steps: &[i32]) -> StateHash {
        for &state in steps {
            hash.about("hero", None);
            hash.note("x", state);
            hash.end_step("step");
        }
        hash
    }

    #[test]
    fn an_early_difference_is_never_forgotten() {
        let hash_of = |steps| play(StateHash::default(), steps).value();
        assert_eq!(hash_of(&[1, 2, 3]), hash_of(&[1, 2, 3]));
        assert_ne!(hash_of(&[1, 2, 3]), hash_of(&[9, 2, 3]));
    }

    #[test]
    fn a_watched_step_keeps_its_own_values_and_changes_no_hash() {
        let mut hash = StateHash::default();
        hash.watch(1);
        let hash = play(hash, &[1, 2, 3]);
        assert_eq!(
            hash.watched().unwrap().values,
            [HashedValue { subject: ("hero", None), name: "x", value: 2.0 }]
        );
        assert_eq!(hash.value(), play(StateHash::default(), &[1, 2, 3]).value());
    }
}
