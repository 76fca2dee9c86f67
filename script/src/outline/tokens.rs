//! Lua's source text as tokens. The text has compiled, so no mistake in it needs a message.

use std::ops::Range;

const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Name,
    /// A string. The token's text is what stands between the quotes.
    Text,
    /// A keyword, an operator or a number.
    Other,
}

struct Token<'a> {
    kind: Kind,
    text: &'a str,
    line: u32,
    /// The index after this token, or after the whole block or brackets that it opens.
    next: usize,
}

/// The tokens of one text. An index past either end stands for no token.
pub(crate) struct Tokens<'a>(Vec<Token<'a>>);

impl<'a> Tokens<'a> {
    pub(crate) fn of(mut rest: &'a str) -> Self {
        let (mut tokens, mut open, mut line) = (Vec::<Token>::new(), Vec::new(), 1);
        while !rest.is_empty() {
            let (length, token) = first_token(rest);
            if let Some((kind, text)) = token {
                let index = tokens.len();
                tokens.push(Token { kind, text, line, next: index + 1 });
                match (kind, text) {
                    (Kind::Other, "function" | "if" | "do" | "repeat" | "(" | "[" | "{") => {
                        open.push(index);
                    }
                    (Kind::Other, "end" | "until" | ")" | "]" | "}") => {
                        open.pop().into_iter().for_each(|opener| tokens[opener].next = index + 1);
                    }
                    _ => {}
                }
            }
            line += rest[..length].matches('\n').count() as u32;
            rest = &rest[length..];
        }
        Self(tokens)
    }

    pub(crate) fn all(&self) -> Range<usize> {
        0..self.0.len()
    }

    fn of_kind(&self, at: usize, kind: Kind) -> Option<&'a str> {
        self.0.get(at).filter(|it| it.kind == kind).map(|it| it.text)
    }

    pub(crate) fn name(&self, at: usize) -> Option<&'a str> {
        self.of_kind(at, Kind::Name)
    }

    pub(crate) fn string(&self, at: usize) -> Option<&'a str> {
        self.of_kind(at, Kind::Text)
    }

    /// The keyword, operator or number at `at`, or else an empty text.
    pub(crate) fn mark(&self, at: usize) -> &'a str {
        self.of_kind(at, Kind::Other).unwrap_or_default()
    }

    /// The same for the token before `at`.
    pub(crate) fn mark_before(&self, at: usize) -> &'a str {
        self.mark(at.wrapping_sub(1))
    }

    pub(crate) fn line(&self, at: usize) -> u32 {
        self.0.get(at).map_or(0, |it| it.line)
    }

    /// The index after the token at `at`, and after all that it encloses.
    pub(crate) fn skip(&self, at: usize) -> usize {
        self.0.get(at).map_or(at + 1, |it| it.next)
    }

    /// The first of `marks` from `start` on, outside any inner block or brackets; or else the end.
    pub(crate) fn find(&self, start: usize, marks: &[&str]) -> usize {
        let mut at = start;
        while at < self.0.len() && !marks.contains(&self.mark(at)) {
            at = self.skip(at);
        }
        at
    }

    /// The names of `a.b:c`, if such a path starts at `at`.
    pub(crate) fn path(&self, at: usize) -> Option<Vec<&'a str>> {
        let is_dot = |mark| matches!(mark, "." | ":");
        let mut path = vec![self.name(at).filter(|_| !is_dot(self.mark_before(at)))?];
        let dots = (at + 1..).step_by(2).take_while(|&dot| is_dot(self.mark(dot)));
        path.extend(dots.map_while(|dot| self.name(dot + 1)));
        Some(path)
    }

    /// Whether the arguments of a call start at `at`.
    pub(crate) fn opens_arguments(&self, at: usize) -> bool {
        matches!(self.mark(at), "(" | "{") || self.string(at).is_some()
    }

    /// The index after the operand that starts at `start`, with its fields and calls.
    pub(crate) fn end_of_operand(&self, start: usize) -> usize {
        let mut at = self.skip(start);
        loop {
            at = match self.mark(at) {
                "." | ":" | "and" => self.skip(at + 1),
                mark if mark == "[" || self.opens_arguments(at) => self.skip(at),
                _ => return at,
            };
        }
    }
}

/// The length of the token, the comment or the space that `text` starts with.
fn first_token(text: &str) -> (usize, Option<(Kind, &str)>) {
    let is_in_word = |it: char| it.is_ascii_alphanumeric() || it == '_';
    let first = text.chars().next().unwrap_or(' ');
    if let Some(comment) = text.strip_prefix("--") {
        let line = || comment.find('\n').unwrap_or(comment.len());
        (2 + long_string(comment).map_or_else(line, |(length, _)| length), None)
    } else if let Some((length, inside)) = long_string(text) {
        (length, Some((Kind::Text, inside)))
    } else if matches!(first, '"' | '\'') {
        let mut is_escaped = false;
        let end = text[1..].find(|it| {
            let is_end = it == first && !is_escaped;
            is_escaped = it == '\\' && !is_escaped;
            is_end
        });
        end.map_or((text.len(), None), |end| (end + 2, Some((Kind::Text, &text[1..=end]))))
    } else if is_in_word(first) {
        let is_number = first.is_ascii_digit();
        let end = text.find(|it| !(is_in_word(it) || is_number && it == '.'));
        let word = &text[..end.unwrap_or(text.len())];
        let kind = if is_number || KEYWORDS.contains(&word) { Kind::Other } else { Kind::Name };
        (word.len(), Some((kind, word)))
    } else {
        let long =
            ["...", "..", "==", "~=", "<=", ">=", "::"].iter().find(|it| text.starts_with(**it));
        let length = long.map_or(first.len_utf8(), |it| it.len());
        (length, (!first.is_whitespace()).then(|| (Kind::Other, &text[..length])))
    }
}

/// The length and the inside of `[==[ ... ]==]`, if `text` starts with one.
fn long_string(text: &str) -> Option<(usize, &str)> {
    let rest = text.strip_prefix('[')?.trim_start_matches('=').strip_prefix('[')?;
    let bracket = text.len() - rest.len();
    let end = rest.find(&format!("]{}]", "=".repeat(bracket - 2)));
    Some(end.map_or((text.len(), rest), |end| (end + 2 * bracket, &rest[..end])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_strings_hide_what_is_in_them() {
        let tokens = Tokens::of("a --[==[ b ]]\n]==] 'c\\'d' -- e\n[[f\n]] g.h(1.5, \"\\\\\") é");
        let found: Vec<_> = tokens.0.iter().map(|it| (it.text, it.line)).collect();
        let last = ["g", ".", "h", "(", "1.5", ",", "\\\\", ")", "é"].map(|it| (it, 4));
        assert_eq!(found, [&[("a", 1), ("c\\'d", 2), ("f\n", 3)][..], &last].concat());
        assert_eq!((tokens.path(3), tokens.path(5)), (Some(vec!["g", "h"]), None));
        assert_eq!(tokens.end_of_operand(3), 11);
    }
}
