//! Reading RON as people write and save it.

pub(crate) mod word;

pub(crate) use framelab_document::{Bounded, Document, Entries, Garbage, Microseconds, Version};
pub use framelab_document::{LARGEST_FILE, read_text};
