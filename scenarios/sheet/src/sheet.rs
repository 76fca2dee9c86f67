//! Finding the header, and then the rows under it.

use std::io::{BufRead, BufReader, Cursor, Read};

use crate::rows::{LONGEST_LINE, Rows, check_is_text};
use crate::text::UnixLines;
use crate::{Fault, Header, Row, decoded};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// A header is looked for in this many lines.
const OPENING_LINES: usize = 200;

/// A table that is being read.
pub struct Sheet<'a> {
    header: Option<Header>,
    separator: u8,
    rows: Rows<Box<dyn BufRead + 'a>>,
    row: Row,
}

impl<'a> Sheet<'a> {
    /// Starts on `source`, after the row whose [plain names](crate::plain_name) pass `is_header`.
    /// If there is no such row, it starts at the top, and commas split nothing.
    pub fn open(
        source: impl Read + 'a,
        is_header: impl Fn(&[String]) -> bool,
    ) -> Result<Self, Fault> {
        let source = UnixLines::new(decoded(source));
        let (mut text, mut lines) = (BufReader::with_capacity(1 << 18, source), Vec::new());
        for _ in 0..OPENING_LINES {
            let (mut line, mut limited) = (Vec::new(), (&mut text).take(LONGEST_LINE as u64 + 2));
            limited.read_until(b'\n', &mut line).map_err(Fault::unreadable)?;
            lines.push(line);
        }
        if lines[0].starts_with(b"PK\x03\x04") {
            return Err(Fault::whole("this is a workbook or a zip file; save it as CSV"));
        }
        let (separator, header) = match find_header(&lines, is_header)? {
            Some((separator, header)) => (separator, Some(header)),
            None if lines.iter().any(|line| line.contains(&b'\t')) => (b'\t', None),
            None => (b';', None),
        };
        let lines_before = header.as_ref().map_or(0, |header| header.row().line());
        let rest = Cursor::new(lines[lines_before as usize..].concat()).chain(text);
        let rows = Rows::new(Box::new(rest) as _, separator, lines_before);
        Ok(Self { header, separator, rows, row: Row::default() })
    }

    /// The row that names the columns, if there is one.
    pub fn header(&self) -> Option<&Header> {
        self.header.as_ref()
    }

    /// What stands between two cells.
    pub fn separator(&self) -> char {
        self.separator.into()
    }

    /// The next row that holds anything and is not a comment.
    pub fn next_row(&mut self) -> Result<Option<&Row>, Fault> {
        while self.rows.read_into(&mut self.row)? {
            let is_cut_short = !self.row.has_end() && self.row.cells() == 0;
            if self.row.width() > 0 || is_cut_short {
                return Ok(Some(&self.row));
            }
        }
        Ok(None)
    }
}

/// The widest of `lines` that passes `is_header`, with the separator that gives it the most cells.
fn find_header(
    lines: &[Vec<u8>],
    is_header: impl Fn(&[String]) -> bool,
) -> Result<Option<(u8, Header)>, Fault> {
    let (mut best, mut has_rows) = (None::<(u8, Header)>, false);
    for (lines_before, line) in (0..).zip(lines).filter(|(_, line)| !line.is_empty()) {
        check_is_text(line, lines_before + 1)?;
        let headers = SEPARATORS.into_iter().filter_map(|separator| {
            let (mut row, text) = (Row::default(), line.chain(&b"\n"[..]));
            let has_row = Rows::new(text, separator, lines_before).read_into(&mut row).ok()?;
            has_row.then(|| (separator, Header::new(row)))
        });
        // Of equals the last is taken, so in a single column a comma is a decimal comma.
        let fitting = headers.filter(|(_, header)| is_header(header.names()));
        let found = fitting.max_by_key(|(_, header)| header.row().cells());
        // Unreal writes its header again under the rows, with the columns that have come since.
        let first_names = best.as_ref().map(|(_, first)| &first.names()[..first.row().width()]);
        let found = found.filter(|(_, it)| {
            !first_names
                .is_some_and(|first| first.len() > 1 && it.names().starts_with(first) && has_rows)
        });
        has_rows |= best.is_some() && found.is_none();
        // A title may name a column by chance, and is then narrower than the header under it.
        best = found.into_iter().chain(best).max_by_key(|(_, header)| header.row().width());
    }
    Ok(best)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Result<Vec<(u64, String)>, Fault> {
        let mut sheet = Sheet::open(bytes, |names| names.iter().any(|it| it == "b"))?;
        let header = sheet.header().unwrap().clone();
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
    fn only_a_last_row_without_a_line_end_says_so() {
        for (text, expected) in [
            ("a,b\r\n1,2\r\n3,4\r\n", [(2, true, 2), (3, true, 2)]),
            ("a,b\n1,2\n\n3,4", [(2, true, 2), (4, false, 2)]),
            ("a,b\n1,2\n3,\"4\n5\"", [(2, true, 2), (3, false, 2)]),
            ("a,b\n1,2\n3,\"4", [(2, true, 2), (3, false, 1)]),
        ] {
            let mut sheet = Sheet::open(text.as_bytes(), |names| names == ["a", "b"]).unwrap();
            let mut next =
                || sheet.next_row().unwrap().map(|it| (it.line(), it.has_end(), it.cells()));
            assert_eq!(
                [next(), next(), next()],
                [Some(expected[0]), Some(expected[1]), None],
                "{text}"
            );
        }
    }

    #[test]
    fn a_comment_is_one_line_whatever_quotes_it_has() {
        for comment in ["# a,\"b", "\"# a", " // a,\"", "\t# a"] {
            for separator in [",", "\t"] {
                let text = format!("{comment}\na,b\n1,x\n{comment}\n2,y\n{comment}");
                let rows = read(text.replace(',', separator).as_bytes());
                assert_eq!(rows, Ok(vec![(3, "x".into()), (5, "y".into())]), "{text}");
            }
        }
    }

    #[test]
    fn a_line_inside_quotes_is_never_a_comment() {
        assert_eq!(read(b"a,b\n1,\"x\n\n# y\"\n"), Ok(vec![(2, "x\n\n# y".into())]));
    }

    #[test]
    fn a_quote_that_is_never_closed_swallows_no_row() {
        for rest in ["\n", "\n3,4", "\n3,4\n", &format!("{}\"\n", "\n".repeat(21))] {
            let fault = read(format!("a,b\n1,2\n1,\"2{rest}").as_bytes()).unwrap_err();
            assert_eq!(fault, Fault::at(3, "a quote opens here and is never closed"), "{rest}");
        }
    }

    #[test]
    fn an_endless_line_or_quote_is_refused_at_its_line() {
        for start in ["a,b\n1,2\n", "a,b\n1,2\n\""] {
            let padding = "1,2\n".repeat(300);
            let source = Cursor::new(start.replace("1,2\n", &padding)).chain(std::io::repeat(b'7'));
            let mut sheet = Sheet::open(source, |names| names == ["a", "b"]).unwrap();
            let fault = std::iter::repeat_with(|| sheet.next_row().err()).flatten().next().unwrap();
            assert_eq!(fault.line, Some(302));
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
