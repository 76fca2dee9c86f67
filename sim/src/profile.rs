//! Profiles: what each unit of work costs on one machine.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{HeapSizes, Jitter, PauseCurve};

/// The version of the model: its mechanisms and its built-in prices. Saved results record it, since at a
/// free pace any change of a price changes the game. Release 1 has model 1.
pub const MODEL_VERSION: u32 = 2;

/// The unit prices of one machine. Nothing in it knows a scene, a seed or a fix.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    /// The price of each meter, by the meter's name.
    pub prices: BTreeMap<String, Price>,
    /// How frames of equal work differ in time.
    pub jitter: Jitter,
    /// How pauses of equal work differ, beyond `jitter`: the standard deviation of their logarithm.
    pub pause_spread: f64,
    /// The sizes that decide when each heap is collected.
    pub heaps: HeapSizes,
    /// How the price of walking the young generation changes with its size.
    pub pause_curve: PauseCurve,
    /// How many times as long as priced or declared the mods' own work takes on this machine.
    pub mod_time_factor: f64,
    /// What anyone who runs a mod of their own on this profile must know.
    pub caveat: Option<String>,
}

impl Profile {
    /// A machine with no jitter and no prices yet.
    pub fn unpriced() -> Self {
        Self {
            prices: BTreeMap::new(),
            jitter: Jitter::default(),
            pause_spread: 0.0,
            heaps: HeapSizes::default(),
            pause_curve: PauseCurve::default(),
            mod_time_factor: 1.0,
            caveat: None,
        }
    }
}

/// What one count of a meter costs.
#[derive(Clone, Debug, PartialEq)]
pub struct Price {
    /// Time, in microseconds.
    pub us: f64,
    /// Garbage on the managed (.NET) heap.
    pub managed_bytes: u64,
    /// Garbage on the host's own (HashLink) heap.
    pub host_bytes: u64,
    /// Where these numbers come from.
    pub source: Source,
    /// The least and the most that `us` is likely to be, if its source tells.
    pub us_range: Option<[f64; 2]>,
}

impl Price {
    /// A price of nothing.
    pub fn free(source: Source) -> Self {
        Self { us: 0.0, managed_bytes: 0, host_bytes: 0, source, us_range: None }
    }

    /// Changes the time. The old time's range says nothing of the new one.
    pub fn set_us(&mut self, us: f64) {
        if std::mem::replace(&mut self.us, us) != us {
            self.us_range = None;
        }
    }

    /// The range that holds the true time nine times in ten: its own, or else that of its kind of source.
    pub fn likely_us(&self) -> [f64; 2] {
        let factor = match self.source {
            // The published means of one build varied by 7 to 9% between runs.
            Source::Measured(_) => 1.15,
            Source::Fitted(_) => 1.5,
            Source::Estimate(_) => 3.0,
        };
        self.us_range.unwrap_or([self.us / factor, self.us * factor])
    }
}

/// Where a price comes from, in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// Somebody measured this very number.
    Measured(String),
    /// It was set to match measurements of something else.
    Fitted(String),
    /// No measurement supports it.
    Estimate(String),
}
