//! One row, split into cells.

use std::borrow::Cow;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use crate::lines::Line;

/// The cells of one row.
#[derive(Clone, Debug, Default)]
pub struct Row {
    line: u64,
    has_end: bool,
    /// The cells, end to end. Both lists keep their room from row to row.
    bytes: Vec<u8>,
    ends: Vec<usize>,
    length: usize,
    cells: usize,
}

pub(crate) fn splitter(separator: u8) -> Reader {
    ReaderBuilder::new().delimiter(separator).build()
}

impl Row {
    /// The line on which it starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether a line end follows it. Only a file's last row can lack one.
    pub fn has_end(&self) -> bool {
        self.has_end
    }

    /// How many cells it has, empty or not.
    pub fn cells(&self) -> usize {
        self.cells
    }

    /// How many it has up to the last that is not empty.
    pub fn width(&self) -> usize {
        (0..self.cells).rposition(|column| !self.raw(column).is_empty()).map_or(0, |last| last + 1)
    }

    /// The text in `column`, without spaces around it. Beyond the last cell it is empty.
    pub fn cell(&self, column: usize) -> Cow<'_, str> {
        match String::from_utf8_lossy(self.raw(column)) {
            Cow::Borrowed(text) => Cow::Borrowed(unpadded(text)),
            Cow::Owned(text) => Cow::Owned(unpadded(&text).to_owned()),
        }
    }

    fn raw(&self, column: usize) -> &[u8] {
        if column >= self.cells {
            return &[];
        }
        let start = column.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.bytes[start..self.ends[column]].trim_ascii()
    }

    pub(crate) fn restart(&mut self, line: u64) {
        (self.line, self.length, self.cells) = (line, 0, 0);
    }

    /// Adds `line`, and says whether the row is whole. It is not while a quote is open.
    pub(crate) fn add(&mut self, line: &Line, splitter: &mut Reader) -> bool {
        self.has_end = line.has_end;
        let room = line.text.len() + 2;
        self.bytes.resize(self.bytes.len().max(self.length + room), 0);
        self.ends.resize(self.ends.len().max(self.cells + room), 0);
        // Empty input would tell the splitter that the file has ended.
        [&line.text[..], b"\n"].into_iter().filter(|part| !part.is_empty()).any(|part| {
            let (bytes, ends) = (&mut self.bytes[self.length..], &mut self.ends[self.cells..]);
            let (result, _, length, cells) = splitter.read_record(part, bytes, ends);
            (self.length, self.cells) = (self.length + length, self.cells + cells);
            result == ReadRecordResult::Record
        })
    }
}

/// After a separator and a space, CSV takes quotes for text.
fn unpadded(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(cell, str::trim)
}
