//! Recordings: each frame's duration and input, as they were played.
//!
//! In a scenario file, a recording is a list of lines. Each holds words, with spaces between:
//!
//! | Word | Means |
//! |---|---|
//! | `model:2` | the first word: the model that it was played under. Without it, that is model 1 |
//! | `+Right`, `-Right` | a key goes down, or up, as the next frame starts |
//! | `@3` | in the next frame, loading stops at its third checkpoint |
//! | `8312457` | a frame that lasted so many nanoseconds, which is the next one's `dt` |
//! | `=120` | so many frames that each lasted one period of the pace |
//! | `end:2000:59c85c882e885a23` | the last word: the number of frames, and the state hash |

mod recorder;
mod replay;
mod word;

use std::sync::Arc;

use framelab_sim::{Nanos, Pace, Rate, SHORTEST_FRAME};

pub use recorder::Recorder;
pub(crate) use word::Line;

use crate::{InputError, Overrides, SETTINGS, Scenario, Seconds};
use word::Word;

const WORDS_PER_LINE: usize = 12;

/// The length of frame `index` if every frame keeps to `rate`. Rounding makes the lengths differ.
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
                Word::Model(_) | Word::Key { .. } | Word::StopAt(_) => continue,
                Word::Frame(interval) => (1, interval),
                Word::PacedFrames(count) => {
                    (count.into(), rate.periods(frames + u64::from(count)) - rate.periods(frames))
                }
                Word::End { .. } => return Err(format!("it goes on after `{word}`")),
            };
            if length.max(time) > crate::seconds::A_DAY {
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

    fn model(&self) -> u32 {
        if let Some(&Word::Model(version)) = self.words.first() { version } else { 1 }
    }

    pub(crate) fn check_length(&self, seconds: Seconds) -> Result<(), String> {
        if seconds.nanos() <= self.length.nanos() {
            return Ok(());
        }
        Err(format!("the recording ends after {} s", f64::from(self.length)))
    }

    pub(crate) fn to_lines(&self) -> Vec<Line> {
        self.words.chunks(WORDS_PER_LINE).map(|words| Line(words.to_vec())).collect()
    }
}

impl Scenario {
    pub(crate) fn refuse_changes_to_recording(
        &self,
        changes: &Overrides,
    ) -> Result<(), InputError> {
        let Some(recording) = &self.recording else { return Ok(()) };
        for setting in SETTINGS.iter().filter(|it| it.fixed_by_recording) {
            if let Some(value) = (setting.changed_from)(self, changes) {
                let cause = format!(
                    "this scenario is a recording, played with {} set to {value}, and replays only \
                     with that; leave the flag out",
                    setting.key
                );
                return Err(InputError::new(setting.place(), cause));
            }
        }
        if let Some(change) = changes.set.as_ref().and_then(|it| self.change_to_the_game(it)) {
            let cause = "this scenario is a recording, and replays only as it was played";
            return Err(InputError::new(format!("--set {change}"), cause));
        }
        recording
            .check_length(changes.seconds.unwrap_or(self.seconds))
            .map_err(|cause| InputError::new("--seconds", cause))
    }

    /// Whether its frames and keys are replayed from a recording.
    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    /// This scenario as an earlier `model` played it, to that `state_hash`. Each frame is its length, and
    /// the checkpoint at which loading stopped in it.
    #[doc(hidden)]
    pub fn with_frames(
        &self,
        model: u32,
        frames: &[(Nanos, Option<u32>)],
        state_hash: u64,
    ) -> Result<Self, String> {
        let body = frames.iter().flat_map(|&(length, stop)| {
            stop.map(Word::StopAt).into_iter().chain([Word::Frame(length.max(SHORTEST_FRAME))])
        });
        let end = Word::End { frames: frames.len() as u64, state_hash };
        let words = [Word::Model(model)].into_iter().chain(body).chain([end]).collect();
        let recording = Recording::from_lines(vec![Line(words)], self.pace)?;
        Ok(Self { seconds: recording.length, recording: Some(recording), ..self.clone() })
    }

    /// This scenario as it was played, or nothing if `recorder` has seen no frame.
    pub fn with_recording(&self, recorder: &Recorder) -> Option<Self> {
        let recording = recorder.finish()?;
        Some(Self { seconds: recording.length, recording: Some(recording), ..self.clone() })
    }
}
