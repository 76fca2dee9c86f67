//! Mods that are written in another language, and translated to Lua.

use std::sync::Arc;

/// The Lua that a mod's entry file was translated to.
#[derive(Clone, Debug)]
pub struct Translation {
    /// The code.
    pub lua: String,
    /// A name for each line. Errors show it in place of a line number that the author never saw.
    pub line_names: Vec<String>,
}

/// Returns the text of a file in the mod's folder, if there is one of that name.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Option<String>, String>;

/// Translates a mod's entry file. It is called again at each reload.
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
