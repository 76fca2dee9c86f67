//! What was run.

use indexmap::IndexMap;
use serde_json::Value;

use crate::run::Summary;
use crate::words::labelled;

/// What was run, on one line.
pub(crate) fn settings(summary: &Summary) -> String {
    settings_with(&format!("seed {}", summary.seed), summary)
}

pub(super) fn settings_with(seeds: &str, summary: &Summary) -> String {
    let Summary { scene, hero, fix, loader, profile, pace, console, .. } = summary;
    let what_ifs: String = summary.what_if.iter().map(|it| format!(", what if {it}")).collect();
    let mods: String = summary
        .own_mods
        .iter()
        .map(|it| {
            format!(
                ", mod {}",
                labelled(it, summary.mods.get(it).is_some_and(|line| line.declared))
            )
        })
        .collect();
    let unusual = [("bindings", &summary.bindings, "boxed"), ("lua-gc", &summary.lua_gc, "auto")];
    let unusual = unusual.iter().filter(|(_, value, it)| value == it);
    let mods = unusual.fold(mods, |text, (flag, value, _)| format!("{text}, {flag} {value}"));
    let threads =
        [("script-threads", summary.script_threads), ("paint-threads", summary.paint_threads)];
    let mods = threads
        .iter()
        .filter(|(_, count)| *count > 1)
        .fold(mods, |text, (flag, count)| format!("{text}, {flag} {count}"));
    let files = [("ROM", &summary.rom), ("map", &summary.rom_map)];
    let rom: String =
        files.iter().filter_map(|(kind, it)| Some(format!(", {kind} {}", it.as_ref()?))).collect();
    let then = Some(&summary.fix_at_end).filter(|it| !it.is_empty() && *it != fix);
    let then = then.map(|it| format!(" and at the end {it}")).unwrap_or_default();
    format!(
        "{scene}: {seeds}, hero {hero}, fix {fix}{then}{mods}{what_ifs}, loader {loader}, profile {profile}, \
         pace {pace}, console {console}{rom}"
    )
}

/// Each setting in which two runs differ, with both values.
pub(crate) fn differing_settings(runs: [&Summary; 2]) -> IndexMap<&'static str, [Value; 2]> {
    const SETTINGS: &str = "scene seed biome enemies plan_hash jitter_seed hero fix mod bindings lua_gc script_threads paint_threads what_if \
         keys loader profile clock pace console rom rom_map";
    let values = runs.map(|run| serde_json::to_value(run).unwrap_or_default());
    let settings =
        SETTINGS.split(' ').map(|key| (key, values.each_ref().map(|run| run[key].clone())));
    // A run ends with the first frame that is past its length.
    let lengths = ("seconds", runs.map(|run| run.seconds.floor().into()));
    settings.chain([lengths]).filter(|(_, [a, b])| a != b).collect()
}

pub(super) fn clock_note(summary: &Summary) -> &'static str {
    if summary.is_measured() {
        "Wall clock: work is measured, and pauses are modelled"
    } else {
        "Model clock: all times are modelled"
    }
}
