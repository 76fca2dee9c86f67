//! Rewrites what people type and RON's parser refuses. Every line and column stays where it was.

/// A stretch of a RON text.
enum Piece<'a> {
    /// A string, a comment or an attribute, in which nothing is changed. One that is never closed runs to the end.
    Literal(&'a str),
    Number(&'a str),
    Name(&'a str),
    Sign(&'a str),
}

/// Each piece of `text`, with the text that follows it.
fn pieces(text: &str) -> impl Iterator<Item = (Piece<'_>, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let word_with = |signs: &str| {
            rest.find(|it: char| !it.is_ascii_alphanumeric() && !signs.contains(it))
                .unwrap_or(rest.len())
        };
        let (kind, length): (fn(_) -> _, _) = match (literal_length(rest), rest.as_bytes()) {
            (Some(length), _) => (Piece::Literal, length),
            (_, [b'0'..=b'9' | b'.', ..] | [b'-', b'0'..=b'9' | b'.', ..]) => {
                (Piece::Number, word_with("_.+-"))
            }
            (_, [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..]) => (Piece::Name, word_with("_-")),
            _ => (Piece::Sign, rest.chars().next()?.len_utf8()),
        };
        let piece;
        (piece, rest) = rest.split_at(length);
        Some((kind(piece), rest))
    })
}

/// The length of the literal that `text` starts with, if it does.
fn literal_length(text: &str) -> Option<usize> {
    let up_to = |from: usize, end: &str| {
        text[from..].find(end).map_or(text.len(), |at| from + at + end.len())
    };
    Some(match text.as_bytes() {
        [b'/', b'/', ..] => up_to(0, "\n"),
        [b'#', b'!', b'[', ..] => up_to(0, "]"),
        [b'/', b'*', ..] => comment_length(text.as_bytes()),
        [b'"', rest @ ..] => {
            let mut is_escaped = false;
            let is_end = |&it: &u8| {
                !std::mem::replace(&mut is_escaped, false) && {
                    is_escaped = it == b'\\';
                    it == b'"'
                }
            };
            rest.iter().position(is_end).map_or(text.len(), |at| at + 2)
        }
        [b'\'', b'\\', _, b'\'', ..] => 4,
        [b'\'', _, b'\'', ..] => 3,
        [b'r', rest @ ..] => {
            let hashes = rest.iter().position(|&it| it != b'#').filter(|&it| rest[it] == b'"')?;
            up_to(hashes + 2, &format!("\"{}", &text[1..=hashes]))
        }
        _ => return None,
    })
}

/// Comments nest.
fn comment_length(text: &[u8]) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < text.len() {
        (at, depth) = match text[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}

/// The pieces of `text` that are neither spaces nor comments.
fn meaningful(text: &str) -> impl Iterator<Item = (Piece<'_>, &str)> {
    pieces(text).filter(|(piece, _)| match piece {
        Piece::Literal(text) => !text.starts_with('/'),
        Piece::Sign(sign) => !sign.trim().is_empty(),
        _ => true,
    })
}

pub(crate) fn tidied(text: &str) -> String {
    let mut tidy = String::with_capacity(text.len());
    let padded = |new: &str, old: &str| format!("{new:0$}", old.len());
    for (piece, rest) in pieces(text) {
        match piece {
            Piece::Number(number) => tidy += &padded(whole(number), number),
            // The parser checks a struct's name itself, letter by letter.
            Piece::Name(name) if matches!(meaningful(rest).next(), Some((Piece::Sign("("), _))) => {
                tidy += &padded(&capitalised(name), name)
            }
            Piece::Name(name) => tidy += &name.replace('-', "_"),
            // Text that is copied from a web page has no-break spaces.
            Piece::Sign("\u{a0}") => tidy.push(' '),
            Piece::Literal(same) | Piece::Sign(same) => tidy += same,
        }
    }
    tidy
}

/// The one spelling of a struct's name that the parser is shown: `RomMap` and `rom-map` as `Rommap`.
pub(crate) fn capitalised(name: &str) -> String {
    let mut name = name.replace(['-', '_'], "").to_ascii_lowercase();
    if let Some(first) = name.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    name
}

/// `6.0` as `6`, which a field for any kind of number takes. `-0.0` would lose its sign.
fn whole(number: &str) -> &str {
    let digits = number.trim_end_matches('0').strip_suffix('.');
    digits.filter(|&it| it != "-0" && it.parse::<i128>().is_ok()).unwrap_or(number)
}

/// The number in the first `version` field, and the byte at which it starts.
pub(crate) fn version(text: &str) -> Option<(u32, usize)> {
    pieces(text)
        .find_map(|(piece, rest)| {
            let mut after = meaningful(rest);
            let is_field =
                matches!(piece, Piece::Name(name) if name.eq_ignore_ascii_case("version"));
            match (is_field && matches!(after.next()?.0, Piece::Sign(":")))
                .then(|| after.next())??
            {
                (Piece::Number(number), rest) => {
                    Some((number, text.len() - rest.len() - number.len()))
                }
                _ => None,
            }
        })
        .and_then(|(number, at)| Some((whole(number).parse().ok()?, at)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_and_comments_are_left_alone() {
        let kept = r###"("a-b 6.0 \" é\\", r#"a-b " 6.0"#, /* a-b /* " */ 6.0 */ '"', 1e-3, 0.50, -0.0, // a-b "
            "###;
        let text = format!("{kept}a-b:\u{a0}-6.00, rom_map (x: 10.0))");
        assert_eq!(tidied(&text), format!("{kept}a_b: -6   , Rommap  (x: 10  ))"));
    }

    #[test]
    fn a_version_is_found_only_in_its_field() {
        assert_eq!(
            version("(about: \"version: 3\", /* version: 4 */ VERSION : 7.0)"),
            Some((7, 49))
        );
        assert_eq!(version("(subversion: 2)"), None);
    }
}
