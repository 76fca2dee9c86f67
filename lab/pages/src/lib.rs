//! What a user reads: reports as text, Markdown and HTML, lessons, and a level's map.
//!
//! Each is made from figures, and given back as a string or a picture. This crate opens no file and
//! starts no process.

#![expect(missing_docs, reason = "only framelab uses it, and the manual defines its JSON keys")]

pub mod html;
pub mod lesson;
pub mod level;
mod picture;
pub mod text;

pub use picture::encode_png;
