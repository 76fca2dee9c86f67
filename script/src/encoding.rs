//! Lua files that are not UTF-8. Lua takes any bytes in a comment or a string, and so does framelab.

use std::borrow::Cow;

/// Source text holds a byte that is not UTF-8 as this character plus the byte. They are for private use.
const FIRST_STAND_IN: u32 = 0x10_FE00;

/// The text of a Lua file, or else the line at which it is broken UTF-16.
pub(crate) fn source_text(bytes: &[u8]) -> Result<String, usize> {
    if bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF") {
        return framelab_sim::decode_text(bytes);
    }
    let stand_in = |&byte: &u8| char::from_u32(FIRST_STAND_IN + u32::from(byte));
    let chunks = bytes.utf8_chunks();
    let text: String = chunks
        .flat_map(|it| it.valid().chars().chain(it.invalid().iter().filter_map(stand_in)))
        .collect();
    framelab_sim::decode_text(text.as_bytes())
}

/// The bytes that [`source_text`] was given.
pub(crate) fn source_bytes(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for letter in text.chars() {
        match u8::try_from(u32::from(letter).wrapping_sub(FIRST_STAND_IN)) {
            Ok(byte) => bytes.push(byte),
            Err(_) => bytes.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    bytes
}

/// A Lua string for people to read. What is not UTF-8 is shown as Windows-1252.
pub(crate) fn shown(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map(Cow::from).unwrap_or_else(|_| {
        let legacy = |bytes| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0;
        bytes
            .utf8_chunks()
            .flat_map(|it| [it.valid().into(), legacy(it.invalid())])
            .collect::<String>()
            .into()
    })
}
