//! Text as people save it.

/// The text in `bytes`, with `\n` for its line ends, or else the line at which it stops being text.
pub fn decode_text(bytes: &[u8]) -> Result<String, usize> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units).map_err(|_| 1_usize)
    };
    let text = match bytes {
        // What Windows PowerShell's `>` writes.
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
            bytes[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n').count()
        })?,
    };
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}
