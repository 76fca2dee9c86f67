//! A titled table: labels on the left, and figures to the right.

use std::fmt;

use super::layout::WIDTH;

const GAP: usize = 2;
/// Labels get this many columns before any figure does. A longer label may get a line of its own.
const LABEL_WIDTH: usize = 24;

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
            let cells = row.iter().map(|cell| super::markdown::cell(cell));
            let all: Vec<_> = cells.chain(std::iter::repeat(String::new())).take(columns).collect();
            format!("| {} |\n", all.join(" | "))
        };
        let rule = format!("|---|{}\n", "---:|".repeat(columns - 1));
        [line(&self.rows[0]), rule].into_iter().chain(self.rows[1..].iter().map(line)).collect()
    }

    fn width(&self, column: usize) -> usize {
        let cells = self.rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| cell.chars().count()).max().unwrap_or_default()
    }

    fn write_columns(&self, f: &mut fmt::Formatter<'_>, columns: &[(usize, usize)]) -> fmt::Result {
        let room = WIDTH.saturating_sub(columns.iter().map(|(_, width)| GAP + width).sum());
        let label_width = self.width(0).min(room);
        for row in &self.rows {
            let cells = columns.iter().filter_map(|&(column, width)| {
                Some(format!("{:>1$}", row.get(column)?, GAP + width))
            });
            let (mut label, cells) = (row[0].as_str(), cells.collect::<String>());
            if label.chars().count() > label_width {
                writeln!(f, "{}", std::mem::take(&mut label))?;
            }
            writeln!(f, "{}", format!("{label:<label_width$}{cells}").trim_end())?;
        }
        Ok(())
    }
}

impl fmt::Display for Table {
    /// Columns that do not fit a terminal go on in a further table.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (room, mut columns, mut used) = (WIDTH - self.width(0).min(LABEL_WIDTH), Vec::new(), 0);
        for (column, width) in (1..self.rows[0].len()).map(|column| (column, self.width(column))) {
            if used + GAP + width > room && !columns.is_empty() {
                self.write_columns(f, &std::mem::take(&mut columns))?;
                used = 0;
            }
            columns.push((column, width.min(room)));
            used += GAP + width;
        }
        self.write_columns(f, &columns)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up() {
        let mut table = Table::new("Time", &["ms"]);
        table.row("drawing", ["12.5".to_owned()]);
        assert_eq!(table.to_string(), "Time         ms\n  drawing  12.5\n");
    }

    #[test]
    fn a_wide_table_fits_and_loses_no_cell() {
        let mut table = Table::new("Time", &["heading"; 12]);
        table.row(&"name".repeat(20), (10..22).map(|it| format!("cell {it}")));
        let text = table.to_string();
        assert!(text.lines().all(|line| line.len() <= WIDTH), "{text}");
        assert!((10..22).all(|it| text.contains(&format!("cell {it}"))), "{text}");
    }
}
