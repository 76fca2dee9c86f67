//! Users' text in Markdown.
//!
//! What could be taken for markup goes into a code span. A backslash would not do: GitHub still
//! makes a mention of `\@name`, and a link of `\#12`.

/// `text` as one code span, on one line.
pub(super) fn code(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest_run + 1);
    // Markdown drops one space from each end of a span.
    let pad = if longest_run > 0 { " " } else { "" };
    format!("{fence}{pad}{text}{pad}{fence}")
}

/// A sentence of ours, with the user's names in it, on one line. Our `quoted` parts stay code.
pub(super) fn sentence(text: &str) -> String {
    let (mut words, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() {
        let (word, after) = split_quoted(rest).unwrap_or_else(|| {
            let (word, after) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
            (safe_word(word, words.is_empty()), after)
        });
        words.push(word);
        rest = after.trim_start();
    }
    words.join(" ")
}

/// A sentence for a table's cell, which a bar would end even inside a code span.
pub(super) fn cell(text: &str) -> String {
    // A cell cannot start a list, so a figure needs no care for its sign.
    if text.split_whitespace().all(is_plain) {
        return text.split_whitespace().collect::<Vec<_>>().join(" ");
    }
    sentence(text).replace('|', "\\|")
}

/// If `text` starts with a quoted part: that part as code, with the punctuation after it, and the rest.
fn split_quoted(text: &str) -> Option<(String, &str)> {
    let (quoted, after) = text.strip_prefix('`')?.split_once('`')?;
    let (marks, rest) = after.split_at(after.find(char::is_whitespace).unwrap_or(after.len()));
    let is_ours = !quoted.is_empty() && marks.chars().all(is_punctuation);
    is_ours.then(|| (code(quoted) + marks, rest))
}

fn safe_word(word: &str, starts_line: bool) -> String {
    let bare = word.trim_end_matches(is_punctuation);
    let starts_block = starts_line && !word.starts_with(char::is_alphabetic);
    if bare.is_empty() || (is_plain(word) && !starts_block) {
        return word.to_owned();
    }
    code(bare) + &word[bare.len()..]
}

fn is_punctuation(c: char) -> bool {
    ".,:;".contains(c)
}

fn is_plain(word: &str) -> bool {
    let is_link = word.contains("://") || word.to_lowercase().contains("www.");
    let is_emoji = word.matches(':').count() > 1;
    // An underscore between two letters is no emphasis.
    let has_emphasis = word.contains('_')
        && word.split('_').enumerate().any(|(index, part)| {
            let is_last = index == word.matches('_').count();
            (index > 0 && !part.starts_with(char::is_alphanumeric))
                || (!is_last && !part.ends_with(char::is_alphanumeric))
        });
    let has_markup = word.contains(|c: char| "\\`*[]<>&|~@#$".contains(c) || c.is_control());
    !(is_link || is_emoji || has_emphasis || has_markup)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_could_be_markup_becomes_code() {
        for (text, markdown) in [
            ("The best fix is `four`: it saves 5%.", "The best fix is `four`: it saves 5%."),
            ("my_mod.lua, and _x_ or a*b.", "my_mod.lua, and `_x_` or `a*b`."),
            ("scale:@me=2 <b>\n# 1", "`scale:@me=2` `<b>` `#` 1"),
            ("1. of a`b", "`1`. of `` a`b ``"),
            ("see www.example.org :cat:", "see `www.example.org` `:cat`:"),
        ] {
            assert_eq!(sentence(text), markdown);
        }
        assert_eq!([cell("-1.5"), cell("a|b")], ["-1.5", "`a\\|b`"]);
    }
}
