//! How far the savings of a comparison depend on what we do not know.

use framelab_study::{Comparison, Hinge, LikelyChange, Swap};

use super::{Table, counted};

const LONGEST_NAME: usize = 36;
const MOST_SWAPS_NAMED: usize = 3;

/// Each variant's likely range, and what it hinges on. There is none on the wall clock.
pub(super) fn table(comparison: &Comparison) -> Option<Table> {
    let mut table = Table::new("Mean frame, %", &["likely range", "hinges on", "low", "high"]);
    let ranked = comparison.ranked();
    let variants =
        Vec::from_iter(ranked.iter().filter_map(|it| Some((it, it.likely_change_percent?))));
    for &(variant, LikelyChange { low, high }) in &variants {
        let hinge = variant.hinges_on.iter().flat_map(|Hinge { unknown, change_percent }| {
            [shortened(unknown)].into_iter().chain(change_percent.map(signed))
        });
        let label = format!("{}. {}", variant.rank, variant.name);
        table
            .row(&label, [format!("{} to {}", signed(low), signed(high))].into_iter().chain(hinge));
    }
    (!variants.is_empty()).then_some(table)
}

/// A table that is too wide is split, which would part an unknown from its figures.
fn shortened(name: &str) -> String {
    let is_long = name.chars().count() > LONGEST_NAME;
    if is_long { format!("{name:.0$}...", LONGEST_NAME - 3) } else { name.to_owned() }
}

fn signed(percent: f64) -> String {
    // So that a small loss does not print as -0.0.
    format!("{:+.1}", if percent.abs() < 0.05 { 0.0 } else { percent })
}

/// Whether the ranking holds, and how to read [`table`].
pub(super) fn notes(comparison: &Comparison) -> Vec<String> {
    let ranking = comparison.ranking.iter().map(|ranking| {
        let swap = |Swap { ahead, behind, share }: &Swap| {
            format!("`{behind}` saves more than `{ahead}` in {:.0}%", 100.0 * share)
        };
        let more = ranking.swaps.len().saturating_sub(MOST_SWAPS_NAMED);
        let more = (more > 0).then(|| format!("and so on for {}", counted(more as u64, "more pair")));
        let swaps = Vec::from_iter(ranking.swaps.iter().take(MOST_SWAPS_NAMED).map(swap).chain(more));
        match ranking.holds {
            true => "The ranking by the mean frame holds over what we do not know.".to_owned(),
            false => format!("The ranking by the mean frame is not sure. Of the draws over what we do not know, {}.", swaps.join("; ")),
        }
    });
    let has_ranges = comparison.variants.iter().any(|it| it.likely_change_percent.is_some());
    let reading = "A likely range holds 90% of the draws over every price's range, every declared range and the noise. \
         It does not cover a mechanism that the model lacks. `low` and `high` are the change with the hinge at each end of its own range.";
    ranking.chain(has_ranges.then(|| reading.to_owned())).collect()
}
