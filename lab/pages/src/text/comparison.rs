//! The report of `compare`.

use framelab_study::{Comparison, VariantResult};

use super::{Table, changes, clock_note, counted, settings};

/// A smaller relative change of the longest frame is not mentioned, as jitter alone can cause it.
const NOTABLE_CHANGE_OF_MAX: f64 = 0.2;

/// The report of `compare`.
pub fn comparison(comparison: &Comparison) -> String {
    let (heading, notes) = (comparison_heading(comparison), comparison_notes(comparison));
    format!("{heading}\n\n{}\n{notes}", comparison_table(comparison))
}

pub(crate) fn comparison_heading(Comparison { baseline, repeats, .. }: &Comparison) -> String {
    let clock = clock_note(baseline);
    let each = if baseline.is_measured() { "in its own process" } else { "with its own jitter" };
    format!(
        "{}\n{clock}. Means of {}, each {each}.",
        settings(baseline),
        counted(*repeats as u64, "run")
    )
}

pub(crate) fn comparison_table(comparison: &Comparison) -> Table {
    let rows = comparison.variants.iter().map(|variant| {
        let behaviour = match (variant.same_behaviour, variant.changes_declared_hooks) {
            (false, _) => "CHANGED",
            (true, true) => "unchecked",
            (true, false) => "same",
        };
        (
            variant.name.as_str(),
            variant.means,
            [behaviour, variant.verdict.name()].map(str::to_owned).into(),
        )
    });
    changes(("baseline", comparison.baseline_means), &["behaviour", "verdict"], rows)
}

pub(crate) fn comparison_notes(comparison: &Comparison) -> String {
    let Comparison { variants, threshold_percent, baseline_max_ms, .. } = comparison;
    let notes: String =
        variants.iter().map(|it| note(it, *baseline_max_ms, &comparison.baseline)).collect();
    format!(
        "Change of the mean frame, with its 95% confidence interval. Changes under {threshold_percent}% count as no \
         change,\nand an interval across that limit is inconclusive.\n{notes}"
    )
}

fn note(
    variant: &VariantResult,
    baseline_max_ms: f64,
    baseline: &framelab_study::Summary,
) -> String {
    let change = variant.change_percent;
    let mut note = format!(
        "  {}: {:+.1}% ({:+.1} to {:+.1}).",
        variant.name, change.mean, change.low, change.high
    );
    if (variant.max_ms / baseline_max_ms - 1.0).abs() > NOTABLE_CHANGE_OF_MAX {
        note += &format!(
            " Its longest frame takes {:.1} ms, not {baseline_max_ms:.1}.",
            variant.max_ms
        );
    }
    if let (Some(before), Some(after)) = (&baseline.vsync, &variant.summary.vsync) {
        let (before, after) = (before.missed_refreshes, after.missed_refreshes);
        note += &format!(" Missed refreshes in the first run: {after}, against {before}.");
    }
    if variant.is_what_if {
        note += " This is the most that such a fix could save.";
    }
    if variant.changes_declared_hooks {
        note += " Declared hooks run no code, so their behaviour is not checked.";
    }
    if variant.summary.loader_is_estimate {
        note += " Its loader's costs are an estimate.";
    }
    if let Some(difference) = &variant.difference {
        note += &format!("\n    At equal pace it first differs {}.", difference.description);
    }
    note + "\n"
}
