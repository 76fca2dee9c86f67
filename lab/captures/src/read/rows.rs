//! Which rows of a table are whole rows of data.

use framelab_sheet::{Fault, Row, Sheet, is_label_of_totals};
use framelab_study::words::counted;

use super::columns::Layout;
use super::row_checks::{LastCells, cut_short};
use super::tool::OtherLines;

/// What a row of a table is.
pub(super) enum Kind {
    Data,
    Totals,
}

/// Gives `take` each row of `sheet` that is whole, and gives back a warning if the last is not.
pub(super) fn for_each(
    sheet: &mut Sheet,
    layout: &Layout,
    mut take: impl FnMut(&Row, Kind) -> Result<(), Fault>,
) -> Result<Option<String>, Fault> {
    let mut other_lines = OtherLines::new(layout.tool, &layout.header);
    let mut widths = Widths { full: layout.full_width, ..Widths::default() };
    // Only the next row tells a label from a word that starts every row, such as a preset's name.
    let (mut labelled, mut usual_start) = (None::<Row>, String::new());
    while let Some(row) = sheet.next_row()? {
        if other_lines.include(row)? {
            continue;
        }
        let start = row.filled().next().unwrap_or_default();
        if let Some(above) = labelled.take() {
            if above.filled().next().as_ref() == Some(&start) {
                start.as_ref().clone_into(&mut usual_start);
                widths.pass_on(&above, &other_lines, &mut take)?;
            } else {
                take(&above, Kind::Totals)?;
            }
        }
        if start != usual_start && start.contains(char::is_alphabetic) {
            if is_label_of_totals(&start) {
                labelled = Some(row.clone());
                continue;
            }
            start.as_ref().clone_into(&mut usual_start);
        }
        widths.pass_on(row, &other_lines, &mut take)?;
    }
    labelled.map_or(Ok(()), |row| take(&row, Kind::Totals))?;
    match widths.short {
        Some(row) if row.has_end() && row.cells() >= widths.least.unwrap_or(usize::MAX) => {
            take(&row, Kind::Data).map(|()| None)
        }
        short => Ok(short.map(|row| cut_short(row.line()))),
    }
}

/// Finds the rows that lack cells.
#[derive(Default)]
struct Widths {
    full: usize,
    least: Option<usize>,
    last_cells: LastCells,
    /// Only what follows a short row tells whether the file was cut there.
    short: Option<Row>,
}

impl Widths {
    fn pass_on(
        &mut self,
        row: &Row,
        other_lines: &OtherLines,
        take: &mut impl FnMut(&Row, Kind) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let least = self.least.unwrap_or_default();
        if let Some(short) = self.short.take() {
            if short.cells() < least {
                let cells = counted(short.cells() as u64, "cell");
                let cause = format!("this row has only {cells}, fewer than any above it");
                return Err(Fault::at(short.line(), cause));
            }
            take(&short, Kind::Data)?;
        }
        other_lines.check_fits(row)?;
        if self.last_cells.is_cut(row) || row.width() < least {
            self.short = Some(row.clone());
            return Ok(());
        }
        self.least = Some(row.width().min(self.least.unwrap_or(self.full)));
        take(row, Kind::Data)
    }
}
