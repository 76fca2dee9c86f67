//! A count of threads, as a flag or a field gives it.

use std::fmt;
use std::num::NonZeroUsize;
use std::str::FromStr;

/// A number of threads, from 1 to 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Threads(NonZeroUsize);

const MOST_THREADS: usize = 64;

impl Threads {
    /// The number of threads.
    pub fn count(self) -> NonZeroUsize {
        self.0
    }
}

impl Default for Threads {
    fn default() -> Self {
        Self(NonZeroUsize::MIN)
    }
}

impl FromStr for Threads {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let whole = text.split_once('.').filter(|(_, rest)| rest.bytes().all(|it| it == b'0'));
        let count = whole.map_or(text, |(whole, _)| whole).parse::<NonZeroUsize>().ok();
        let count = count.filter(|count| count.get() <= MOST_THREADS);
        count.map(Self).ok_or_else(|| format!("expected a whole number from 1 to {MOST_THREADS}"))
    }
}

impl fmt::Display for Threads {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
