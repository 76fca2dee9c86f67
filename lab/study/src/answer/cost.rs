//! What the mod costs.

use framelab_scenarios::BUILT_IN_MOD;

use super::Runs;
use crate::words::{figure, listed};

const MOST_MODS_NAMED: usize = 2;

pub(super) fn sentence(runs: Runs) -> String {
    let (mods, work, origin) =
        (runs.mods(), runs.mean(|run| run.work_ms.mean), runs.first().origin());
    let (subject, s) = match mods[..] {
        [] => {
            return format!(
                "No mod is loaded, and the game's own frame takes {} ms ({origin}).",
                figure(work)
            );
        }
        [BUILT_IN_MOD] => ("The built-in mod".to_owned(), "s"),
        [name] => (format!("Your mod `{name}`"), "s"),
        _ if mods.len() <= MOST_MODS_NAMED => (format!("Your mods {}", listed(&mods)), ""),
        _ => (format!("Your {} mods", mods.len()), ""),
    };
    let [time, garbage] = [0, 1].map(|figure| {
        runs.mean(|run| {
            let lines = mods.iter().filter_map(|&name| run.mods.get(name));
            let figures = lines.map(|it| {
                // Release 1 saved a mod's time only without its pauses.
                let time = it.modelled_ms_with_pauses_per_frame.max(it.cost.modelled_ms_per_frame)
                    + it.measured_ms_with_pauses_per_frame;
                [time, it.cost.garbage_kb_per_frame + it.lua_bytes_per_frame / 1e3][figure]
            });
            figures.sum()
        })
    });
    let garbage = if garbage >= 0.05 {
        format!("{garbage:.*} KB of garbage", usize::from(garbage < 10.0))
    } else {
        "no garbage".to_owned()
    };
    let time_ms = if time < 0.005 { "under 0.01".to_owned() } else { figure(time) };
    if runs.first().is_measured() {
        format!(
            "{subject} cost{s} {time_ms} {} ms and {garbage} a frame; the measured frame takes {} ms.",
            runs.first().cost_origin(),
            figure(work)
        )
    } else {
        format!(
            "{subject} cost{s} {time_ms} ms of the {} ms frame ({:.0}%) and make{s} {garbage} ({origin}).",
            figure(work),
            100.0 * time / work
        )
    }
}
