//! Finding the header, and then the rows under it.

use std::collections::VecDeque;
use std::io::Read;

use csv_core::Reader;

use crate::lines::{Line, Lines};
use crate::row::splitter;
use crate::{Fault, Header, Row};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// A header is looked for in so many lines.
const OPENING_LINES: usize = 200;
/// A note in a cell may have a few lines. Beyond these, its quote was never closed.
const MOST_LINES_IN_A_ROW: u64 = 20;

/// A table that is being read.
pub struct Sheet<R> {
    lines: Lines<R>,
    /// The first lines, which have been looked at and are still to be given.
    opening: VecDeque<Line>,
    separator: u8,
    splitter: Reader,
    line: Line,
    row: Row,
}

impl<R: Read> Sheet<R> {
    /// Starts on `source`. Until a header is found, rows start at the top and commas split nothing.
    pub fn open(source: R) -> Result<Self, Fault> {
        let (mut lines, mut opening, mut line) =
            (Lines::new(source), VecDeque::new(), Line::default());
        while opening.len() < OPENING_LINES && lines.read_into(&mut line)? {
            if line.number == 1 && line.text.starts_with(b"PK\x03\x04") {
                return Err(Fault::whole("this is a workbook or a zip file; save it as CSV"));
            }
            opening.push_back(line.clone());
        }
        let separator =
            if opening.iter().any(|line| line.text.contains(&b'\t')) { b'\t' } else { b';' };
        Ok(Self {
            lines,
            opening,
            separator,
            splitter: splitter(separator),
            line,
            row: Row::default(),
        })
    }

    /// Goes past the first row whose [plain names](crate::plain_name) pass `is_header`, and takes
    /// up the separator that gives it most cells.
    pub fn find_header(&mut self, is_header: impl Fn(&[String]) -> bool) -> Option<Header> {
        let lines = self.opening.iter().enumerate().filter(|(_, line)| !is_comment(line));
        let headers = lines.filter_map(|(index, line)| {
            let splits = SEPARATORS.into_iter().filter_map(|separator| {
                let mut row = Row::default();
                row.restart(line.number);
                row.add(line, &mut splitter(separator)).then(|| (separator, Header::new(row)))
            });
            let fitting = splits.filter(|(_, header)| is_header(header.names()));
            // Of equals the last is taken, so in a single column a comma is a decimal one.
            Some((index, fitting.max_by_key(|(_, header)| header.row().cells())?))
        });
        // A title may name a column by chance, and is then narrower than the header under it.
        let (index, (separator, header)) =
            headers.rev().max_by_key(|(_, (_, header))| header.row().width())?;
        self.opening.drain(..=index);
        (self.separator, self.splitter) = (separator, splitter(separator));
        Some(header)
    }

    /// What stands between two cells.
    pub fn separator(&self) -> char {
        self.separator.into()
    }

    /// The next row that holds anything and is no comment.
    pub fn next_row(&mut self) -> Result<Option<&Row>, Fault> {
        loop {
            if !self.next_line()? {
                return Ok(None);
            } else if self.line.text.is_empty() || is_comment(&self.line) {
                continue;
            }
            self.row.restart(self.line.number);
            while !self.row.add(&self.line, &mut self.splitter) {
                let was_cut = !self.line.has_end && self.line.number == self.row.line();
                if was_cut {
                    break;
                } else if self.line.number - self.row.line() >= MOST_LINES_IN_A_ROW
                    || !self.next_line()?
                {
                    return Err(Fault::at(
                        self.row.line(),
                        "a quote opens here and is never closed",
                    ));
                }
            }
            if self.row.width() > 0 || !self.row.has_end() && self.row.cells() == 0 {
                return Ok(Some(&self.row));
            }
        }
    }

    fn next_line(&mut self) -> Result<bool, Fault> {
        match self.opening.pop_front() {
            Some(line) => {
                self.line = line;
                Ok(true)
            }
            None => self.lines.read_into(&mut self.line),
        }
    }
}

/// A spreadsheet may have put it in quotes. `#N/A` and its like are values.
fn is_comment(line: &Line) -> bool {
    let text = line.text.trim_ascii_start();
    let text = text.strip_prefix(b"\"").unwrap_or(text);
    let is_error_value = [&b"#N/A"[..], b"#NUM!", b"#DIV/0!", b"#VALUE!", b"#REF!"];
    text.starts_with(b"//")
        || text.starts_with(b"#") && !is_error_value.iter().any(|it| text.starts_with(it))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<Vec<(u64, String)>, Fault> {
        let mut sheet = Sheet::open(bytes)?;
        let header = sheet.find_header(|names| names.iter().any(|it| it == "b")).unwrap();
        let (column, mut cells) = (header.column(&["b"])?.unwrap(), Vec::new());
        while let Some(row) = sheet.next_row()? {
            header.check_fits(row)?;
            cells.push((row.line(), row.cell(column).into_owned()));
        }
        Ok(cells)
    }

    #[test]
    fn rows_keep_their_lines_with_any_line_end() {
        for end in ["\n", "\r\n", "\r"] {
            let text = "Title\n\na; B \n\"two\nlines\";x\n;\n# no\n1;\"y;z\"".replace('\n', end);
            assert_eq!(read(text.as_bytes()), Ok(vec![(4, "x".into()), (8, "y;z".into())]));
        }
    }

    #[test]
    fn what_would_be_misread_is_refused_at_its_line() {
        for (text, line) in
            [("a,b\n1,2\n1,2,5\n", 3), ("a,b\n\"1,2\n3,4\n", 2), ("\nb,b\n", 2), ("b\n1\0", 2)]
        {
            assert_eq!(read(text.as_bytes()).unwrap_err().line, Some(line), "{text}");
        }
    }
}
