//! Splits text into rows, with the `csv` crate, and keeps the line of each row.

use std::io::{BufRead, Cursor, Read};

use crate::{Fault, Row};

/// Far above any row, so that a file which is no table is refused before it fills the memory.
pub(crate) const LONGEST_LINE: usize = 1 << 16;
/// A note in a cell may have a few lines. Beyond these, its quote was never closed.
const MOST_LINES_IN_A_ROW: u64 = 20;

pub(crate) struct Rows<R>(csv::Reader<Feed<R>>);

impl<R: BufRead> Rows<R> {
    /// `text` has `\n` for its line ends, and starts after `lines_before` lines of its file.
    pub(crate) fn new(text: R, separator: u8, lines_before: u64) -> Self {
        let line = Cursor::default();
        let feed = Feed { text, line, number: lines_before, has_end: true, row_start: None };
        let mut builder = csv::ReaderBuilder::new();
        Self(builder.delimiter(separator).has_headers(false).flexible(true).from_reader(feed))
    }

    /// Fills `row`, and says whether there was one.
    pub(crate) fn read_into(&mut self, row: &mut Row) -> Result<bool, Fault> {
        let has_row = self.0.read_byte_record(&mut row.record).map_err(|error| {
            let csv::ErrorKind::Io(cause) = error.kind() else { return Fault::unreadable(error) };
            let fault = cause.get_ref().and_then(|it| it.downcast_ref());
            fault.cloned().unwrap_or_else(|| Fault::unreadable(cause))
        })?;
        let feed = self.0.get_mut();
        (row.line, row.has_end) = (feed.row_start.take().unwrap_or_default(), feed.has_end);
        if has_row && feed.line.get_ref().is_empty() {
            // The file was cut inside the quotes of the last cell.
            row.record.truncate(row.cells() - 1);
        }
        Ok(has_row)
    }
}

/// Gives the `csv` crate one line at a time, and no comment. That crate would let a quote in a
/// comment, or one that is never closed, swallow the rows under it.
struct Feed<R> {
    text: R,
    /// The latest line, which always ends in `\n`. It is empty at the end of the text.
    line: Cursor<Vec<u8>>,
    number: u64,
    /// Whether the latest line has a line end in the file.
    has_end: bool,
    /// The first line of the row that is being read. Only an open quote asks for a second.
    row_start: Option<u64>,
}

impl<R: BufRead> Read for Feed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        if self.line.fill_buf()?.is_empty() {
            self.next_line().map_err(std::io::Error::other)?;
        }
        self.line.read(buffer)
    }
}

impl<R: BufRead> Feed<R> {
    fn next_line(&mut self) -> Result<(), Fault> {
        self.line.set_position(0);
        let line = self.line.get_mut();
        loop {
            line.clear();
            let mut limited = (&mut self.text).take(LONGEST_LINE as u64 + 1);
            limited.read_until(b'\n', line).map_err(Fault::unreadable)?;
            if let Some(start) = self.row_start {
                let is_cut = !self.has_end && self.number == start;
                if self.number - start >= MOST_LINES_IN_A_ROW || line.is_empty() && !is_cut {
                    return Err(Fault::at(start, "a quote opens here and is never closed"));
                }
            }
            let Some(&last) = line.last() else { return Ok(()) };
            (self.number, self.has_end) = (self.number + 1, last == b'\n');
            line.extend((!self.has_end).then_some(b'\n'));
            check_is_text(line, self.number)?;
            if self.row_start.is_some() || line != b"\n" && !is_comment(line) {
                self.row_start.get_or_insert(self.number);
                return Ok(());
            }
        }
    }
}

/// Refuses a line, given with its line end, that no table would have.
pub(crate) fn check_is_text(line: &[u8], number: u64) -> Result<(), Fault> {
    if memchr::memchr(0, line).is_some() {
        Err(Fault::at(number, "this is not text: it holds a zero byte; save it as CSV in UTF-8"))
    } else if line.len() > LONGEST_LINE + 1 {
        let cause = format!("this line is over {LONGEST_LINE} bytes long, so it is not a row");
        Err(Fault::at(number, cause))
    } else {
        Ok(())
    }
}

/// A spreadsheet may have put a comment in quotes. `#N/A` and its like are values.
fn is_comment(line: &[u8]) -> bool {
    let text = line.trim_ascii_start();
    let text = text.strip_prefix(b"\"").unwrap_or(text);
    let error_values = [&b"#N/A"[..], b"#NUM!", b"#DIV/0!", b"#VALUE!", b"#REF!"];
    text.starts_with(b"//")
        || text.starts_with(b"#") && !error_values.iter().any(|it| text.starts_with(it))
}
