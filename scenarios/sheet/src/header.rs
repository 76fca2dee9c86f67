//! The names of the columns.

use crate::{Fault, Row};

/// `name` as its letters and digits alone, in lower case. Columns are matched by that.
pub fn plain_name(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The row that names the columns.
#[derive(Clone, Debug)]
pub struct Header {
    row: Row,
    plain: Vec<String>,
}

impl Header {
    pub(crate) fn new(row: Row) -> Self {
        Self { plain: (0..row.width()).map(|column| plain_name(&row.cell(column))).collect(), row }
    }

    /// The header as it was written.
    pub fn row(&self) -> &Row {
        &self.row
    }

    /// The [plain name](plain_name) of each column.
    pub fn names(&self) -> &[String] {
        &self.plain
    }

    /// The column of the first of these plain `names` that is there. Two of that name are a fault.
    pub fn column(&self, names: &[&str]) -> Result<Option<usize>, Fault> {
        let first = |name: &&str| self.plain.iter().position(|it| it == name);
        let Some(column) = names.iter().find_map(first) else { return Ok(None) };
        if self.plain[column + 1..].contains(&self.plain[column]) {
            let cause = format!("two columns are called `{}`; rename one", self.row.cell(column));
            return Err(Fault::at(self.row.line(), cause));
        }
        Ok(Some(column))
    }

    /// Refuses a row with a cell that has no column, since its others may have moved too.
    pub fn check_fits(&self, row: &Row) -> Result<(), Fault> {
        let (width, columns) = (row.width(), self.row.cells());
        if width <= columns {
            return Ok(());
        }
        let cause = format!(
            "this row has {width} cells, and the header only {columns}. Where commas separate the \
             cells, one that holds a comma needs quotes"
        );
        Err(Fault::at(row.line(), cause))
    }
}
