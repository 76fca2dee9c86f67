//! What the loop does to the player: the game's speed, the latency and the hero's jump.

use framelab_study::{Summary, SweepReport};

/// Whether the loop's figures tell something of these runs: one has another loop than the host's or
/// another pace than the first, or is slowed.
pub(super) fn is_about_the_loop<'a>(runs: impl IntoIterator<Item = &'a Summary>) -> bool {
    let mut first_pace = None;
    runs.into_iter().any(|run| {
        run.set.keys().any(|path| path.starts_with("loop.") || path == "guest.thread")
            || *first_pace.get_or_insert(&run.pace) != &run.pace
            || run.is_slowed()
    })
}

pub(super) fn sweep_is_about_the_loop(report: &SweepReport) -> bool {
    is_about_the_loop(report.variants.iter().flat_map(|it| &it.runs).map(|it| it.summary))
}

pub(super) fn game_loop(summary: &Summary) -> String {
    let lines: String = loop_figures(summary).iter().map(|line| format!("  {line}\n")).collect();
    if lines.is_empty() { lines } else { format!("The loop\n{lines}") }
}

/// A sentence for each figure. The default loop, at full speed and without vsync, needs none.
pub(crate) fn loop_figures(summary: &Summary) -> Vec<String> {
    if summary.vsync.is_none() && !is_about_the_loop([summary]) {
        return Vec::new();
    }
    let speed = summary.game_speed.map(|speed| {
        format!("Game speed: {:.1}% of real time ({}).", 100.0 * speed, summary.origin())
    });
    let latency = summary.mean_latency_ms().map(|mean| {
        let hero = if summary.guest_steps > 0 { "guest" } else { "hero" };
        let frames = if summary.measures_time() { format!(", from {} frames", summary.origin()) } else { String::new() };
        format!(
            "From a key to the {hero}'s picture: {mean:.1} ms, and at most {:.1} (modelled{frames}).",
            summary.latency_ms.max
        )
    });
    let jump =
        summary.jump_height_px().map(|it| format!("The hero's highest jump: {it:.1} pixels."));
    [speed, latency, jump].into_iter().flatten().collect()
}
