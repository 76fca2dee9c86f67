//! The report of `compare`.

use super::{changes, counted, settings};
use crate::compare::{Comparison, Outcome};

/// Jitter alone moves the longest frame by less.
const TELLING_CHANGE_OF_MAX: f64 = 0.2;

pub(crate) fn comparison(comparison: &Comparison) -> String {
    let Comparison { baseline, baseline_means, variants, threshold_percent, .. } = comparison;
    let runs = counted(comparison.repeats as u64, "run");
    let method = if baseline.is_measured() {
        format!(
            "Wall clock: work is measured, and pauses are modelled. Means of {runs}, each in its own process."
        )
    } else {
        format!("Model clock: all times are modelled. Means of {runs}, each with its own jitter.")
    };
    let rows = variants.iter().map(|variant| {
        let behaviour = if variant.same_behaviour { "same" } else { "CHANGED" };
        (
            variant.name.as_str(),
            variant.means,
            vec![behaviour.to_owned(), variant.verdict.name().to_owned()],
        )
    });
    let table = changes(("baseline", *baseline_means), &["behaviour", "verdict"], rows);
    let notes: String = variants.iter().map(|it| note(it, comparison.baseline_max_ms)).collect();
    format!(
        "{}\n{method}\n\n{table}\n\
         Change of the mean frame, with its 95% confidence interval. A verdict needs all of that \
         beyond or within {threshold_percent}%.\n{notes}",
        settings(baseline)
    )
}

fn note(variant: &Outcome, baseline_max_ms: f64) -> String {
    let change = variant.change_percent;
    let mut note = format!(
        "  {}: {:+.1}% ({:+.1} to {:+.1}).",
        variant.name, change.mean, change.low, change.high
    );
    if (variant.max_ms / baseline_max_ms - 1.0).abs() > TELLING_CHANGE_OF_MAX {
        note += &format!(
            " Its longest frame takes {:.1} ms, not {baseline_max_ms:.1}.",
            variant.max_ms
        );
    }
    if variant.is_what_if {
        note += " This is the most that such a fix could save.";
    }
    if variant.summary.loader_is_estimate {
        note += " Its loader's costs are an estimate.";
    }
    if let Some(difference) = &variant.difference {
        note += &format!("\n    At equal pace it first differs {}.", difference.description);
    }
    note + "\n"
}
