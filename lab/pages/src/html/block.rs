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
pub enum Block {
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
    Link {
        text: String,
        to: String,
        after: String,
    },
    Picture {
        text: String,
        png: String,
    },
    /// Each is a figure and what it is.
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
    /// Hidden until it is clicked.
    Reveal {
        text: String,
        inside: Vec<Block>,
    },
    /// One case at a time, each with a button.
    Switch {
        cases: Vec<(String, Vec<Block>)>,
    },
    Flame {
        text: String,
        slices: Vec<Slice>,
    },
    /// One for each frame, on a scale up to `top`.
    Bars {
        text: String,
        unit: String,
        values: Vec<f32>,
        top: f32,
    },
    /// With `is_match`, on logarithmic scales and beside the line on which both are equal.
    Scatter {
        text: String,
        labels: [String; 2],
        series: Vec<(String, Vec<[f64; 2]>)>,
        is_match: bool,
    },
    Frames(Frames),
}

/// A run's frames over time.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Frames {
    /// Each is base64 of one little-endian `f32` for each bar.
    pub(super) columns: IndexMap<String, String>,
    pub(super) causes: Vec<String>,
    pub(super) frames_in_each: u64,
    /// In seconds.
    pub(super) end: f64,
    /// The least height of its scale, in milliseconds.
    pub(super) top: f64,
    pub(super) origin: String,
    /// If so, nothing is known of a frame but its time.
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
    pub fn heading(text: impl Into<String>) -> Self {
        Self::Heading { text: text.into() }
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::Text { text: text.into() }
    }

    pub fn note(text: impl Into<String>) -> Self {
        Self::Note { text: text.into() }
    }

    pub fn table(table: &Table, bar: Option<usize>) -> Self {
        Self::Table { rows: table.cells(), bar }
    }

    pub fn picture(text: &str, image: &Image) -> Self {
        Self::Picture { text: text.to_owned(), png: BASE64_STANDARD.encode(encode_png(image)) }
    }
}

pub(super) fn to_column(values: impl Iterator<Item = f32>) -> String {
    BASE64_STANDARD.encode(values.flat_map(f32::to_le_bytes).collect::<Vec<u8>>())
}
