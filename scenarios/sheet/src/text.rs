//! A file's text as a stream, whatever its encoding and line ends.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// `source` with no byte-order mark, and as UTF-8 if it has the mark of UTF-16.
pub fn decoded<R: Read>(source: R) -> DecodeReaderBytes<R, Vec<u8>> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// Ends every line with `\n`, since the `csv` crate counts no other line end.
pub(crate) struct UnixLines<R> {
    source: R,
    follows_return: bool,
}

impl<R> UnixLines<R> {
    pub(crate) fn new(source: R) -> Self {
        Self { source, follows_return: false }
    }
}

impl<R: Read> Read for UnixLines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let (length, mut start, mut kept) = (self.source.read(buffer)?, 0, 0);
        while start < length {
            if std::mem::take(&mut self.follows_return) && buffer[start] == b'\n' {
                start += 1;
            }
            let found = memchr::memchr(b'\r', &buffer[start..length]).map(|at| start + at);
            if let Some(at) = found {
                buffer[at] = b'\n';
            }
            let end = found.map_or(length, |at| at + 1);
            buffer.copy_within(start..end, kept);
            (kept, start, self.follows_return) = (kept + end - start, end, found.is_some());
        }
        // Giving no bytes would say that the file has ended.
        if kept == 0 && length > 0 { self.read(buffer) } else { Ok(kept) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_end_may_be_split_between_two_reads() {
        let bytes = b"a\r\nb\r\r\n\nc\rd\r\n";
        for (first, second) in (0..bytes.len()).map(|at| bytes.split_at(at)) {
            let text = std::io::read_to_string(UnixLines::new(first.chain(second)));
            assert_eq!(text.unwrap(), "a\nb\n\n\nc\nd\n");
        }
    }
}
