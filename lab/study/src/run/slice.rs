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
    /// `step`, `pause`, `thread` or nothing.
    kind: String,
}

impl Slice {
    pub fn is_on_another_thread(&self) -> bool {
        self.kind == "thread"
    }

    /// The slices of the ledger's last frame, with a row for its pauses and one for each other thread.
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
        let depth = depth + usize::from(!ledger.last_collections().is_empty());
        for span in ledger.lane_spans() {
            let end = (span.start + span.length).saturating_sub(span.head_start);
            let end = end.min(ledger.last_frame().work);
            if end > span.start {
                let name = format!("{}, on its own thread", span.name);
                let row = depth + span.lane.index();
                slices.push(slice(&name, row, span.start.millis(), end.millis(), "thread"));
            }
        }
        slices
    }
}
