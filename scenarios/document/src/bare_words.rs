//! The names and numbers of a RON text, apart from its strings and comments.

use std::ops::Range;

/// Text that is copied from a web page has these.
pub(crate) const HARD_SPACE: &str = "\u{a0}";

/// Where each stands, in bytes. A [`HARD_SPACE`] counts as one too.
pub(crate) fn bare_words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (end, &text[end..]);
            let first = rest.chars().next()?;
            if let Some(length) = text_at_start(rest).or_else(|| comment_at_start(rest)) {
                end += length;
            } else if is_in_word(first) {
                end += rest.find(|it| !is_in_word(it)).unwrap_or(rest.len());
                return Some(start..end);
            } else if rest.starts_with(HARD_SPACE) {
                end += HARD_SPACE.len();
                return Some(start..end);
            } else {
                end += first.len_utf8();
            }
        }
    })
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '-' | '.')
}

/// The length of the string or the character that `rest` starts with. An open one runs to the end.
fn text_at_start(rest: &str) -> Option<usize> {
    if let Some(after_r) = rest.strip_prefix('r') {
        let inside = after_r.trim_start_matches('#').strip_prefix('"')?;
        let opening = rest.len() - inside.len();
        let closing = format!("\"{}", "#".repeat(opening - 2));
        return Some(inside.find(&closing).map_or(rest.len(), |at| opening + at + closing.len()));
    }
    let quote = rest.bytes().next().filter(|it| matches!(it, b'"' | b'\''))?;
    let mut is_escaped = true;
    let closing = rest.bytes().position(|byte| {
        let was_escaped = is_escaped;
        is_escaped = byte == b'\\' && !was_escaped;
        byte == quote && !was_escaped
    });
    Some(closing.map_or(rest.len(), |at| at + 1))
}

fn comment_at_start(rest: &str) -> Option<usize> {
    if rest.starts_with("//") {
        return Some(rest.find('\n').unwrap_or(rest.len()));
    }
    let (mut inside, mut depth) = (rest.strip_prefix("/*")?.as_bytes(), 1);
    while depth > 0 {
        (inside, depth) = match inside {
            [b'/', b'*', after @ ..] => (after, depth + 1),
            [b'*', b'/', after @ ..] => (after, depth - 1),
            [_, after @ ..] => (after, depth),
            [] => break,
        };
    }
    Some(rest.len() - inside.len())
}

#[cfg(test)]
mod tests {
    use super::bare_words;

    #[test]
    fn strings_and_comments_hide_their_words() {
        let text = r###"(a-b: "x \" é\\", row: r#"y " z"#, /* p /* q */ r */ c: '"', // s
            d: [6.0, -1], e: "open"###;
        let words: Vec<_> = bare_words(text).map(|at| &text[at]).collect();
        assert_eq!(words, ["a-b", "row", "c", "d", "6.0", "-1", "e"]);
    }
}
