//! Comparing builds: what each one costs, and whether it still does the same.

mod behaviour;
mod factorial;
mod likely;
mod rounds;
mod variant;

use framelab_scenarios::Scenario;
use framelab_sim::Pace;
use indexmap::IndexSet;
use serde::Serialize;

pub use behaviour::{BehaviourTrace, Difference};
pub use factorial::{Factorial, Factors};
pub use likely::{Hinge, LikelyChange, PricedRun, Ranking, Swap};
pub use rounds::folder_name;
pub use variant::{Variant, default_variants};

use crate::answer::{Candidate, verdict_sentence};
use crate::statistics::ratio;
use crate::{
    Answer, Error, FORMAT_VERSION, Figures, FrameHistory, Judgement, Rules, Runner, Sample,
    Summary, Verdict,
};
use behaviour::Behaviour;
use likely::{Deviations, Draws, Repriced};
use rounds::BuildRuns;

/// Measured runs of one build that differ by more than this share were disturbed.
const WIDEST_QUIET_SPREAD: f64 = 0.1;

pub struct CompareOptions {
    /// How many times each build runs.
    pub repeats: usize,
    pub rules: Rules,
    /// Whether a report will show the frames of each build's first run.
    pub keeps_history: bool,
    /// If the variants are the combinations of these.
    pub factors: Option<Factors>,
}

/// This is `compare --json`.
#[derive(Serialize)]
pub struct Comparison {
    format_version: u32,
    pub answer: Answer,
    pub repeats: usize,
    pub threshold_percent: f64,
    /// The baseline's first run.
    pub baseline: Summary,
    #[serde(skip)]
    pub baseline_history: FrameHistory,
    pub baseline_means: Figures,
    pub baseline_max_ms: f64,
    /// In the order in which they were given, without those that failed.
    pub variants: Vec<VariantResult>,
    /// Of the variants that a report shows. There is none on the wall clock.
    pub ranking: Option<Ranking>,
    pub failures: Vec<FailedVariant>,
    /// It needs every combination, so there is none if one failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub factorial: Option<Factorial>,
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
pub struct VariantResult {
    pub name: String,
    /// What it changes, in a line.
    pub about: String,
    /// From 1, for the best.
    pub rank: usize,
    /// Its place among the variants that were given, from 0.
    #[serde(skip)]
    pub index: usize,
    /// The build's first run.
    pub summary: Summary,
    #[serde(skip)]
    pub history: FrameHistory,
    pub same_behaviour: bool,
    #[serde(flatten)]
    pub judgement: Judgement,
    /// Neither is there on the wall clock, or with one repeat.
    pub likely_change_percent: Option<LikelyChange>,
    pub hinges_on: Option<Hinge>,
    pub means: Figures,
    pub is_what_if: bool,
    /// If so, `same_behaviour` says nothing of what those hooks do in the real game.
    pub changes_declared_hooks: bool,
    /// The mean of each run's longest frame.
    pub max_ms: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difference: Option<Difference>,
}

/// A variant whose mod or console failed. It would only look cheap, so it is not judged.
#[derive(Serialize)]
pub struct FailedVariant {
    pub name: String,
    pub error: String,
}

impl Comparison {
    /// The variants that a report shows, the best first. Of a factorial they are each change alone,
    /// and the best set of each size.
    pub fn ranked(&self) -> Vec<&VariantResult> {
        let is_shown = |variant: &&VariantResult| {
            self.factorial.as_ref().is_none_or(|it| {
                it.effects.iter().any(|effect| effect.name == variant.name)
                    || it.best_sets.iter().any(|set| set.names.join(",") == variant.name)
            })
        };
        let mut ranked: Vec<_> = self.variants.iter().filter(is_shown).collect();
        ranked.sort_by_key(|it| it.rank);
        ranked
    }
}

/// A baseline that fails is an error. A variant that fails is listed, and the others go on.
pub fn compare(
    baseline: &Scenario,
    variants: &[Variant],
    options: &CompareOptions,
    runner: &impl Runner,
) -> Result<Comparison, Error> {
    let mut builds = variants.iter().map(|it| &it.scenario).chain([baseline]);
    options.rules.check(builds.all(|it| matches!(it.pace, Pace::Vsync(_))))?;
    let behaviours = check_behaviour(baseline, variants, runner)?;
    let sound = variants.iter().zip(&behaviours).map(|(it, checked)| checked.is_ok().then_some(it));
    let (mut base, others) = rounds::play(baseline, &sound.collect::<Vec<_>>(), options, runner)?;
    let break_even = crate::break_even(baseline, &base.runs[0], runner)?;
    base.runs[0].set_break_even(break_even);

    let noise = spread_warning(&Vec::from_iter(base.runs.iter().map(|run| run.work_ms.mean)));
    let mut warnings = IndexSet::<String>::from_iter(noise.filter(|_| baseline.measures_time()));
    warnings.extend(variants.iter().flat_map(|it| it.warnings(baseline, &base.runs[0])));
    warnings.extend(base.runs[0].warnings.clone());

    let (mut results, mut failures) = (Vec::new(), Vec::new());
    let mut samples = vec![Vec::from_iter(base.runs.iter().map(Sample::of))];
    let (mut deviations, mut all_draws) = (Deviations::default(), Vec::new());
    let repriced = Repriced::of(&base.priced, &mut deviations);
    for (index, ((variant, checked), own)) in
        variants.iter().zip(behaviours).zip(others).enumerate()
    {
        let name = variant.name.clone();
        let ((difference, is_what_if), BuildRuns { runs, history, priced }) = match (checked, own) {
            (Ok(checked), Ok(own)) => (checked, own),
            (Err(error), _) | (_, Err(error)) => {
                failures.push(FailedVariant { name, error });
                continue;
            }
        };
        warnings.extend(runs[0].warnings.clone());
        let after: Vec<Sample> = runs.iter().map(Sample::of).collect();
        let judgement = Judgement::paired(&samples[0], &after, &options.rules);
        let draws = repriced.as_ref().zip(judgement.change_percent).and_then(|(before, played)| {
            Some(Repriced::of(&priced, &mut deviations)?.against(before, &name, played))
        });
        results.push(VariantResult {
            name,
            about: variant.about.clone(),
            rank: 0,
            index,
            summary: runs[0].clone(),
            history,
            same_behaviour: difference.is_none(),
            judgement,
            likely_change_percent: draws.as_ref().map(Draws::likely),
            hinges_on: draws.as_ref().and_then(|it| it.hinge.clone()),
            means: Figures::of(&runs),
            is_what_if,
            changes_declared_hooks: variant.changes_declared_hooks(baseline),
            max_ms: mean_max(&runs),
            difference,
        });
        samples.push(after);
        all_draws.extend(draws.map(|it| (index, it)));
    }
    let mut ranked: Vec<&mut VariantResult> = results.iter_mut().collect();
    ranked.sort_by_key(|it| it.judgement.rank_key());
    ranked.into_iter().zip(1..).for_each(|(result, rank)| result.rank = rank);

    let factors = options.factors.as_ref().filter(|_| failures.is_empty());
    // A set is recommended only if it is a fix: felt, with no more stutter, and the same game.
    let is_fix = |set: usize| {
        let VariantResult { judgement, means, same_behaviour, is_what_if, .. } = &results[set - 1];
        judgement.verdict == Verdict::Faster
            && (*same_behaviour || *is_what_if)
            && !means.puts_off_pause(Figures::of(&base.runs))
    };
    let factorial =
        factors.and_then(|it| Factorial::of(it, &samples, &options.rules.judged, is_fix));
    let mut answer = answer(&base.runs, &results, &failures);
    answer.fix = factorial.as_ref().and_then(Factorial::sentence).unwrap_or(answer.fix);

    let mut comparison = Comparison {
        format_version: FORMAT_VERSION,
        answer,
        factorial,
        repeats: options.repeats,
        threshold_percent: options.rules.threshold_percent,
        baseline: base.runs[0].clone(),
        baseline_means: Figures::of(&base.runs),
        baseline_max_ms: mean_max(&base.runs),
        baseline_history: base.history,
        variants: results,
        ranking: None,
        failures,
        warnings: warnings.into_iter().collect(),
    };
    let shown = comparison.ranked().into_iter().filter_map(|variant| {
        let (_, draws) = all_draws.iter().find(|(index, _)| *index == variant.index)?;
        Some((variant.name.as_str(), draws))
    });
    comparison.ranking = Ranking::of(shown.collect(), options.rules.threshold_percent);
    Ok(comparison)
}

fn answer(baseline: &[Summary], variants: &[VariantResult], failures: &[FailedVariant]) -> Answer {
    let candidates = variants.iter().map(|it| Candidate {
        name: &it.name,
        judgement: &it.judgement,
        likely: it.likely_change_percent,
        is_what_if: it.is_what_if,
        changes_game: !it.same_behaviour,
        puts_off_pause: it.means.puts_off_pause(Figures::of(baseline)),
    });
    let failed: Vec<&str> = failures.iter().map(|it| it.name.as_str()).collect();
    let fix = verdict_sentence(candidates.collect(), &failed, "more --repeats");
    Answer { fix, ..Answer::of_runs(&Vec::from_iter(baseline)) }
}

fn mean_max(runs: &[Summary]) -> f64 {
    ratio(runs.iter().map(|run| run.work_ms.max).sum(), runs.len() as f64)
}

fn spread_warning(mean_times: &[f64]) -> Option<String> {
    let least = mean_times.iter().copied().reduce(f64::min)?;
    let spread = mean_times.iter().copied().reduce(f64::max)? / least - 1.0;
    (spread > WIDEST_QUIET_SPREAD).then(|| {
        format!("the baseline's runs differ by {:.0}%, so the machine was busy", 100.0 * spread)
    })
}

/// For each variant: how its game differs and whether a what-if excuses that, or else why it failed.
fn check_behaviour(
    baseline: &Scenario,
    variants: &[Variant],
    runner: &impl Runner,
) -> Result<Vec<Result<(Option<Difference>, bool), String>>, Error> {
    // A what-if does not excuse the real changes beside it, so those are played without it too.
    let real_changes = Vec::from_iter(variants.iter().map(|it| it.without_what_ifs(baseline)));
    let mut builds = vec![("baseline", baseline)];
    for (variant, real) in variants.iter().zip(&real_changes) {
        builds.extend(real.iter().chain([&variant.scenario]).map(|it| (variant.name.as_str(), it)));
    }
    let mut played = Behaviour::of_each(&builds, baseline, runner)?;
    let expected = played.remove(0).map_err(Error::RunFailed)?;
    let mut played = played.into_iter();
    let check = |(variant, real): (&Variant, &Option<Scenario>)| {
        let own = Vec::from_iter(played.by_ref().take(1 + real.iter().count()));
        let own = match Result::<Vec<_>, _>::from_iter(own) {
            Ok(own) => own,
            Err(failure) => return Ok(Err(failure)),
        };
        // Another loop or another crowd is meant to be another game.
        let is_what_if =
            variant.is_another_game(baseline) || !variant.what_ifs(baseline).is_empty();
        for (index, build) in own.iter().enumerate() {
            if let Some(difference) = expected.difference_from(build)? {
                return Ok(Ok((Some(difference), is_what_if && index + 1 == own.len())));
            }
        }
        Ok(Ok((None, is_what_if)))
    };
    variants.iter().zip(&real_changes).map(check).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::InProcess;

    #[test]
    fn only_runs_that_are_far_apart_get_a_warning() {
        assert!(spread_warning(&[1.0, 1.05]).is_none() && spread_warning(&[1.0, 1.2]).is_some());
    }

    #[test]
    fn a_comparison_needs_no_process() {
        let scene = |more| {
            let text = format!("(based_on: \"walk\", seconds: 1, console: native, {more})");
            Scenario::parse("walk", &text).unwrap()
        };
        let variant =
            Variant { name: "four".to_owned(), about: String::new(), scenario: scene("fix: four") };
        let options = CompareOptions {
            repeats: 3,
            rules: Rules::default(),
            keeps_history: true,
            factors: None,
        };
        let comparison = compare(&scene(""), &[variant], &options, &InProcess).unwrap();
        let four = &comparison.variants[0];
        assert!(four.same_behaviour && four.means.crossings < comparison.baseline_means.crossings);
        assert_eq!(four.history.bars().len() as u64, four.summary.frames);
    }
}
