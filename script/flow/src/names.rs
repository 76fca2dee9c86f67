//! Putting a graph's text into Lua safely: as a name, a string or a comment, and never as code.

use std::collections::BTreeSet;

use super::file::Constant;

const KEYWORDS: &str = "and break do else elseif end false for function goto if in local nil not or repeat return then true until while";
/// The globals that compiled code and declared nodes may use. The API's names begin with capitals, and ours
/// never do.
const IN_USE: &str = "init update orig dt state lists flow_state assert collectgarbage coroutine debug error getmetatable \
    io ipairs load loadstring math next os package pairs pcall print rawequal rawget rawlen rawset require select \
    setmetatable string table tonumber tostring type unpack utf8 warn xpcall";

pub(super) fn is_identifier(name: &str) -> bool {
    name.starts_with(|it: char| it.is_ascii_alphabetic())
        && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
        && !KEYWORDS.split(' ').any(|keyword| keyword == name)
}

/// The names that have been given out.
#[derive(Default)]
pub(super) struct Names(BTreeSet<String>);

impl Names {
    /// A name that is not taken yet, as close to `text` as possible.
    pub(super) fn like(&mut self, text: &str) -> String {
        let words =
            text.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut stem = format!("{:.40}", words.collect::<Vec<_>>().join("_").to_ascii_lowercase());
        if !is_identifier(&stem) || IN_USE.split(' ').any(|used| used == stem) {
            stem = format!("the_{stem}");
        }
        let candidates =
            [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
        { candidates }.find(|name| self.0.insert(name.clone())).unwrap_or(stem)
    }
}

pub(super) fn string(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => format!("\\u{{{:x}}}", u32::from(letter)),
        _ => letter.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// `text` as a comment on one line. The space keeps `[[` from opening a long comment.
pub(super) fn comment(text: &str) -> String {
    format!("-- {}", text.replace(char::is_control, " "))
}

pub(super) fn constant(constant: &Constant) -> String {
    let number = |it: f64| {
        if it.fract() == 0.0 && it.abs() < 1e15 { format!("{it}") } else { format!("{it:?}") }
    };
    match constant {
        Constant::Bool(it) => it.to_string(),
        Constant::Number(it) => number(*it),
        Constant::Text(it) => string(it),
        Constant::Vector([x, y, 0.0]) => format!("Vector3({}, {})", number(*x), number(*y)),
        Constant::Vector(all) => format!("Vector3({})", all.map(number).join(", ")),
    }
}
