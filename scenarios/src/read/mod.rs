//! Reading RON as people write and save it.

mod bare_words;
mod bounded;
mod document;
mod entries;
mod parse;
pub(crate) mod word;

pub(crate) use bounded::{Bounded, Garbage, Microseconds};
pub(crate) use document::Document;
pub use document::{LARGEST_FILE, read_text};
pub(crate) use entries::Entries;
pub(crate) use parse::{Version, to_ron};
