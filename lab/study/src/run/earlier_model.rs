//! Playing again what an earlier model has saved.

use framelab_mobs::LAST_CHECKPOINT;
use framelab_scenarios::{Mod, Scenario};
use framelab_sim::{Checkpoints, Nanos};

use super::Summary;
use super::summary::LoadLine;
use crate::statistics::ratio;

/// A mod's counts in a frame follow the frame rate, which another model moves by up to this share.
const MOST_CHANGE_OF_A_COUNT: f64 = 0.1;
/// A mod's own time is known only as a remainder, to about this share of a frame.
const MOST_CHANGE_OF_OWN_TIME: f64 = 0.01;

/// `scenario` as a recording of the run `saved`, whose frames began at `starts_s`.
///
/// Costs decide only two things in a game: each frame's `dt`, and how many frames a level takes to
/// load. Both are in the saved run, so today's model can be made to keep to them.
pub fn as_it_was_played(
    scenario: &Scenario,
    saved: &Summary,
    starts_s: &[f64],
) -> Result<Scenario, String> {
    if starts_s.len() as u64 != saved.frames {
        return Err(format!(
            "it has {} frames, but the summary has {}",
            starts_s.len(),
            saved.frames
        ));
    }
    let times =
        Vec::from_iter(starts_s.iter().chain([&saved.seconds]).map(|&it| Nanos::from_seconds(it)));
    let mut frames = Vec::from_iter(
        times.array_windows().map(|&[start, end]| (end.saturating_sub(start), None)),
    );

    // Nothing in the game depends on which slices of a load share a frame, but for the last slice.
    let mut unfinished = saved.game.loading_frames;
    for load in &saved.game.loads {
        let first = starts_s.partition_point(|&start| start <= load.at_s);
        let end = first.saturating_add(load.frames as usize);
        let ends_with_a_frame =
            starts_s.get(end).is_some_and(|&start_s| !began_its_level_at(load, start_s));
        for (index, (_, stop)) in frames.iter_mut().enumerate().take(end).skip(first) {
            *stop = Some(if ends_with_a_frame && index + 1 == end { Checkpoints::LAST } else { 1 });
        }
        unfinished = unfinished.saturating_sub(load.frames);
    }
    frames.iter_mut().rev().take(unfinished as usize).for_each(|(_, stop)| *stop = Some(1));

    let state_hash = u64::from_str_radix(&saved.state_hash, 16).unwrap_or_default();
    scenario.with_frames(saved.model_version, &frames, state_hash)
}

/// Whether the frame that began at `start_s`, in which `load` ended, was long enough to hold its last slice.
fn began_its_level_at(load: &LoadLine, start_s: f64) -> bool {
    let last_slice_ms = load.checkpoint_ms.get(LAST_CHECKPOINT).copied().unwrap_or_default();
    1e3 * (load.at_s - start_s) + load.total_ms >= last_slice_ms
}

/// Refuses saved runs, each beside its stored scenario played again, if a mod in Rust differs between
/// them. Such a mod is part of the program, so it is its new code that was played.
pub fn check_rust_mods(pairs: &[[&Summary; 2]]) -> Result<(), String> {
    let changed = Mod::registered().into_iter().find(|it| has_changed(it.name(), pairs));
    changed.map_or(Ok(()), |it| {
        Err(format!(
            "the mod `{}` has changed, and the code of a mod in Rust is not stored",
            it.name()
        ))
    })
}

/// Whether the figures of the mod `name` that no model decides differ between each run then and now.
fn has_changed(name: &str, pairs: &[[&Summary; 2]]) -> bool {
    let pairs =
        Vec::from_iter(pairs.iter().filter(|it| it.iter().all(|run| run.mods.contains_key(name))));
    let means = |figure: &dyn Fn(&Summary) -> f64| {
        [0, 1].map(|side| ratio(pairs.iter().map(|it| figure(it[side])).sum(), pairs.len() as f64))
    };
    let differs = |[then, now]: [f64; 2], floor: f64| {
        (now - then).abs() > (MOST_CHANGE_OF_A_COUNT * then.abs()).max(floor)
    };
    let on_no_meter = |run: &Summary| {
        run.work_ms.mean - run.meters.values().map(|it| it.cost.ms_per_frame()).sum::<f64>()
    };
    let [frame_ms, _] = means(&|run| run.work_ms.mean);
    differs(means(&|run| run.mods[name].crossings_per_frame), 1.0)
        || differs(means(&|run| run.mods[name].cost.garbage_kb_per_frame), 1.0)
        || differs(means(&on_no_meter), MOST_CHANGE_OF_OWN_TIME * frame_ms)
}
