//! Which of the variants that were tried is worth making.

use framelab_scenarios::Assignment;

use crate::words::{figure, listed};
use crate::{Judgement, LikelyChange, Metric, Verdict};

const MOST_NAMED: usize = 2;

/// A variant that has been judged.
pub(crate) struct Candidate<'a> {
    pub(crate) name: &'a str,
    pub(crate) judgement: &'a Judgement,
    pub(crate) likely: Option<LikelyChange>,
    /// Whether it only supposes a fix, which has yet to be written.
    pub(crate) is_what_if: bool,
    /// Whether it was seen to change the game, which a fix must not.
    pub(crate) changes_game: bool,
    /// See [`crate::Figures::puts_off_pause`].
    pub(crate) puts_off_pause: bool,
}

/// `failed` names the variants that could not be judged. `more_runs` says how to get more data.
pub(crate) fn verdict_sentence(
    mut all: Vec<Candidate>,
    failed: &[&str],
    more_runs: &str,
) -> String {
    if !failed.is_empty() {
        return format!(
            "{} failed, and a build that fails is not judged: mend the error below first.",
            named(failed)
        );
    }
    all.sort_by_key(|it| (it.is_what_if, it.judgement.rank_key()));
    let that_are = |verdict| all.iter().filter(move |it| it.judgement.verdict == verdict);
    let is_doubtful = |it: &&Candidate| it.puts_off_pause || it.judgement.may_stutter_more();
    let best = that_are(Verdict::Faster)
        .find(|it| (it.is_what_if || !it.changes_game) && !is_doubtful(it));
    let doubtful = all.iter().find(is_doubtful);
    let slower: Vec<&str> = that_are(Verdict::Slower).map(|it| it.name).collect();
    let slowest = that_are(Verdict::Slower).max_by_key(|it| it.judgement.rank_key());
    match (best, slowest) {
        (Some(best), None) => format!("{}.", recommend(best)),
        (Some(best), Some(_)) => format!("{}; avoid {}, which is slower.", recommend(best), named(&slower)),
        (None, Some(Candidate { name, judgement, .. })) => {
            format!("{name} is slower, so do not keep that change: {}.", judgement.describe(Verdict::Slower, 2))
        }
        (None, None) if let Some(Candidate { name, puts_off_pause, .. }) = doubtful => match puts_off_pause {
            true => format!("{name} only puts off its first collection until after the run; more --seconds would show that pause."),
            false => format!("{name} seems to stutter more, though that is not proven; {more_runs} or --seconds would tell."),
        },
        (None, None) => match (that_are(Verdict::Faster).next(), that_are(Verdict::Inconclusive).next()) {
            (Some(it), _) => format!("{} is faster, but it changes the game: mend the difference below first.", it.name),
            (None, Some(_)) => format!("No variant is proven faster or slower; {more_runs} would tell more."),
            (None, None) => "No variant makes a difference that could be felt, so none is worth making for speed.".to_owned(),
        },
    }
}

pub(super) fn named(names: &[&str]) -> String {
    let more = names.len().saturating_sub(MOST_NAMED);
    let more = (more > 0).then(|| format!("{more} more"));
    listed(names.iter().take(MOST_NAMED).map(|&it| it.to_owned()).chain(more))
}

fn recommend(
    Candidate { name, judgement, likely, is_what_if, changes_game, .. }: &Candidate,
) -> String {
    let mean = judgement.changes.get(&Metric::Mean).filter(|it| it.verdict == Verdict::Faster);
    let saving = mean.map(|it| {
        let likely = likely.map(|LikelyChange { low, high }| {
            let decimals = usize::from(high - low < 2.0);
            format!(", likely {:.decimals$} to {:.decimals$}%", 0.0 - high, -low)
        });
        let saved = figure(it.before - it.after);
        format!("saves {saved} ms a frame ({:.0}%{})", -it.change.mean, likely.unwrap_or_default())
    });
    let stutter =
        judgement.figures_that_are(Verdict::Faster).find(|(metric, _)| *metric != Metric::Mean);
    let stutter =
        stutter.map(|(metric, it)| format!("takes {} {}", metric.phrase(), it.span(metric)));
    let gains = saving.into_iter().chain(stutter).collect::<Vec<_>>().join(", and ");
    if *is_what_if && name.split(',').any(Assignment::is_meant) {
        format!("The best is `{name}`: it {gains}, though it plays another game")
    } else if *is_what_if && *changes_game {
        format!(
            "The best what-if is `{name}`: it {gains}, but it changes the game, so a real fix must do that work another way"
        )
    } else if *is_what_if {
        format!("The best what-if is `{name}`: it {gains}, so write that fix and pass it to --try")
    } else {
        format!("The best fix is `{name}`: it {gains}")
    }
}
