//! The parts that a page is made of.

use base64::prelude::{BASE64_STANDARD, Engine};
use framelab_render_soft::Image;
use framelab_study::Slice;
use indexmap::IndexMap;
use serde::Serialize;

use crate::encode_png;
use crate::text::Table;

#[derive(Clone, Serialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(crate) enum Block {
    /// The sentences that a report opens with.
    Answer {
        sentences: Vec<String>,
    },
    Heading {
        text: String,
    },
    Text {
        text: String,
    },
    Note {
        text: String,
    },
    Code {
        text: String,
    },
    Picture {
        text: String,
        png: String,
    },
    /// Headline figures, each with its label.
    Tiles {
        items: Vec<[String; 2]>,
    },
    /// The first row is the headings. One column may have bars behind it.
    Table {
        rows: Vec<Vec<String>>,
        bar: Option<usize>,
    },
    Columns {
        columns: Vec<Vec<Block>>,
    },
    /// Columns whose charts of frames zoom together, on one scale.
    Linked {
        columns: Vec<Vec<Block>>,
    },
    /// A section that is collapsed until its `text` is clicked.
    Reveal {
        text: String,
        inside: Vec<Block>,
    },
    /// Tabs: one case is shown at a time, and each has a button.
    Switch {
        cases: Vec<(String, Vec<Block>)>,
    },
    Flame {
        text: String,
        slices: Vec<Slice>,
    },
    /// A scatter plot. With `is_match`, it has logarithmic axes and the line x = y.
    Scatter {
        text: String,
        labels: [String; 2],
        series: Vec<(String, Vec<[f64; 2]>)>,
        is_match: bool,
    },
    /// A figure against a setting. `marks` name places along the horizontal axis, and `limit` is a level to mark.
    Lines {
        text: String,
        labels: [String; 2],
        marks: Vec<(f64, String)>,
        series: Vec<(String, Vec<Option<Ranged>>)>,
        limit: Option<f64>,
        /// The mark at which the limit is first passed.
        found: Option<usize>,
    },
    /// A figure against two settings. `cells` is by row, and then by column.
    HeatMap {
        text: String,
        corner: String,
        rows: Vec<String>,
        columns: Vec<String>,
        cells: Vec<Vec<Option<Ranged>>>,
    },
    Frames(Frames),
}

/// A mean, with a range around it.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct Ranged {
    pub(super) mean: f64,
    pub(super) low: f64,
    pub(super) high: f64,
}

/// A run's frames over time.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Frames {
    /// Data by name. Each column is the base64 of one little-endian `f32` for each bar.
    pub(super) columns: IndexMap<String, String>,
    pub(super) causes: Vec<String>,
    pub(super) frames_in_each: u64,
    /// The length of the run, in seconds.
    pub(super) end: f64,
    pub(super) origin: String,
    /// Whether the frames are from a capture, which has only their times.
    pub(super) is_capture: bool,
    pub(super) slowest: Vec<OpenedFrame>,
}

#[derive(Clone, Serialize)]
pub(super) struct OpenedFrame {
    pub(super) frame: u64,
    pub(super) label: String,
    pub(super) inside: Vec<Block>,
}

impl Block {
    pub(crate) fn answer(answer: &framelab_study::Answer) -> Self {
        Self::Answer { sentences: answer.sentences().map(str::to_owned).collect() }
    }

    pub(crate) fn heading(text: impl Into<String>) -> Self {
        Self::Heading { text: text.into() }
    }

    pub(crate) fn text(text: impl Into<String>) -> Self {
        Self::Text { text: text.into() }
    }

    pub(crate) fn note(text: impl Into<String>) -> Self {
        Self::Note { text: text.into() }
    }

    pub(crate) fn table(table: &Table, bar: Option<usize>) -> Self {
        Self::Table { rows: table.cells(), bar }
    }

    pub(crate) fn picture(text: &str, image: &Image) -> Self {
        Self::Picture { text: text.to_owned(), png: BASE64_STANDARD.encode(encode_png(image)) }
    }
}

pub(super) fn to_column(values: impl Iterator<Item = f32>) -> String {
    BASE64_STANDARD.encode(values.flat_map(f32::to_le_bytes).collect::<Vec<u8>>())
}
