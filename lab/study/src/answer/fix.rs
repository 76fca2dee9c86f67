//! The best fix that the ledger can find, and what it would save.

use indexmap::IndexMap;

use super::Runs;
use crate::words::{figure, rate};
use crate::{Advice, Finding};

/// A fix is worth making if it saves this share of a frame's time on screen, and this many milliseconds.
const WORTHWHILE_TIME: (f64, f64) = (0.01, 0.05);
/// Or if it removes this many stutters a minute, and this share of them.
const WORTHWHILE_STUTTERS: (f64, f64) = (1.0, 0.1);

/// The most that removing one cost would save, over all the runs.
struct Saving<'a> {
    advice: &'a Advice,
    ms_per_frame: f64,
    stutters: f64,
}

pub(super) fn sentence(runs: Runs) -> String {
    if runs.0.iter().any(|run| run.error().is_some()) {
        return "Mend the error first: a mod that has failed costs less than it should.".to_owned();
    }
    if let Some(spiral) = runs.0.iter().find_map(|run| run.spiral) {
        return format!(
            "Make a step take well under {} ms, or cap the steps in a frame with loop.max_steps, which slows the game instead.",
            figure(spiral.step_simulates_ms)
        );
    }
    let Some(Saving { advice, ms_per_frame, stutters }) = best_saving(runs) else {
        // A table of declared hooks runs no code.
        let runs_code = |name: &String| runs.first().mods.get(name).is_some_and(|it| !it.declared);
        if runs.first().own_mods.iter().any(runs_code) {
            return "Nothing is worth fixing in the mod's own code and hooks; `framelab compare` also \
                    counts what it has the game draw or spawn."
                .to_owned();
        }
        return match (runs.mods().is_empty(), runs.stutters() > 0.0) {
            (true, _) => "There is nothing to fix; add a mod with --mod, or start one with `framelab new`.",
            (false, true) => "Nothing in the mod is worth fixing: no one part of it causes the stutter, or costs much.",
            (false, false) => "Nothing is worth fixing: no part of the mod costs enough to be felt.",
        }
        .to_owned();
    };
    let Advice { hook, owner, .. } = advice;
    let is_own_work = 2.0 * advice.own_ms_per_frame() > advice.ms_per_frame()
        || 2.0 * advice.own_garbage_kb_per_frame > advice.garbage_kb_per_frame;
    let action = match advice.finding {
        Finding::FrameEvent => format!("Make {owner}'s frame event cheaper"),
        Finding::BareDetour => format!("Lift the detour that {owner} left on {hook}"),
        _ if is_own_work => format!("Make {owner}'s handler on {hook} cheaper"),
        _ => format!("Take {owner}'s hook off {hook}"),
    };
    let stutter = match stutters {
        0.0 => String::new(),
        _ => format!(" and about {} stutters a minute", rate(stutters / runs.minutes())),
    };
    let origin = if runs.first().is_measured() {
        format!("{} ", runs.first().cost_origin())
    } else {
        String::new()
    };
    format!(
        "{action}, to save up to {} {origin}ms a frame{stutter}; `framelab compare` on this scene tests fixes.",
        figure(ms_per_frame)
    )
}

/// The cost behind the most stutters, or if none is behind enough of them, the most expensive.
fn best_saving(runs: Runs) -> Option<Saving> {
    let (mods, mut savings) = (runs.mods(), IndexMap::new());
    for advice in runs.0.iter().flat_map(|run| &run.advice) {
        if mods.contains(&advice.owner.as_str()) {
            let new = Saving { advice, ms_per_frame: 0.0, stutters: 0.0 };
            let saving = savings.entry((&advice.what_if, &advice.owner)).or_insert(new);
            saving.ms_per_frame += advice.ms_per_frame() / runs.0.len() as f64;
            saving.stutters += advice.stutters;
        }
    }
    let least_ms = WORTHWHILE_TIME.1.max(WORTHWHILE_TIME.0 * runs.mean(|run| run.frame_ms.mean));
    let least_stutters = (WORTHWHILE_STUTTERS.0 * runs.minutes())
        .max(WORTHWHILE_STUTTERS.1 * runs.stutters())
        .max(1.0);
    let counted = savings.into_values().map(|saving| Saving {
        stutters: if saving.stutters >= least_stutters { saving.stutters } else { 0.0 },
        ..saving
    });
    counted.filter(|it| it.stutters > 0.0 || it.ms_per_frame >= least_ms).max_by(|a, b| {
        a.stutters.total_cmp(&b.stutters).then(a.ms_per_frame.total_cmp(&b.ms_per_frame))
    })
}
