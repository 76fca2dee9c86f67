//! What a user reads: reports as text, Markdown and HTML, lessons, and a level's map.
//!
//! Each is made from figures, and returned as a string or a picture. This crate opens no file and
//! starts no process.

pub mod html;
pub mod lesson;
pub mod level;
mod picture;
pub mod text;

pub use picture::encode_png;
