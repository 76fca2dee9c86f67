//! A titled table: labels on the left, and figures to the right.

use std::fmt;

/// Limits a column's padding, so that one long name does not widen every other row.
const MAX_COLUMN_WIDTH: usize = 200;

/// A table of text, which displays with its columns aligned.
pub struct Table {
    /// The first row is the title and the headings.
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with no rows. `title` heads the column of labels.
    pub fn new(title: &str, headings: &[&str]) -> Self {
        Self { rows: vec![[&[title], headings].concat().into_iter().map(str::to_owned).collect()] }
    }

    /// Adds a row.
    pub fn row(&mut self, label: &str, cells: impl IntoIterator<Item = String>) {
        self.rows.push([format!("  {label}")].into_iter().chain(cells).collect());
    }

    /// The headings, and then each row.
    pub(crate) fn cells(&self) -> Vec<Vec<String>> {
        self.rows
            .iter()
            .map(|row| row.iter().map(|cell| cell.trim().to_owned()).collect())
            .collect()
    }

    pub(super) fn to_markdown(&self) -> String {
        let columns = self.rows[0].len();
        let line = |row: &Vec<String>| {
            let cells = row.iter().map(|cell| cell.trim().replace('|', "\\|"));
            let all: Vec<_> = cells.chain(std::iter::repeat(String::new())).take(columns).collect();
            format!("| {} |\n", all.join(" | "))
        };
        let rule = format!("|---|{}\n", "---:|".repeat(columns - 1));
        [line(&self.rows[0]), rule].into_iter().chain(self.rows[1..].iter().map(line)).collect()
    }

    fn width(&self, column: usize) -> usize {
        let cells = self.rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| cell.chars().count()).max().unwrap_or_default().min(MAX_COLUMN_WIDTH)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in &self.rows {
            let cells = row.iter().enumerate().map(|(column, cell)| match column {
                0 => format!("{cell:<0$}", self.width(column)),
                _ => format!("   {cell:>0$}", self.width(column)),
            });
            writeln!(f, "{}", cells.collect::<String>().trim_end())?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up() {
        let mut table = Table::new("Time", &["ms"]);
        table.row("drawing", ["12.5".to_owned()]);
        assert_eq!(table.to_string(), "Time          ms\n  drawing   12.5\n");
    }
}
