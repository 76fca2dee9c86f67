//! Checking a summary against its budgets.

use framelab_scenarios::Budget;
use framelab_sim::UnknownName;
use serde::Serialize;
use serde_json::Value;

use crate::Figures;
use crate::error::Error;
use crate::run::Summary;

/// Refuses a budget that names no figure. Any summary of the scenario will do, even an empty one.
pub fn check_keys(budgets: &[Budget], summary: &Summary) -> Result<(), Error> {
    figures_for(budgets, summary).map(drop)
}

/// Fails if any figure is above its budget, and names them all.
pub fn check(budgets: &[Budget], summary: &impl Serialize) -> Result<(), Error> {
    let figures = budgets.iter().zip(figures_for(budgets, summary)?);
    let over = figures.filter(|&(budget, figure)| figure > budget.max);
    let over =
        over.map(|(it, figure)| format!("{} is {figure}, over its budget of {}", it.key, it.max));
    Error::unless_none(&over.collect::<Vec<_>>())
}

pub fn figures_for(budgets: &[Budget], summary: &impl Serialize) -> Result<Vec<f64>, Error> {
    let mut figures = Vec::new();
    let summary = serde_json::to_value(summary).unwrap_or_default();
    flatten("", &summary, &mut figures);
    let figure = |budget: &Budget| {
        let choices = figures.iter().map(|(key, figure)| (key.as_str(), *figure));
        UnknownName::choose("figure", &budget.key, choices).map_err(|unknown| {
            if budget.key.to_lowercase().starts_with("vsync.")
                && summary.get("pace").is_some()
                && summary.get("vsync").is_none()
            {
                return lacks_vsync(&budget.key, &budget.place);
            }
            Error::input(&budget.place, unknown)
        })
    };
    budgets.iter().map(figure).collect()
}

/// The figure of `run` that `key` names: as a budget does, as a column of `runs.csv`, or as a key of
/// [`Figures`]. Errors call it `place`.
pub(crate) fn figure(key: &str, place: &str, run: &Summary) -> Result<f64, Error> {
    let mut figures = Vec::new();
    flatten("", &serde_json::to_value(run).unwrap_or_default(), &mut figures);
    let column = |(path, figure): &(String, f64)| {
        (path.trim_start_matches("vsync.").replace('.', "_"), *figure)
    };
    let columns: Vec<(String, f64)> = figures.iter().map(column).collect();
    let named = figures.iter().chain(&columns).map(|(key, figure)| (key.as_str(), *figure));
    let means = Figures::of([run]).all().map(|(key, _, figure)| (key, figure));
    UnknownName::choose("figure", key, named.chain(means)).map_err(|unknown| {
        let needs_vsync = ["missed", "late", "vsync"].iter().any(|it| key.starts_with(it));
        if needs_vsync && run.vsync.is_none() {
            lacks_vsync(key, place)
        } else {
            Error::input(place, unknown)
        }
    })
}

fn lacks_vsync(key: &str, place: &str) -> Error {
    Error::input(place, format!("`{key}` exists only under `--pace vsync:HZ`"))
}

/// Lists every number with its dotted path. A key cannot be split at its dots, as a hook's name has one.
fn flatten(path: &str, value: &Value, figures: &mut Vec<(String, f64)>) {
    if let Some(figure) = value.as_f64() {
        figures.push((path.to_owned(), figure));
    }
    for (key, inner) in value.as_object().into_iter().flatten() {
        let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
        flatten(&path, inner, figures);
    }
}
