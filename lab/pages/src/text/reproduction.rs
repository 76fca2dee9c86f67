//! The report of `reproduce`.

use std::fmt::Write;

use framelab_study::{Figures, ReproducedFigure, Reproduction};

use super::Table;

const CAVEAT: &str = "The `predict` rows are no blind test: the prices of a pause and of the probes come from a fit to all rows.";

/// Three digits, or four for the hundreds that counts run to.
fn figure(value: f64) -> String {
    format!("{value:.*}", if value.abs() < 10.0 { 2 } else { 1 })
}

pub(crate) fn verdict(reproduction: &Reproduction) -> String {
    let judged = reproduction.rows.iter().filter(|row| row.judged).count();
    let misses = reproduction.rows.iter().filter(|row| row.is_miss()).count();
    let directions =
        reproduction.rows.iter().filter(|row| row.within && row.is_direction()).count();
    format!(
        "{} of {judged} judged figures are within tolerance, of which {directions} ask only for a direction.\n\
         The median error on the `predict` rows is {:.1}%.\n",
        judged - misses,
        reproduction.median_predict_error_percent
    )
}

/// The report of `reproduce`: each published figure beside framelab's.
pub fn reproduction(reproduction: &Reproduction) -> String {
    let (stutter, single): (Vec<_>, Vec<_>) =
        reproduction.rows.iter().partition(|it| it.jitter_seeds > 1);
    let seeds = stutter.first().map_or(0, |it| it.jitter_seeds);
    let headings = ["figure", "published", "framelab", "reach", ""];
    let mut repeated = Table::new(&format!("Over {seeds} jitter seeds (fit)"), &headings);
    for row in stutter {
        let [published, ours] = [row.published, row.simulated].map(figure);
        repeated.row(
            &row.id,
            [row.metric.to_owned(), published, ours, row.tolerance.clone(), row.mark().to_owned()],
        );
    }
    let headings = ["role", "figure", "published", "framelab", "error", "tolerance", ""];
    let mut table = Table::new("Row", &headings);
    let mut last_id = "";
    for row in single {
        let is_new = std::mem::replace(&mut last_id, &row.id) != row.id;
        let [id, role] =
            [&row.id, &row.role].map(|it| if is_new { it.clone() } else { String::new() });
        let (published, ours, error) =
            (figure(row.published), figure(row.simulated), format!("{:+.1}%", row.error_percent));
        table.row(
            &id,
            [
                role,
                row.metric.to_owned(),
                published,
                ours,
                error,
                row.tolerance.clone(),
                row.mark().to_owned(),
            ],
        );
    }
    super::sections([format!(
        "Published figures were measured by the author of Kirby's Dead Land. framelab's are modelled.\n\n\
         {table}\n{repeated}\n{CAVEAT}\n{}",
        verdict(reproduction)
    )])
}

/// The report of `reproduce` as Markdown tables: the published rows, and then the claims.
pub fn reproduction_as_markdown(reproduction: &Reproduction) -> String {
    let cell = |row: &ReproducedFigure| {
        let text = format!(
            "{} / {} ({:+.0}%)",
            figure(row.published),
            figure(row.simulated),
            row.error_percent
        );
        if row.is_miss() { format!("**{text} miss**") } else { text }
    };
    let (claims, cells): (Vec<&ReproducedFigure>, Vec<&ReproducedFigure>) =
        reproduction.rows.iter().partition(|row| row.is_claim());
    let headings = Figures::NAMES.map(|(_, heading)| heading).join(" | ");
    let mut text =
        format!("| Row | Role | {headings} |\n{}|\n", "|---".repeat(2 + Figures::NAMES.len()));
    for line in cells.chunk_by(|a, b| a.id == b.id) {
        let column = |(key, _)| {
            line.iter().find(|row| row.metric == key).map(|row| cell(row)).unwrap_or_default()
        };
        _ = writeln!(
            text,
            "| {} | {} | {} |",
            line[0].id,
            line[0].role,
            Figures::NAMES.map(column).join(" | ")
        );
    }
    for group in claims.chunk_by(|a, b| a.jitter_seeds == b.jitter_seeds) {
        let title = match group[0].jitter_seeds {
            1 => "Claim".to_owned(),
            seeds => format!("Over {seeds} jitter seeds (fit)"),
        };
        _ = writeln!(
            text,
            "\n| {title} | Figure | Published / framelab | Tolerance |\n|---|---|---|---|"
        );
        for claim in group {
            _ = writeln!(
                text,
                "| {} | {} | {} | {} |",
                claim.id,
                claim.metric,
                cell(claim),
                claim.tolerance
            );
        }
    }
    text + "\n" + &verdict(reproduction)
}
