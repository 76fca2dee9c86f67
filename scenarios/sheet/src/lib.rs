//! Tables of text as spreadsheets save them, read as a stream.
//!
//! It takes UTF-8 and UTF-16, any line ends, quotes, four separators, a title above the header,
//! comments and empty rows. It knows nothing of what the columns mean.
//!
//! ```
//! use framelab_sheet::{Numbers, Sheet};
//!
//! let text = "My run\r\n\r\nFrame;Time (ms)\r\n1;16,5\r\n";
//! let mut sheet = Sheet::open(text.as_bytes(), |names| names.contains(&"timems".to_owned()))?;
//! let column = sheet.header().unwrap().column(&["timems"])?.unwrap();
//! let row = sheet.next_row()?.unwrap();
//! assert_eq!((row.line(), Numbers::default().read(&row.cell(column))), (4, Ok(16.5)));
//! # Ok::<(), framelab_sheet::Fault>(())
//! ```

mod header;
mod numbers;
mod row;
mod rows;
mod sheet;
mod text;
mod totals;

pub use header::{Header, plain_name};
pub use numbers::Numbers;
pub use row::Row;
pub use sheet::Sheet;
pub use text::decoded;
pub use totals::is_label_of_totals;

/// Something in the file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    /// Counted from 1. `None` if the fault is about the whole file.
    pub line: Option<u64>,
    /// What is wrong.
    pub cause: String,
}

impl Fault {
    /// `cause` is wrong on `line`.
    pub fn at(line: u64, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }

    /// `cause` is wrong with the file as a whole.
    pub fn whole(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }

    /// The file cannot be read, because of `error`.
    pub fn unreadable(error: impl std::fmt::Display) -> Self {
        Self::whole(format!("cannot read the file: {error}"))
    }

    /// Its place in `file`, as `file:line`.
    pub fn place_in(&self, file: impl std::fmt::Display) -> String {
        self.line.map_or(file.to_string(), |line| format!("{file}:{line}"))
    }
}
