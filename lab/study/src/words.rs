//! Small pieces of wording that reports and messages share.

use framelab_sim::{Clock, Ledger};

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

/// Where a frame's time comes from.
pub fn origin(is_on_wall_clock: bool, has_real_runtime: bool) -> &'static str {
    match (is_on_wall_clock, has_real_runtime) {
        (true, _) => "measured",
        (false, true) => "partly measured",
        (false, false) => "modelled",
    }
}

/// [`origin`] for the frames in `ledger`.
pub fn origin_in(ledger: &Ledger) -> &'static str {
    origin(ledger.clock() == Clock::Wall, ledger.has_real_runtime())
}

/// Where the managed heap's pauses come from.
pub fn pause_origin(has_real_runtime: bool) -> &'static str {
    if has_real_runtime { "measured" } else { "modelled" }
}

/// "a", "a and b", "a, b and c".
pub fn listed<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|it| it.as_ref().to_owned()).collect();
    match &items[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// A figure for a sentence, with about three digits.
pub fn figure(value: f64) -> String {
    let decimals = if value == 0.0 {
        0
    } else {
        usize::from(value.abs() < 100.0) + usize::from(value.abs() < 10.0)
    };
    format!("{value:.decimals$}")
}

/// `value` to two significant digits, which is all that a guess has.
pub fn two_digits(value: f64) -> f64 {
    format!("{value:.1e}").parse().unwrap_or(value)
}

/// A count for each minute, for a sentence: whole, unless it is small.
pub fn rate(per_minute: f64) -> String {
    format!("{per_minute:.*}", usize::from(per_minute > 0.0 && per_minute < 9.95))
}
