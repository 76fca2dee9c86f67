//! A table of a baseline's figures, and of other builds' with their change in percent.

use framelab_study::Figures;

use super::Table;

/// `more` are the headings of further columns, and each row brings its cells for those.
pub(super) fn changes<'a>(
    (name, baseline): (&str, Figures),
    more: &[&str],
    rows: impl IntoIterator<Item = (&'a str, Figures, Vec<String>)>,
) -> Table {
    let mut table = Table::new("", &[&Figures::NAMES.map(|(_, heading)| heading), more].concat());
    // With no collection, there is no pause to speak of.
    let is_missing =
        |column: usize, figure: f64| Figures::NAMES[column].0 == "pause_ms" && figure == 0.0;
    let written = |column: usize, figure: f64| match is_missing(column, figure) {
        true => "-".to_owned(),
        false => format!("{figure:.0$}", if column < 2 { 2 } else { 1 }),
    };
    table.row(
        name,
        baseline.values().into_iter().enumerate().map(|(column, it)| written(column, it)),
    );
    for (name, figures, cells) in rows {
        let pairs = baseline.values().into_iter().zip(figures.values()).enumerate();
        let changes = pairs.map(|(column, (before, after))| {
            let change = if is_missing(column, before) || is_missing(column, after) {
                String::new()
            } else {
                percent(before, after)
            };
            format!("{} {change:>5}", written(column, after))
        });
        table.row(name, changes.chain(cells));
    }
    table
}

pub(super) fn percent(before: f64, after: f64) -> String {
    match (100.0 * (after / before - 1.0)).round() {
        _ if before == after => "=".to_owned(),
        change if change.is_finite() => format!("{change:+}%"),
        _ => "new".to_owned(),
    }
}
