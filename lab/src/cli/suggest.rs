//! Naming the nearest command or flag, which clap does only for a close miss.

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Command, Error};
use framelab_sim::nearest_name;

pub(super) fn with_nearest(mut error: Error, cli: &Command) -> Error {
    let (typed, suggestion, names) = match error.kind() {
        ErrorKind::InvalidSubcommand => {
            let names = cli.get_subcommands().map(|command| command.get_name().to_owned());
            (ContextKind::InvalidSubcommand, ContextKind::SuggestedSubcommand, names.collect())
        }
        ErrorKind::UnknownArgument => {
            (ContextKind::InvalidArg, ContextKind::SuggestedArg, flags(cli))
        }
        _ => return error,
    };
    let Some(ContextValue::String(typed)) = error.get(typed) else { return error };
    let is_stray_word = suggestion == ContextKind::SuggestedArg && !typed.starts_with('-');
    if let Some(nearest) = nearest_name(typed, names.iter().map(String::as_str))
        && !is_stray_word
    {
        error.insert(suggestion, ContextValue::String(nearest.to_owned()));
        // The advice on passing a flag as a value would only mislead here.
        error.remove(ContextKind::Suggested);
    }
    error
}

/// The flags of the command that was typed.
fn flags(cli: &Command) -> Vec<String> {
    let command = std::env::args_os().nth(1).and_then(|name| cli.find_subcommand(name));
    let names = command.into_iter().flat_map(Command::get_arguments).filter_map(|it| it.get_long());
    names.map(|name| format!("--{name}")).collect()
}
