//! A file's lines, whatever its encoding and line ends.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::Fault;

/// Far above any row, so that a file which is no table is refused before it fills the memory.
const LONGEST_LINE: usize = 1 << 16;

/// `source` with no byte-order mark, and as UTF-8 if it has the mark of UTF-16.
pub fn decoded<R: Read>(source: R) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

#[derive(Clone, Default)]
pub(crate) struct Line {
    pub(crate) number: u64,
    pub(crate) text: Vec<u8>,
    pub(crate) has_end: bool,
}

pub(crate) struct Lines<R> {
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    count: u64,
    follows_return: bool,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(source: R) -> Self {
        let source = BufReader::with_capacity(1 << 18, decoded(source));
        Self { source, count: 0, follows_return: false }
    }

    /// Fills `line`, and says whether there was one.
    pub(crate) fn read_into(&mut self, line: &mut Line) -> Result<bool, Fault> {
        self.count += 1;
        (line.number, line.has_end) = (self.count, false);
        line.text.clear();
        while !line.has_end {
            let unreadable = |error| Fault::whole(format!("cannot read the file: {error}"));
            let bytes = self.source.fill_buf().map_err(unreadable)?;
            let Some(&first) = bytes.first() else { return Ok(!line.text.is_empty()) };
            if std::mem::take(&mut self.follows_return) && first == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = memchr::memchr3(b'\n', b'\r', 0, bytes);
            let length = end.unwrap_or(bytes.len());
            line.text.extend_from_slice(&bytes[..length]);
            if bytes.get(length) == Some(&0) {
                let cause = "this is not text, for it holds a zero byte; save it as CSV in UTF-8";
                return Err(Fault::at(line.number, cause));
            } else if line.text.len() > LONGEST_LINE {
                let cause = format!("this line is over {LONGEST_LINE} bytes long, so it is no row");
                return Err(Fault::at(line.number, cause));
            }
            (line.has_end, self.follows_return) =
                (end.is_some(), bytes.get(length) == Some(&b'\r'));
            self.source.consume(length + usize::from(line.has_end));
        }
        Ok(true)
    }
}
