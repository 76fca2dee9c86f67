//! The words of a recording, to and from text.

use std::fmt;
use std::str::FromStr;

use framelab_sim::{Key, Nanos, SHORTEST_FRAME};
use serde::{Deserialize, Serialize};

use crate::Choice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Model(u32),
    Key { key: Key, down: bool },
    StopAt(u32),
    Frame(Nanos),
    PacedFrames(u32),
    End { frames: u64, state_hash: u64 },
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Model(version) => write!(f, "model:{version}"),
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
            Some(("m", _)) => text.strip_prefix("model:").and_then(count).map(Self::Model),
            Some(("e", _)) => text.strip_prefix("end:").and_then(end),
            _ => text.parse().ok().map(Nanos).filter(|&it| it >= SHORTEST_FRAME).map(Self::Frame),
        };
        word.ok_or_else(|| format!("`{text:.40}` is no key, count or frame's duration"))
    }
}

/// One string of a file's `recording`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Line(pub(super) Vec<Word>);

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
