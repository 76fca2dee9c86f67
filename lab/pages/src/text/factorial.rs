//! The tables of `compare --factorial`.

use framelab_study::{Comparison, Interval, Metric};

use super::Table;

fn heading(metric: Metric) -> &'static str {
    ["mean ms", "p99 ms", "worst ms", "missed/min"][metric as usize]
}

/// The mean, and half the width of its interval.
fn with_margin(metric: Metric, Interval { mean, high, .. }: Interval) -> String {
    let decimals = [3, 2, 1, 1][metric as usize];
    format!("{mean:+.decimals$} ±{:.decimals$}", high - mean)
}

/// The best sets, each one's own effect, and the pairs that interact.
pub(crate) fn factorial_tables(Comparison { factorial, repeats, .. }: &Comparison) -> Vec<Table> {
    let Some(factorial) = factorial else { return Vec::new() };
    let by = heading(factorial.by);

    let mut sets =
        Table::new("Best set of each size", &["% of gain", &format!("saves, {by}"), "90% reached"]);
    for set in &factorial.best_sets {
        let reached = format!("in {} of {repeats}", set.rounds_that_reach);
        let share = format!("{:.0}", 100.0 * set.share_of_gain);
        sets.row(
            &set.names.join(","),
            [share, with_margin(factorial.by, set.gain).replacen('+', "", 1), reached],
        );
    }

    let alone = format!("alone, {by}");
    let metrics = factorial.effects[0].change.keys().map(|&it| heading(it));
    let mut effects = Table::new("Own effect", &Vec::from_iter(metrics.chain([alone.as_str()])));
    for effect in &factorial.effects {
        let changes = effect.change.iter().chain([(&factorial.by, &effect.alone)]);
        effects.row(&effect.name, changes.map(|(&metric, &it)| with_margin(metric, it)));
    }

    let mut pairs = Table::new("Pairs that interact", &[by, "together they"]);
    for pair in &factorial.interactions {
        let how = if pair.change.mean > 0.0 {
            "save less than their sum"
        } else {
            "save more than their sum"
        };
        pairs.row(
            &pair.pair.join(" and "),
            [with_margin(factorial.by, pair.change), how.to_owned()],
        );
    }
    if factorial.interactions.is_empty() {
        pairs = Table::new("No pair is proven to interact by 5% of the gain.", &[]);
    }
    factorial.smallest_set.is_some().then_some(sets).into_iter().chain([effects, pairs]).collect()
}
