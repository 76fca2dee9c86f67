//! Making a recording.

use bevy_ecs::prelude::World;
use framelab_sim::{Checkpoints, FrameTime, Key, MODEL_VERSION, Nanos, Pace, Rate, StateHash};

use super::{Recording, Word, period};
use crate::Seconds;

/// Leaves room in a file of 16 MiB for the rest of the scenario.
const FULL_AT_BYTES: usize = 14 << 20;

/// What has been played so far. [`Scenario::with_recording`](crate::Scenario::with_recording)
/// makes a scenario of it.
#[derive(Clone, Debug)]
pub struct Recorder {
    rate: Rate,
    words: Vec<Word>,
    frames: u64,
    length: Nanos,
    state_hash: u64,
    /// An upper bound on the bytes that the words take in a file.
    bytes: usize,
}

impl Recorder {
    /// An empty recording of a run at `pace`.
    pub fn new(pace: Pace) -> Self {
        let rate = pace.nominal_rate();
        let words = vec![Word::Model(MODEL_VERSION)];
        Self { rate, words, frames: 0, length: Nanos::ZERO, state_hash: 0, bytes: 0 }
    }

    /// Adds the frame that `world` has just run, before which `keys` went down or up.
    pub fn add_frame(&mut self, world: &World, keys: &[(Key, bool)]) {
        keys.iter().for_each(|&(key, down)| self.push(Word::Key { key, down }));
        if let Some(checkpoint) = world.resource::<Checkpoints>().stopped_at() {
            self.push(Word::StopAt(checkpoint));
        }
        let interval = world.resource::<FrameTime>().now() - self.length;
        match (interval == period(self.rate, self.frames), self.words.last_mut()) {
            (true, Some(Word::PacedFrames(count))) => *count += 1,
            (true, _) => self.push(Word::PacedFrames(1)),
            (false, _) => self.push(Word::Frame(interval)),
        }
        self.frames += 1;
        self.length += interval;
        self.state_hash = world.resource::<StateHash>().value();
    }

    /// Whether much more would make a file too large to read.
    pub fn is_full(&self) -> bool {
        self.bytes >= FULL_AT_BYTES
    }

    /// The recording so far, if it holds a frame.
    pub(super) fn finish(&self) -> Option<Recording> {
        let Self { rate, frames, length, state_hash, .. } = *self;
        let words = self.words.iter().copied().chain([Word::End { frames, state_hash }]).collect();
        (frames > 0).then(|| Recording { rate, words, length: Seconds::at_most_a_day(length) })
    }

    fn push(&mut self, word: Word) {
        // One byte for the space, and one for its share of a line's indent and quotes.
        self.bytes += word.to_string().len() + 2;
        self.words.push(word);
    }
}
