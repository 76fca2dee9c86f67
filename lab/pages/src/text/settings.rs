//! The settings line that opens a report.

use framelab_study::Summary;
use framelab_study::words::labelled;

/// The run's settings, on one line.
pub(super) fn settings(summary: &Summary) -> String {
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

pub(super) fn clock_note(summary: &Summary) -> &'static str {
    if summary.is_measured() {
        "Wall clock: work is measured, and pauses are modelled"
    } else {
        "Model clock: all times are modelled"
    }
}
