//! Profiles: what each unit of work costs on one machine.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{HeapSizes, Jitter, PauseCurve};

/// The unit prices of one machine. Nothing in it knows a scene, a seed or a fix.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    /// The price of each meter, by the meter's name.
    pub prices: BTreeMap<String, Price>,
    /// How frames of equal work differ in time.
    pub jitter: Jitter,
    /// The sizes that decide when each heap is collected.
    pub heaps: HeapSizes,
    /// How the price of a finalizable object changes with their number.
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
}

/// Where a price comes from, in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// Somebody measured it.
    Measured(String),
    /// It was chosen to match the named rows of measurements.
    Fitted(String),
    /// No measurement supports it.
    Estimate(String),
}
