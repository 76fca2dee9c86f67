//! Small pieces of wording that reports and messages share.

use framelab_scenarios::Choice;
use framelab_sim::Clock;

/// "1 frame", "2 frames".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `name`, marked if a user declared its counts, so that they are never taken for simulated ones.
pub fn labelled(name: &str, is_declared: bool) -> String {
    format!("{name}{}", if is_declared { " (declared)" } else { "" })
}

/// `word`, quoted if a shell would not take it as it is.
pub fn shell_word(word: &str) -> String {
    let is_plain = word
        .chars()
        .all(|c| c.is_alphanumeric() || "-_./:,@+=".contains(c) || c == std::path::MAIN_SEPARATOR);
    if is_plain {
        word.to_owned()
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// "measured" or "modelled", for the clock called `clock`.
pub fn origin(clock: &str) -> &'static str {
    if clock == Clock::Wall.name() { "measured" } else { "modelled" }
}
