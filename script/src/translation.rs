//! Mods that are written in something else, and become Lua.

use std::sync::Arc;

/// Lua that stands for a mod's first file.
#[derive(Clone, Debug)]
pub struct Translation {
    /// The code.
    pub lua: String,
    /// What an error calls each of its lines, in place of a number that the author never saw.
    pub line_names: Vec<String>,
}

/// Gives the text of a file in the mod's folder, if there is one of that name.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Option<String>, String>;

/// It is asked again at each reload.
pub type Translator = Arc<dyn Fn(ReadFile) -> Result<Translation, String> + Send + Sync>;

/// `message`, with each `file:line` in it changed to that line's name.
pub(crate) fn name_lines(message: &str, file: &str, names: &[String]) -> String {
    let mark = format!("{file}:");
    let mut pieces = message.split(&mark);
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(start, |named, piece| {
        let rest = piece.trim_start_matches(|it: char| it.is_ascii_digit());
        let line = piece[..piece.len() - rest.len()].parse::<usize>().ok();
        match line.and_then(|line| names.get(line.checked_sub(1)?).or(names.last())) {
            Some(name) => format!("{named}{name}{rest}"),
            None => format!("{named}{mark}{piece}"),
        }
    })
}
