//! The report of `compare`.

use framelab_study::{Comparison, VariantResult};

use super::changes::{self, Build, CAUSES, JUDGED, LOOP};
use super::game_loop::is_about_the_loop;
use super::{
    Table, clock_note, counted, factorial_tables, item, layout, likely, sections, settings,
};

/// The whole report, for a terminal.
pub fn comparison(comparison: &Comparison) -> String {
    let mut tables = comparison_tables(comparison).into_iter().map(|table| table.to_string());
    let [failures, variants, sureness, caveats] =
        comparison_lists(comparison).map(|(title, items)| {
            let lines: String = items.iter().map(|it| item(it)).collect();
            if items.is_empty() { lines } else { format!("{title}\n{lines}") }
        });
    let factorial = factorial_tables(comparison).into_iter().map(|table| table.to_string());
    let opening = [layout::answer(&comparison.answer), failures].into_iter().chain(factorial);
    sections(
        opening
            .chain([tables.next().unwrap_or_default(), variants, sureness])
            .chain(tables)
            .chain([caveats, comparison_heading(comparison)]),
    )
}

pub(crate) fn comparison_heading(Comparison { baseline, repeats, .. }: &Comparison) -> String {
    let clock = clock_note(baseline);
    let each = if baseline.measures_time() { "in its own process" } else { "with its own jitter" };
    format!(
        "{}\n{clock}. Means of {}, each {each}.",
        settings(baseline),
        counted(*repeats as u64, "run")
    )
}

/// The ranking first.
pub(crate) fn comparison_tables(comparison: &Comparison) -> Vec<Table> {
    let (ranked, baseline) = (comparison.ranked(), ("baseline", comparison.baseline_means));
    let build = |variant: &&VariantResult| {
        let behaviour = match (variant.same_behaviour, variant.changes_declared_hooks) {
            (false, _) => "CHANGED",
            (true, true) => "unchecked",
            (true, false) => "same",
        };
        Build {
            label: format!("{}. {}", variant.rank, variant.name),
            first_cells: [variant.judgement.verdict.name(), behaviour].map(str::to_owned).into(),
            figures: variant.means,
        }
    };
    let builds: Vec<Build> = ranked.iter().map(build).collect();
    let ranking =
        changes::figures("Best first", &["verdict", "behaviour"], JUDGED, baseline, &builds);
    let intervals = changes::intervals(
        builds.iter().zip(ranked).map(|(build, it)| (build.label.as_str(), &it.judgement)),
    );
    let runs = comparison.variants.iter().map(|it| &it.summary).chain([&comparison.baseline]);
    let of_loop =
        is_about_the_loop(runs).then(|| changes::figures("The loop", &[], LOOP, baseline, &builds));
    [ranking]
        .into_iter()
        .chain(likely::table(comparison))
        .chain(intervals)
        .chain(of_loop)
        .chain([changes::figures("Why", &[], CAUSES, baseline, &builds)])
        .collect()
}

/// The failures, what each variant is, how sure the savings are, and the caveats. Each has a title.
pub(crate) fn comparison_lists(comparison: &Comparison) -> [(&'static str, Vec<String>); 4] {
    let ranked = comparison.ranked();
    let failures = comparison.failures.iter().map(|it| format!("{}: {}", it.name, it.error));
    let is_described = |variant: &&&VariantResult| {
        comparison.factorial.iter().all(|it| it.effects.iter().any(|it| it.name == variant.name))
    };
    let variants =
        ranked.iter().filter(is_described).map(|it| format!("{}: {}", it.name, it.about));

    let any = |is_so: fn(&VariantResult) -> bool| comparison.variants.iter().any(is_so);
    let caveats = [
        (
            comparison.factorial.is_some(),
            "An own effect is the change from adding that variant, as a mean over every combination of the others. Each ± is a 95% interval, for the noise between runs. --json has every combination.",
        ),
        (
            any(|it| it.is_what_if),
            "A what-if only supposes a fix, and may change the game. `drop`, `lift` and `merge` show the most that such a fix could save.",
        ),
        (
            any(|it| it.summary.what_if.iter().any(|it| it.starts_with("every:"))),
            "`every` always keeps the same calls, so it may skip all the work that a mod ties to the frame's number.",
        ),
        (
            any(|it| it.changes_declared_hooks),
            "Declared hooks run no code, so their behaviour is not checked.",
        ),
        (
            any(|it| it.summary.loader_is_estimate),
            "Nobody has measured any loader but dccm, so the costs of the others are an estimate.",
        ),
    ];
    let caveats = caveats.into_iter().filter(|it| it.0).map(|it| it.1.to_owned());
    let differences = ranked.iter().filter_map(|it| {
        Some(format!(
            "At equal pace, {} first differs {}.",
            it.name,
            it.difference.as_ref()?.description
        ))
    });
    let intervals = changes::interval_notes(
        comparison.threshold_percent,
        "run-to-run noise, and not errors of the model",
    );
    let intervals = intervals.into_iter().filter(|_| !ranked.is_empty());
    [
        ("Failed, and not judged", failures.collect()),
        ("The variants", variants.collect()),
        ("How sure", likely::notes(comparison)),
        ("Notes", intervals.chain(caveats).chain(differences).collect()),
    ]
}
