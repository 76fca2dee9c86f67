//! Rewrites what people type and RON's parser refuses. Every line and column stays where it was.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

/// A regex cannot count, so it knows only this many `#` around a raw string, and nested comments.
const MOST_NESTING: usize = 8;

/// The first group is matched only so that nothing inside a string or a comment is. One that is never
/// closed runs to the end of the text, which keeps the search linear.
static PIECES: LazyLock<Regex> = LazyLock::new(|| {
    let raw_string = |count| format!(r#"r{0}".*?(?:"{0}|\z)"#, r"\#".repeat(count));
    let raw_strings = (0..=MOST_NESTING).map(raw_string).collect::<Vec<_>>().join("|");
    let comment = r"/\*(?:".repeat(MOST_NESTING) + &r".)*?(?:\*/|\z)|".repeat(MOST_NESTING);
    let pattern = format!(
        r#"(?xs)
          (?: {raw_strings} | "(?:\\.|[^"\\])*"? | '(?:\\.|[^'\\])' | {comment} //[^\n]* | \#!\[[^\]]* )
        | (?<version> (?i-u:version) [[:space:]\xA0]* : [[:space:]\xA0]* )? (?<number> -? [0-9.] [[:word:].+-]* )
        | (?<name> [[:alpha:]_] [[:word:]-]* )
          (?<call> (?: [[:space:]\xA0] | //[^\n]*\n | /\* (?:[^*]|\*+[^*/])* \*+/ )* \( )?
        | (?<hard_space> \xA0 )"#
    );
    Regex::new(&pattern).expect("the pattern is a constant")
});

pub(crate) fn tidied(text: &str) -> Cow<'_, str> {
    PIECES.replace_all(text, |piece: &Captures| {
        let group = |name| piece.name(name).map(|it| it.as_str());
        let padded = |new: &str, old: &str| format!("{new:0$}", old.len());
        // Text that is copied from a web page has no-break spaces.
        let soft = |text: &str| text.replace('\u{a0}', " ");
        match (group("number"), group("name"), group("call")) {
            (Some(number), ..) => {
                soft(group("version").unwrap_or_default()) + &padded(whole(number), number)
            }
            // The parser checks a struct's name itself, letter by letter.
            (_, Some(name), Some(call)) => padded(&capitalised(name), name) + &soft(call),
            (_, Some(name), None) => name.replace('-', "_"),
            _ => group("hard_space").map_or(piece[0].to_owned(), soft),
        }
    })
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
    let number =
        PIECES.captures_iter(text).find(|it| it.name("version").is_some())?.name("number")?;
    Some((whole(number.as_str()).parse().ok()?, number.start()))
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
