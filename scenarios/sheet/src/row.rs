//! One row, split into cells.

use std::borrow::Cow;

use csv::ByteRecord;

/// The cells of one row.
#[derive(Clone, Debug, Default)]
pub struct Row {
    pub(crate) line: u64,
    pub(crate) has_end: bool,
    pub(crate) record: ByteRecord,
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
        self.record.len()
    }

    /// How many cells it has, up to the last that is not empty.
    pub fn width(&self) -> usize {
        let is_filled = |column| !self.record[column].trim_ascii().is_empty();
        (0..self.cells()).rposition(is_filled).map_or(0, |last| last + 1)
    }

    /// The text of each cell that is not empty.
    pub fn filled(&self) -> impl Iterator<Item = Cow<'_, str>> {
        (0..self.cells()).map(|column| self.cell(column)).filter(|cell| !cell.is_empty())
    }

    /// The text in `column`, without spaces around it. Beyond the last cell it is empty.
    pub fn cell(&self, column: usize) -> Cow<'_, str> {
        match String::from_utf8_lossy(self.record.get(column).unwrap_or_default()) {
            Cow::Borrowed(text) => Cow::Borrowed(unpadded(text)),
            Cow::Owned(text) => Cow::Owned(unpadded(&text).to_owned()),
        }
    }
}

/// After a separator and a space, CSV takes quotes for text.
fn unpadded(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(cell, str::trim)
}
