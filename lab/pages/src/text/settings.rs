//! The settings line that opens a report.

use framelab_study::Summary;
use framelab_study::words::labelled;

/// The run's settings, on one line.
pub(super) fn settings(summary: &Summary) -> String {
    settings_with(&format!("seed {}", summary.seed), summary)
}

pub(super) fn settings_with(seeds: &str, summary: &Summary) -> String {
    let Summary { scene, hero, fix, loader, profile, pace, console, .. } = summary;
    let mut text = format!("{scene}: {seeds}, hero {hero}, fix {fix}");
    if !summary.fix_at_end.is_empty() && summary.fix_at_end != *fix {
        text += &format!(" and at the end {}", summary.fix_at_end);
    }
    for name in &summary.own_mods {
        let is_declared = summary.mods.get(name).is_some_and(|line| line.declared);
        text += &format!(", mod {}", labelled(name, is_declared));
    }
    let unusual = [("bindings", &summary.bindings, "boxed"), ("lua-gc", &summary.lua_gc, "auto")];
    let unusual = unusual.iter().filter(|(_, value, it)| value == it);
    text.extend(unusual.map(|(flag, value, _)| format!(", {flag} {value}")));
    let threads = [("script", summary.script_threads), ("paint", summary.paint_threads)];
    let threads = threads.iter().filter(|(_, count)| *count > 1);
    text.extend(threads.map(|(kind, count)| format!(", {kind}-threads {count}")));
    text.extend(summary.what_if.iter().map(|it| format!(", what if {it}")));
    text += &format!(", loader {loader}, profile {profile}, pace {pace}, console {console}");
    text.extend(summary.has_real_runtime().then_some(", runtime dotnet"));
    text.extend(summary.assignments().map(|it| format!(", {it}")));
    let files = [("ROM", &summary.rom), ("map", &summary.rom_map)];
    text.extend(files.iter().filter_map(|(kind, it)| Some(format!(", {kind} {}", it.as_ref()?))));
    text
}

pub(super) fn clock_note(summary: &Summary) -> &'static str {
    match (summary.is_measured(), summary.has_real_runtime()) {
        (false, false) => "Model clock: all times are modelled",
        (false, true) => {
            "Model clock: real .NET's tolls, mods and pauses are measured, and the rest is modelled"
        }
        (true, false) => "Wall clock: work is measured, and pauses are modelled",
        (true, true) => "Wall clock: work and real .NET's pauses are measured",
    }
}
