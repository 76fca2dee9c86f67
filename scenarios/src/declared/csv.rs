//! A table of hooks as a spreadsheet saves it.

use framelab_sheet::{Fault, Header, Numbers, Sheet, plain_name};
use framelab_sim::nearest_name;

use super::range::Ranged;
use super::row::Row;
use super::units::Unit;
use super::{MOST_ROWS, first_few, names, totals};
use crate::read::Document;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Hook,
    Rate(Unit),
    /// A rate whose unit is in [`Self::Per`].
    Calls,
    Per,
    Handlers,
    Micros,
    Bytes,
    GameCalls,
    From,
    Until,
    Every,
    Note,
}

/// Each column with its names. The first is the one that the manual gives.
const COLUMNS: [(Column, &[&str]); 21] = [
    (Column::Hook, &["hook", "name", "function", "method"]),
    (Column::Rate(Unit::Frame), &["calls_per_frame"]),
    (Column::Rate(Unit::Second), &["calls_per_second"]),
    (Column::Rate(Unit::Step), &["calls_per_step", "calls_per_fixed_step"]),
    (Column::Rate(Unit::Mob), &["calls_per_mob"]),
    (Column::Rate(Unit::AwakeMob), &["calls_per_awake_mob"]),
    (Column::Rate(Unit::Sprite), &["calls_per_sprite"]),
    (Column::Rate(Unit::Entity), &["calls_per_entity"]),
    (Column::Rate(Unit::AwakeEntity), &["calls_per_awake_entity"]),
    (Column::Rate(Unit::MobStep), &["calls_per_mob_step"]),
    (Column::Rate(Unit::EntityStep), &["calls_per_entity_step"]),
    (Column::Calls, &["calls", "rate"]),
    (Column::Per, &["per"]),
    (Column::Handlers, &["handlers"]),
    (Column::Micros, &["us", "µs", "μs", "microseconds", "handler_us"]),
    (Column::Bytes, &["bytes", "handler_bytes"]),
    (Column::GameCalls, &["game_calls"]),
    (Column::From, &["from_s", "from"]),
    (Column::Until, &["until_s", "until"]),
    (Column::Every, &["every_s", "every"]),
    (Column::Note, &["note", "notes", "comment", "about"]),
];

fn column_named(plain: &str) -> Option<Column> {
    let mut all = COLUMNS.iter();
    all.find(|(_, names)| names.iter().any(|name| plain_name(name) == plain))
        .map(|&(column, _)| column)
}

/// Each row with its place, and warnings. It stops one row past the limit.
pub(super) fn read(document: &Document) -> Result<(Vec<(String, Row)>, Vec<String>), Fault> {
    let has_hook =
        |names: &[String]| names.iter().any(|name| column_named(name) == Some(Column::Hook));
    let mut sheet =
        Sheet::open(document.text().as_bytes(), |names| has_hook(names) && names.len() > 1)?;
    let Some(header) = sheet.header().cloned() else {
        return Ok((list_of_names(&mut sheet, &document.name)?, Vec::new()));
    };
    let (columns, mut warnings) = columns_of(&header, &document.name)?;

    let hook = columns.iter().position(|&it| it == Some(Column::Hook)).unwrap_or_default();
    let (mut rows, mut left_out, separator) = (Vec::new(), Vec::new(), sheet.separator());
    let mut numbers =
        Figures { numbers: Numbers::default(), doubtful: Vec::new(), is_settled: false, separator };
    while let Some(cells) = sheet.next_row()?.filter(|_| rows.len() <= MOST_ROWS) {
        let place = format!("{}:{}", document.name, cells.line());
        if let Some(label) = totals::label(cells, hook) {
            left_out.push(totals::left_out(&place, &label));
            continue;
        }
        header.check_fits(cells)?;
        if !cells.has_end() && cells.cells() < header.row().width() {
            let warning = "the last line lacks cells and a line end, so it may be cut short";
            warnings.push(format!("{place}: {warning}"));
        }
        rows.push((place, row_of(cells, &header, &columns, &mut numbers)?));
    }
    left_out.extend(totals::check_last(&mut rows));
    warnings.extend(first_few(left_out));
    numbers.doubtful.into_iter().find(|_| !numbers.is_settled).map_or(Ok((rows, warnings)), Err)
}

/// A file of one column, whose rates are the catalogue's. Unless `hook` heads it, each name must have
/// its class, so that no other text passes for a mod.
fn list_of_names(sheet: &mut Sheet, file: &str) -> Result<Vec<(String, Row)>, Fault> {
    let (mut rows, mut has_heading) = (Vec::new(), false);
    while let Some(cells) = sheet.next_row()?.filter(|_| rows.len() <= MOST_ROWS) {
        let name = cells.filled().next().unwrap_or_default();
        let is_word = |it: &str| {
            it.starts_with(|c: char| c.is_alphabetic() || c == '_')
                && it.chars().all(|c| c.is_alphanumeric() || c == '_')
        };
        let is_function =
            name.contains('.') && name.split('.').all(is_word) || names::is_event(&name);
        match cells.filled().count() {
            1 if rows.is_empty() && column_named(&plain_name(&name)) == Some(Column::Hook) => {
                has_heading = true
            }
            1 if has_heading || is_function => {
                rows.push((
                    format!("{file}:{}", cells.line()),
                    Row { hook: name.into(), ..Row::default() },
                ));
            }
            _ => {
                let cause = "no header names the columns, and this is no lone name such as `Mob.onDie`; the \
                             shortest header is `hook,calls_per_frame`";
                return Err(Fault::at(cells.line(), cause));
            }
        }
    }
    Ok(rows)
}

/// What each of the header's columns is, and a warning for each that is not used.
fn columns_of(header: &Header, file: &str) -> Result<(Vec<Option<Column>>, Vec<String>), Fault> {
    let refuse = |cause: String| Fault::at(header.row().line(), cause);
    let columns: Vec<_> = header.names().iter().map(|name| column_named(name)).collect();
    let mut warnings = Vec::new();
    for (index, &column) in columns.iter().enumerate() {
        let name = header.row().cell(index);
        let twin = columns[..index].iter().position(|&it| it == column);
        match (column, twin) {
            (None, _) if !name.is_empty() => {
                let nearest =
                    nearest_name(&name, COLUMNS.map(|(_, names)| names[0])).unwrap_or_default();
                warnings.push(format!(
                    "{file}: the column `{name:.60}` is not used; the nearest is `{nearest}`"
                ));
            }
            (None | Some(Column::Note), _) | (_, None) => {}
            (_, Some(twin)) => {
                let twin = header.row().cell(twin);
                return Err(refuse(format!("`{twin}` and `{name}` are the same column")));
            }
        }
    }
    // A column that is not used may be the rate, mistyped, which no guess of ours must replace.
    let has_rate = columns.iter().any(|it| matches!(it, Some(Column::Rate(_) | Column::Calls)));
    if !has_rate && !warnings.is_empty() {
        let rates =
            Vec::from_iter(Unit::all().map(|it| format!("calls_per_{}", it.name()))).join(", ");
        return Err(refuse(format!(
            "no column gives a rate; add one of {rates}. For the catalogue's rates, remove the columns that are not used"
        )));
    }
    Ok((columns, warnings))
}

/// The numbers of a whole table, which tell each other what `1,024` means.
struct Figures {
    numbers: Numbers,
    separator: char,
    doubtful: Vec<Fault>,
    /// Whether any number has shown the decimal mark beyond doubt.
    is_settled: bool,
}

impl Figures {
    fn read<T: TryFrom<f64, Error = String>>(
        &mut self,
        cell: &str,
        line: u64,
    ) -> Result<T, String> {
        let is_plain_csv = self.separator == ',' && !cell.contains(',');
        if Numbers::could_be_grouped(cell) && !is_plain_csv {
            let [whole, decimal] = [cell.replace(['.', ','], ""), format!("{cell}0")];
            let cause = format!(
                "`{cell}` may have a decimal mark or a separator of thousands; write {whole} or {decimal}"
            );
            self.doubtful.push(Fault::at(line, cause));
        } else {
            self.is_settled |= cell.contains(['.', ',']);
        }
        self.numbers.read(cell)?.try_into()
    }

    fn read_range<T: TryFrom<f64, Error = String> + Into<f64>>(
        &mut self,
        cell: &str,
        line: u64,
    ) -> Result<Option<Ranged<T>>, String> {
        Ranged::parse(cell, |end| self.read(end, line)).map(Some)
    }
}

fn row_of(
    cells: &framelab_sheet::Row,
    header: &Header,
    columns: &[Option<Column>],
    figures: &mut Figures,
) -> Result<Row, Fault> {
    let (mut row, mut calls, mut unit, line) = (Row::default(), None, None, cells.line());
    for (index, column) in columns.iter().enumerate() {
        let cell = cells.cell(index);
        let Some(column) = column.filter(|_| !cell.is_empty()) else { continue };
        let mut take = || -> Result<(), String> {
            match column {
                Column::Hook => row.hook = cell.to_string(),
                Column::Rate(unit) => *row.calls_per(unit) = figures.read_range(&cell, line)?,
                Column::Calls => calls = figures.read_range(&cell, line)?,
                Column::Per => unit = Some(Unit::named(&cell).map_err(|it| it.to_string())?),
                Column::Handlers => row.handlers = Some(figures.read(&cell, line)?),
                Column::Micros => row.us = figures.read_range(&cell, line)?,
                Column::Bytes => row.bytes = figures.read_range(&cell, line)?,
                Column::GameCalls => row.game_calls = figures.read_range(&cell, line)?,
                Column::From => row.from_s = Some(figures.read(&cell, line)?),
                Column::Until => row.until_s = Some(figures.read(&cell, line)?),
                Column::Every => row.every_s = Some(figures.read(&cell, line)?),
                Column::Note => {}
            }
            Ok(())
        };
        take().map_err(|cause| {
            Fault::at(line, format!("under `{}`, {cause}", header.row().cell(index)))
        })?;
    }
    match (calls, unit) {
        (None, _) => {}
        (Some(_), Some(unit)) if row.calls_per(unit).is_none() => *row.calls_per(unit) = calls,
        (Some(_), Some(_)) => return Err(Fault::at(line, "this row gives the same rate twice")),
        (Some(_), None) => {
            let units = Vec::from_iter(Unit::all().map(Unit::name)).join(", ");
            let cause = format!("say under `per` what the calls are for: {units}");
            return Err(Fault::at(line, cause));
        }
    }
    Ok(row)
}
