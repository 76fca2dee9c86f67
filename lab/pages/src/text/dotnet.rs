//! What real .NET has measured, in a run's report.

use framelab_study::Summary;

use super::{Table, item};

pub(super) fn dotnet(summary: &Summary) -> String {
    let notes: String = dotnet_notes(summary).iter().map(|note| item(note)).collect();
    dotnet_table(summary).map(|table| table.to_string()).unwrap_or_default() + &notes
}

/// `None` on the modelled runtime.
pub(crate) fn dotnet_table(summary: &Summary) -> Option<Table> {
    let dotnet = summary.dotnet?;
    let mut table = Table::new("Measured in real .NET", &["ms a frame", "ms in all"]);
    for (part, millis) in [
        ("the loader's toll", dotnet.toll_ms_per_frame),
        ("mods in C#", dotnet.mod_code_ms_per_frame),
        ("compiling them", dotnet.jit_ms_per_frame),
        ("pauses", dotnet.pause_ms_per_frame),
    ] {
        table.row(part, [format!("{millis:.3}"), format!("{:.1}", millis * summary.frames as f64)]);
    }
    Some(table)
}

pub(crate) fn dotnet_notes(summary: &Summary) -> Vec<String> {
    let Some(dotnet) = summary.dotnet else { return Vec::new() };
    let padding = match dotnet.padding_bytes {
        0.0 => String::new(),
        bytes => format!(
            " Of those bytes, {bytes:.0} are padding, added to reach the real loader's published garbage."
        ),
    };
    let toll = format!(
        "Our re-creation of the loader took {:.2} us and {:.0} B for each handler or bare detour crossed.{padding}",
        dotnet.toll_us, dotnet.toll_bytes
    );
    let [low, high] = summary.pause_ms_quartiles;
    let pauses = format!(
        "The middle half of the pauses took {low:.1} to {high:.1} ms. Their median CPU time was {:.1} ms.",
        dotnet.pause_cpu_ms_median
    );
    [toll].into_iter().chain((summary.collections > 0).then_some(pauses)).collect()
}
