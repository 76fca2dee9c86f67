//! A small fixed-width font.

use crate::Rect;

/// The width of a character, with the gap after it, in pixels.
pub const GLYPH_WIDTH: i32 = 6;
/// The height of a character, with one row for descenders, in pixels.
pub const GLYPH_HEIGHT: i32 = 8;

/// ASCII from the space onwards, with `#` for ink, then a box. A line's last gap is its newline.
const SHEET: &[u8] = include_bytes!("font.txt");
const GLYPHS_ACROSS: i32 = 16;
const GLYPH_COUNT: i32 = 96;
const _: () = assert!(
    SHEET.len() as i32 == GLYPH_COUNT * GLYPH_WIDTH * GLYPH_HEIGHT,
    "font.txt needs lines of one length, ending in LF"
);

/// The rectangle that [`DrawList::text`](crate::DrawList::text) writes `text` in.
pub fn text_bounds(x: i32, y: i32, text: &str) -> Rect {
    Rect::new(x, y, text.chars().count() as i32 * GLYPH_WIDTH, GLYPH_HEIGHT)
}

/// Whether `character` has ink at `x`, `y` of its cell.
pub(crate) fn is_ink(character: char, x: i32, y: i32) -> bool {
    let glyph = match character {
        ' '..='~' => character as i32 - ' ' as i32,
        _ => GLYPH_COUNT - 1,
    };
    let line = glyph / GLYPHS_ACROSS * GLYPH_HEIGHT + y;
    SHEET[((line * GLYPHS_ACROSS + glyph % GLYPHS_ACROSS) * GLYPH_WIDTH + x) as usize] == b'#'
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn ink(character: char) -> Vec<bool> {
        let pixels = 0..GLYPH_WIDTH * GLYPH_HEIGHT;
        pixels.map(|i| is_ink(character, i % GLYPH_WIDTH, i / GLYPH_WIDTH)).collect()
    }

    #[test]
    fn no_two_characters_look_alike() {
        let shapes: BTreeSet<_> = (' '..='~').chain(['é']).map(ink).collect();
        assert_eq!(shapes.len(), GLYPH_COUNT as usize);
        assert!(!ink(' ').contains(&true));
    }
}
