//! Recordings: each frame's duration and input, as they were played.
//!
//! In a scenario file, a recording is a list of lines. Each holds words, with spaces between:
//!
//! | Word | Means |
//! |---|---|
//! | `+Right`, `-Right` | a key goes down, or up, as the next frame starts |
//! | `@3` | in the next frame, loading stops at its third checkpoint |
//! | `8312457` | a frame that lasted so many nanoseconds, which is the next one's `dt` |
//! | `=120` | so many frames that each lasted one period of the pace |
//! | `end:2000:59c85c882e885a23` | the last word: the number of frames, and the state hash |

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_sim::{
    Checkpoints, FrameTime, Key, Keyboard, Nanos, Notices, Pace, Playback, Present, Rate, StateHash,
};
use serde::{Deserialize, Serialize};

use crate::{Choice, Seconds};

const WORDS_PER_LINE: usize = 12;
/// Leaves room in a file of 16 MiB for the rest of the scenario.
const FULL_AT_BYTES: usize = 14 << 20;
/// No pace makes a shorter frame, and a day of shorter ones would never end.
const SHORTEST_FRAME: Nanos = Nanos::from_micros(50);
const A_DAY: Nanos = Nanos::from_millis(86_400_000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Word {
    Key { key: Key, down: bool },
    StopAt(u32),
    Frame(Nanos),
    PacedFrames(u32),
    End { frames: u64, state_hash: u64 },
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Key { key, down } => write!(f, "{}{}", if down { '+' } else { '-' }, key.name()),
            Self::StopAt(checkpoint) => write!(f, "@{checkpoint}"),
            Self::Frame(interval) => write!(f, "{}", interval.0),
            Self::PacedFrames(count) => write!(f, "={count}"),
            Self::End { frames, state_hash } => write!(f, "end:{frames}:{state_hash:016x}"),
        }
    }
}

impl FromStr for Word {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let count = |digits: &str| digits.parse().ok().filter(|&count| count > 0);
        let end = |figures: &str| {
            let (frames, hash) = figures.split_once(':')?;
            let state_hash = u64::from_str_radix(hash, 16).ok()?;
            Some(Self::End { frames: frames.parse().ok()?, state_hash })
        };
        let word = match text.split_at_checked(1) {
            Some((sign @ ("+" | "-"), name)) => {
                let key = Key::named(name).map_err(|unknown| unknown.to_string())?;
                Some(Self::Key { key, down: sign == "+" })
            }
            Some(("@", digits)) => count(digits).map(Self::StopAt),
            Some(("=", digits)) => count(digits).map(Self::PacedFrames),
            Some(("e", _)) => text.strip_prefix("end:").and_then(end),
            _ => text.parse().ok().map(Nanos).filter(|&it| it >= SHORTEST_FRAME).map(Self::Frame),
        };
        word.ok_or_else(|| format!("`{text:.40}` is no key, count or frame's duration"))
    }
}

/// One string of a file's `recording`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Line(Vec<Word>);

impl TryFrom<String> for Line {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let words: Result<_, String> = text.split_ascii_whitespace().map(str::parse).collect();
        words.map(Self).map_err(|cause| format!("the recording is damaged: {cause}"))
    }
}

impl From<Line> for String {
    fn from(line: Line) -> Self {
        line.0.iter().map(Word::to_string).collect::<Vec<_>>().join(" ")
    }
}

/// What has been played so far. [`Scenario::with_recording`](crate::Scenario::with_recording)
/// makes a scenario of it.
#[derive(Clone, Debug)]
pub struct Recorder {
    rate: Rate,
    words: Vec<Word>,
    frames: u64,
    length: Nanos,
    state_hash: u64,
    /// No fewer than the words take in a file.
    bytes: usize,
}

impl Recorder {
    /// An empty recording of a run at `pace`.
    pub fn new(pace: Pace) -> Self {
        let rate = pace.nominal_rate();
        Self { rate, words: Vec::new(), frames: 0, length: Nanos::ZERO, state_hash: 0, bytes: 0 }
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
    pub(crate) fn finish(&self) -> Option<Recording> {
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

/// The length of frame `index` if every frame keeps to `rate`. Rounding makes them differ.
fn period(rate: Rate, index: u64) -> Nanos {
    rate.periods(index + 1) - rate.periods(index)
}

/// A whole recording, checked.
#[derive(Clone, Debug)]
pub(crate) struct Recording {
    rate: Rate,
    words: Arc<[Word]>,
    pub(crate) length: Seconds,
}

impl Recording {
    pub(crate) fn from_lines(lines: Vec<Line>, pace: Pace) -> Result<Self, String> {
        let rate = pace.nominal_rate();
        let words: Arc<[Word]> = lines.into_iter().flat_map(|line| line.0).collect();
        let Some((&Word::End { frames: promised, .. }, body)) = words.split_last() else {
            return Err("it is cut short: its last word must be `end:FRAMES:HASH`".to_owned());
        };
        let (mut frames, mut length) = (0, Nanos::ZERO);
        for &word in body {
            let (count, time) = match word {
                Word::Key { .. } | Word::StopAt(_) => continue,
                Word::Frame(interval) => (1, interval),
                Word::PacedFrames(count) => {
                    (count.into(), rate.periods(frames + u64::from(count)) - rate.periods(frames))
                }
                Word::End { .. } => return Err(format!("it goes on after `{word}`")),
            };
            if length.max(time) > A_DAY {
                return Err("it lasts over a day".to_owned());
            }
            (frames, length) = (frames + count, length + time);
        }
        match frames {
            0 => Err("it holds no frame".to_owned()),
            _ if frames != promised => {
                Err(format!("it holds {frames} frames, but its last word says {promised}"))
            }
            _ => Ok(Self { rate, words, length: Seconds::at_most_a_day(length) }),
        }
    }

    pub(crate) fn to_lines(&self) -> Vec<Line> {
        self.words.chunks(WORDS_PER_LINE).map(|words| Line(words.to_vec())).collect()
    }

    /// Makes `app`'s frames those of the recording.
    pub(crate) fn install(&self, app: &mut App) {
        app.insert_resource(Replay { recording: self.clone(), next: 0, paced_left: 0, frames: 0 })
            .add_systems(Playback, replay_frame)
            .add_systems(Present, check_ending);
    }
}

#[derive(Resource)]
struct Replay {
    recording: Recording,
    /// The index of the first word that has not been read.
    next: usize,
    /// What is left of the last [`Word::PacedFrames`].
    paced_left: u32,
    frames: u64,
}

fn replay_frame(
    mut replay: ResMut<Replay>,
    mut keyboard: ResMut<Keyboard>,
    mut time: ResMut<FrameTime>,
    mut checkpoints: ResMut<Checkpoints>,
) {
    checkpoints.dictate(None);
    let interval = loop {
        if replay.paced_left > 0 {
            replay.paced_left -= 1;
            break period(replay.recording.rate, replay.frames);
        }
        let Some(&word) = replay.recording.words.get(replay.next) else { return };
        replay.next += 1;
        match word {
            Word::Key { key, down } => keyboard.set(key, down),
            Word::StopAt(checkpoint) => checkpoints.dictate(Some(checkpoint)),
            Word::Frame(interval) => break interval,
            Word::PacedFrames(count) => replay.paced_left = count,
            Word::End { .. } => return,
        }
    };
    time.dictate(interval);
    replay.frames += 1;
}

fn check_ending(replay: Res<Replay>, hash: Res<StateHash>, mut notices: ResMut<Notices>) {
    if let Some(&Word::End { frames, state_hash }) = replay.recording.words.last()
        && replay.frames == frames
        && hash.value() != state_hash
    {
        notices.warn(format!(
            "the replay drifted: the recording ended with state hash {state_hash:016x}. Either \
             the file was edited, or the game has changed since it was made"
        ));
    }
}
