//! What `framelab level` shows: a report of one level, its map, and a survey of many.

mod counts;
mod names;
mod picture;
mod report;
mod survey;

pub use picture::draw_map;
pub use report::LevelReport;
pub use survey::Survey;
