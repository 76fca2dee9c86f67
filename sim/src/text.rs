//! Text as people save it.

/// The text in `bytes`, with `\n` for its line ends, or else the line at which it stops being text.
/// It is UTF-8, or UTF-16 with a byte-order mark, which is what Windows PowerShell's `>` writes.
pub fn decode_text(bytes: &[u8]) -> Result<String, usize> {
    let (text, encoding, has_errors) = encoding_rs::UTF_8.decode(bytes);
    // `echo >>` leaves half a character at the end of UTF-16, which is no loss.
    let has_stray_byte = encoding != encoding_rs::UTF_8 && bytes.len() % 2 == 1;
    if has_stray_byte {
        return decode_text(&bytes[..bytes.len() - 1]);
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    match text.find(char::REPLACEMENT_CHARACTER).filter(|_| has_errors) {
        Some(error) => Err(text[..error].split('\n').count()),
        None => Ok(text),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        for bytes in [
            &b"a\n\xC3\xA9"[..],
            b"\xEF\xBB\xBF\xEF\xBB\xBFa\r\xC3\xA9",
            b"\xFE\xFF\0a\0\r\0\n\0\xE9",
            b"\xFF\xFEa\0\n\0\xE9\0",
            b"\xFF\xFEa\0\n\0\xE9\0\n",
        ] {
            assert_eq!(decode_text(bytes).as_deref(), Ok("a\né"), "{bytes:?}");
        }
    }

    #[test]
    fn another_encoding_is_refused_at_its_line() {
        assert_eq!(decode_text(b"a\r\nb\r\n\xE9"), Err(3));
    }
}
