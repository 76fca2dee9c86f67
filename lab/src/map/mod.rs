//! What `framelab level` shows: an account of one level, its map, and a survey of many.

mod account;
mod counts;
mod names;
mod picture;
mod survey;

pub(crate) use account::Account;
pub(crate) use picture::draw_map;
pub(crate) use survey::Survey;
