//! A plain column of milliseconds, with or without a heading.

use framelab_sheet::{Fault, Numbers, Row, Sheet, is_label_of_totals, plain_name};
use framelab_sim::Nanos;

use super::Log;
use super::row_checks::{LastCells, Limits, cut_short};
use super::totals::Totals;

const MOST_LINES_ABOVE: usize = 12;
/// This many rising values in a row are no accident.
const FEWEST_RISING_ROWS: usize = 8;
const OTHER_UNITS: [&str; 11] = [
    "fps",
    "rate",
    "framerate",
    "s",
    "sec",
    "seconds",
    "us",
    "µs",
    "microseconds",
    "ns",
    "nanoseconds",
];
const NO_TIMES: &str = "no column of frame times was found. framelab reads the logs of PresentMon, OCAT, \
    CapFrameX, FRAPS, Unreal, MangoHud and Afterburner, a column called `frame_ms`, and a plain \
    column of milliseconds";

pub(super) fn read(sheet: &mut Sheet) -> Result<Log, Fault> {
    let (mut log, mut times, mut totals) = (Log::default(), Vec::new(), Totals::default());
    let mut follows_bare_label = false;
    let (mut numbers, mut limits, mut last_cells) =
        (Numbers::default(), Limits::default(), LastCells::default());
    let (mut above, mut has_only_commas) = (Vec::<Row>::new(), true);
    while let Some(row) = sheet.next_row()? {
        let cell = only_cell(row);
        if times.is_empty() && !cell.as_deref().is_some_and(is_meant_as_number) {
            above.push(row.clone());
            if above.len() > MOST_LINES_ABOVE {
                return Err(Fault::whole(NO_TIMES));
            }
        } else if std::mem::take(&mut follows_bare_label) && !has_label(row) {
            totals.left_out.add(row.line());
        } else if has_label(row) {
            // A label with no figure beside it has that in the row below.
            follows_bare_label = !row.filled().any(|it| it.contains(|c: char| c.is_ascii_digit()));
            totals.left_out.add(row.line());
        } else if last_cells.is_cut(row) {
            log.warnings.push(cut_short(row.line()));
        } else if let Some(cell) = cell {
            let is_first_of_a_table = times.is_empty() && cell.matches(',').count() > 1;
            let refuse = |cause| {
                if is_first_of_a_table {
                    Fault::whole(NO_TIMES)
                } else {
                    Fault::at(row.line(), cause)
                }
            };
            let millis = numbers.read(&cell).map_err(refuse)?;
            times.push(limits.admit(millis, row.line())?);
            totals.watch(row, millis, false);
            has_only_commas &= cell.contains(',');
        } else {
            let cause = "this row has several cells, in a plain column of frame times";
            return Err(Fault::at(row.line(), cause));
        }
    }
    let (last_totals, of_totals) = totals.finish();
    times.truncate(times.len() - last_totals);
    log.warnings.extend(of_totals);
    if times.is_empty() && above.len() > 1 {
        return Err(Fault::whole(NO_TIMES));
    }
    if let Some(heading) = above.last() {
        log.warnings.extend(check_heading(heading, has_only_commas)?);
    }

    let wholes = || times.windows(2).map(|pair| [pair[0], pair[1]].map(|it| it.millis().floor()));
    let is_long = times.len() >= FEWEST_RISING_ROWS;
    if is_long && has_only_commas && wholes().all(|[a, b]| b == a + 1.0) {
        let cause = "these may be decimal commas, or a frame's number and then its time; add the header `frame,frame_ms`";
        return Err(Fault::whole(cause));
    } else if is_long && times.array_windows().all(|&[a, b]| b == a + Nanos::from_millis(1)) {
        return Err(Fault::whole("its numbers count up by one, so they are no frame times"));
    } else if is_long && times.is_sorted_by(|a, b| a < b) {
        let warning = "its numbers only ever rise, so they may be timestamps and not frame times";
        log.warnings.push(warning.to_owned());
    }
    log.chains.of([""; 3], 0)?.times = times;
    Ok(log)
}

fn has_label(row: &Row) -> bool {
    row.filled().any(|cell| cell.contains(char::is_alphabetic) && is_label_of_totals(&cell))
}

/// The row's one cell that is not empty. A spreadsheet may have put empty ones beside it.
fn only_cell(row: &Row) -> Option<String> {
    let mut cells = row.filled();
    let first = cells.next()?;
    cells.next().is_none().then(|| first.trim_matches([',', ' ']).trim_matches('"').to_owned())
}

/// A mistyped first value must not pass for a title.
fn is_meant_as_number(cell: &str) -> bool {
    cell.starts_with(|c: char| c.is_ascii_digit() || "-+.".contains(c)) && !cell.contains(' ')
}

/// Refuses a heading in another unit, and warns of one that may not be a heading.
fn check_heading(heading: &Row, has_only_commas: bool) -> Result<Option<String>, Fault> {
    let text = only_cell(heading).unwrap_or_default();
    let last_word =
        text.split(|c: char| !c.is_alphanumeric()).rfind(|word| !word.is_empty()).map(plain_name);
    if last_word.is_some_and(|word| OTHER_UNITS.contains(&word.as_str())) {
        let cause = format!("the column is headed `{text:.60}`, and must hold milliseconds");
        Err(Fault::at(heading.line(), cause))
    } else if has_only_commas && text.contains(',') && !text.contains(", ") {
        Err(Fault::at(heading.line(), NO_TIMES))
    } else {
        let is_plain =
            ["ms", "time", "milli"].iter().any(|word| text.to_lowercase().contains(word));
        Ok((!is_plain)
            .then(|| format!("line {}, `{text:.60}`, was taken for a title", heading.line())))
    }
}
