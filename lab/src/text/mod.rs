//! Reports for a terminal.

mod report;
mod table;

pub(crate) use report::report;
pub(crate) use table::Table;
