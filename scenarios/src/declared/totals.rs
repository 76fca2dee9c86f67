//! Rows of totals or averages in a table of hooks. Taken for a hook, a total doubles the mod's cost.

use framelab_sheet::is_label_of_totals;

use super::row::Row;
use super::units::{Rate, Unit};

/// The label of a row of totals: under `hook`, or anywhere if that cell is empty.
pub(super) fn label(cells: &framelab_sheet::Row, hook: usize) -> Option<String> {
    let name = cells.cell(hook);
    // A spreadsheet heads a subtotal with its group's name, as in `Mob.onDamage Total`.
    let is_subtotal = name.rsplit_once(' ').is_some_and(|(_, it)| it.eq_ignore_ascii_case("total"));
    let label = match &*name {
        "" => cells.filled().find(|cell| is_label_of_totals(cell)),
        _ => (is_subtotal || is_label_of_totals(&name)).then_some(name),
    };
    label.map(String::from)
}

pub(super) fn left_out(place: &str, label: &str) -> String {
    let row = if label.is_empty() { "this row".to_owned() } else { format!("`{label:.60}`") };
    format!(
        "{place}: {row} was taken for totals or averages, and left out. If it is a function, name \
         it with its class, as in `Score.total`"
    )
}

/// Finds a last row of totals or averages by its figures, whatever it is called, and gives a
/// warning. It is removed if its name, too, is unlike those above it.
pub(super) fn check_last(rows: &mut Vec<(String, Row)>) -> Option<String> {
    let ((place, last), above) = rows.split_last_mut()?;
    let has_class = |row: &Row| row.hook.contains(['.', ':', '_', '(']);
    let rate = last.rate().filter(|&it| it != Rate::default() && !has_class(last))?;
    let rates: Vec<Rate> = above.iter_mut().filter_map(|(_, row)| row.rate()).collect();
    let is_sum_over = |count: usize| {
        let sum = |unit: Unit| rates.iter().map(|rate| rate[unit]).sum::<f64>() / count as f64;
        Unit::all().all(|unit| (rate[unit] - sum(unit)).abs() <= 1e-3 * rate[unit])
    };
    let is_total = rates.len() >= 2 && is_sum_over(1);
    let is_average = rates.iter().any(|&it| it != rate) && is_sum_over(rates.len());
    let is_unlike = last.hook.is_empty() || above.iter().all(|(_, row)| has_class(row));
    if is_unlike && (is_total || is_average) {
        return rows.pop().map(|(place, row)| left_out(&place, &row.hook));
    }
    (is_total && rates.len() >= 3).then(|| {
        format!(
            "{place}: the rate of `{:.60}` is the sum of those above it. It is counted as a hook; \
             delete it if it is their total",
            last.hook
        )
    })
}
