//! Reads RON files as people write and save them, with errors that point into the file.

mod bounded;
mod document;
mod entries;
mod error;
mod loose_names;
mod one_or_more;
mod parse;
mod tidy;

pub use bounded::{Bounded, Garbage, Microseconds};
pub use document::{Document, LARGEST_FILE, read_bytes, read_text};
pub use entries::Entries;
pub use error::InputError;
pub use one_or_more::OneOrMore;
pub use parse::{Version, to_ron};
