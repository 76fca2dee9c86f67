//! One frame, as the boxes of a flame chart.

use framelab_sim::{Collector, Ledger};
use serde::{Deserialize, Serialize};

/// A box of a flame chart, in milliseconds from its frame's start.
#[derive(Clone, Serialize, Deserialize)]
pub struct Slice {
    pub name: String,
    pub depth: usize,
    pub start: f64,
    pub end: f64,
    /// `step`, `pause` or nothing.
    kind: String,
}

impl Slice {
    /// The slices of the ledger's last frame, with its pauses in a row of their own.
    pub fn of_last_frame(ledger: &Ledger) -> Vec<Self> {
        let slice = |name: &str, depth, start: f64, end, kind: &str| Self {
            name: name.to_owned(),
            depth,
            start,
            end,
            kind: kind.to_owned(),
        };
        let spans = ledger.spans().iter().filter(|span| span.end > span.start).map(|span| {
            let kind = if span.name.ends_with(" step") { "step" } else { "" };
            slice(span.name, span.depth, span.start.millis(), span.end.millis(), kind)
        });
        let mut slices: Vec<Self> = spans.collect();
        let depth = slices.iter().map(|slice| slice.depth + 1).max().unwrap_or_default();
        slices.extend(ledger.last_collections().iter().map(|it| {
            let heap = if it.collector == Collector::Host { "host" } else { ".NET" };
            let name = format!("{heap} collection, modelled");
            slice(&name, depth, it.start.millis(), (it.start + it.pause).millis(), "pause")
        }));
        slices
    }
}
