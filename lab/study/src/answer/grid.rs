//! The answer of a sweep that varies settings, or that searches for a threshold.

use framelab_scenarios::SettingPath;
use indexmap::IndexMap;

use super::variants::named;
use super::{Answer, Runs};
use crate::statistics::ratio;
use crate::words::{counted, figure, listed, rate};
use crate::{BuildResult, Figures, LikelyRange, Summary, SweepReport, Threshold, Verdict};

/// `None` if a run failed, which the usual answer then says. The sweep's own builds start at `first_own`.
pub(crate) fn of_grid(report: &SweepReport, first_own: usize) -> Option<Answer> {
    if report.variants.iter().any(|it| !it.failures.is_empty() || it.runs.is_empty()) {
        return None;
    }
    let own = &report.variants[first_own..];
    let plain: Vec<&BuildResult> = own.iter().filter(|it| it.variant == own[0].variant).collect();
    Some(match &report.search {
        Some(threshold) => of_search(report, threshold, &plain),
        None => Answer {
            cost: cost(report, &plain),
            stutter: stutter(report, &plain),
            fix: if own.len() == plain.len() && first_own == 0 {
                best_point(own)
            } else {
                verdicts(own)
            },
            guess: String::new(),
        },
    })
}

fn summaries<'a>(build: &BuildResult<'a>) -> Vec<&'a Summary> {
    build.runs.iter().map(|run| run.summary).collect()
}

/// "4MiB", or with two settings "(4MiB, 60)".
fn place(report: &SweepReport, build: &BuildResult) -> String {
    match report.vary.values(build.point.unwrap_or_default())[..] {
        [only] => only.to_owned(),
        ref values => format!("({})", values.join(", ")),
    }
}

fn least_and_most<'a, 'b>(
    builds: &[&'a BuildResult<'b>],
    of: impl Fn(&BuildResult) -> f64,
) -> [&'a BuildResult<'b>; 2] {
    let mut sorted = builds.to_vec();
    sorted.sort_by(|a, b| of(a).total_cmp(&of(b)));
    [sorted[0], sorted[sorted.len() - 1]]
}

fn cost(report: &SweepReport, builds: &[&BuildResult]) -> String {
    let span = |of: fn(Figures) -> f64| {
        let ends = least_and_most(builds, |it| of(it.means));
        let [least, most] = ends.map(|it| figure(of(it.means)));
        let [here, there] = ends.map(|it| place(report, it));
        if least == most {
            return format!("stays at {least} ms");
        }
        format!("runs from {least} ms at {here} to {most} ms at {there}")
    };
    format!(
        "Over {}, the {} mean frame {}, and p99 {}.",
        listed(report.vary.0.iter().map(|it| &it.path)),
        builds[0].runs[0].summary.origin(),
        span(|it| it.mean_ms),
        span(|it| it.p99_ms)
    )
}

fn stutter(report: &SweepReport, builds: &[&BuildResult]) -> String {
    let spirals = builds.iter().filter(|it| it.runs.iter().any(|run| run.summary.spiral.is_some()));
    let spirals: Vec<String> = spirals.map(|it| place(report, it)).collect();
    if !spirals.is_empty() {
        return format!(
            "It spirals at {}: steps take longer than they simulate, so with no cap each frame is longer than the last.",
            named(&Vec::from_iter(spirals.iter().map(String::as_str)))
        );
    }
    let per_minute = |build: &BuildResult| {
        let runs = summaries(build);
        ratio(Runs(&runs).stutters(), Runs(&runs).minutes())
    };
    let [least, most] = least_and_most(builds, per_minute);
    let smooth = builds.iter().filter(|it| per_minute(it) == 0.0).map(|it| place(report, it));
    let smooth: Vec<String> = smooth.collect();
    let kind =
        if most.means.missed_per_min.is_some() { "that miss a refresh" } else { "over 20 ms" };
    let at_worst = format!(
        "most at {}, with {} frames a minute {kind}",
        place(report, most),
        rate(per_minute(most))
    );
    match smooth.len() {
        count if count == builds.len() => {
            format!("It stutters nowhere: there are no frames {kind}.")
        }
        0 => format!(
            "It stutters {at_worst}, and least at {}, with {}.",
            place(report, least),
            rate(per_minute(least))
        ),
        _ => format!(
            "It stutters {at_worst}, and not at all at {}.",
            named(&Vec::from_iter(smooth.iter().map(String::as_str)))
        ),
    }
}

fn best_point(builds: &[BuildResult]) -> String {
    let that_are = |verdict| builds.iter().filter(move |it| it.judgement.verdict == verdict);
    let (first, slower) = (builds[0].name, that_are(Verdict::Slower).count());
    if !builds.iter().any(|it| it.judgement.is_judged()) {
        return "Nothing is judged: that needs two values, and two --seeds.".to_owned();
    }
    let is_sound = |it: &&BuildResult| {
        !(it.judgement.may_stutter_more() || it.means.puts_off_pause(builds[0].means))
    };
    match that_are(Verdict::Faster).filter(is_sound).min_by_key(|it| it.judgement.rank_key()) {
        Some(best) => format!(
            "Against `{first}`, the best is `{}`: {}.",
            best.name,
            best.judgement.describe(Verdict::Faster, 2)
        ),
        None if that_are(Verdict::Faster).next().is_some() => format!(
            "Some are faster than `{first}`, but may stutter more; more --seeds or --seconds would tell."
        ),
        None => format!(
            "None is proven faster than `{first}`, and {slower} of the other {} {} slower.",
            builds.len() - 1,
            if slower == 1 { "is" } else { "are" }
        ),
    }
}

/// How each variant fares against its baseline, over the grid.
fn verdicts(builds: &[BuildResult]) -> String {
    let mut by_variant = IndexMap::<&str, Vec<Verdict>>::new();
    for build in builds.iter().filter(|it| it.against.is_some()) {
        by_variant
            .entry(build.variant.unwrap_or_default())
            .or_default()
            .push(build.judgement.verdict);
    }
    let said = by_variant.iter().map(|(name, verdicts)| {
        let [faster, slower] = [Verdict::Faster, Verdict::Slower]
            .map(|it| verdicts.iter().filter(|&&own| own == it).count());
        format!(
            "`{name}` is faster at {faster} of {} and slower at {slower}",
            counted(verdicts.len() as u64, "point")
        )
    });
    format!("{}.", said.collect::<Vec<_>>().join("; "))
}

fn of_search(report: &SweepReport, threshold: &Threshold, builds: &[&BuildResult]) -> Answer {
    let Threshold { until, found, likely_range, tried, .. } = threshold;
    let axis = &report.vary.0[0];
    let word =
        |value: f64| SettingPath::named(&axis.path).map_or(value.to_string(), |it| it.word(value));
    let (at, last) = (tried.iter().position(|it| Some(it.value) == *found), tried.len() - 1);
    let (path, seeds) = (&axis.path, counted(builds[0].runs.len() as u64, "seed"));
    let finding = match at {
        None => format!(
            "`{until}` holds at no value of {path} that was tried, up to {}",
            axis.values[last]
        ),
        Some(0) => {
            format!("`{until}` holds already at {path}={}, where the range starts", axis.values[0])
        }
        Some(at) => format!(
            "`{until}` first holds at {path}={}, and not at {}",
            axis.values[at],
            axis.values[at - 1]
        ),
    };
    let doubt = match *likely_range {
        None => "; one seed cannot say how sure that is".to_owned(),
        Some(LikelyRange { low: None, .. }) => String::new(),
        Some(LikelyRange { low: Some(low), high: None }) => {
            format!("; on other seeds it could be anywhere from {} up", word(low))
        }
        Some(LikelyRange { low: Some(low), high: Some(high) }) if low == high => {
            "; the seeds agree on that".to_owned()
        }
        Some(LikelyRange { low: Some(low), high: Some(high) }) => {
            format!("; on other seeds, likely from {} to {}", word(low), word(high))
        }
    };
    let unsteady = if threshold.is_steady { "" } else { ", and it fails again at a greater value" };
    let shown = at.unwrap_or(last);
    let there = Answer::of_runs(&summaries(builds[shown]));
    Answer {
        cost: format!("In the mean of {seeds}, {finding}{doubt}{unsteady}."),
        stutter: there.stutter.replacen("It ", &format!("At {} it ", axis.values[shown]), 1),
        ..there
    }
}
