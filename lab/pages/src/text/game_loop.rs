//! What the loop does to the player: the game's speed, the latency and the hero's jump.

use framelab_study::Summary;

pub(super) fn game_loop(summary: &Summary) -> String {
    let lines: String = loop_figures(summary).iter().map(|line| format!("  {line}\n")).collect();
    if lines.is_empty() { lines } else { format!("The loop\n{lines}") }
}

/// A sentence for each figure. The default loop, at full speed and without vsync, needs none.
pub(crate) fn loop_figures(summary: &Summary) -> Vec<String> {
    let is_changed = summary.set.keys().any(|path| path.starts_with("loop."));
    if !is_changed && summary.vsync.is_none() && !summary.is_slowed() {
        return Vec::new();
    }
    let speed = summary.game_speed.map(|speed| {
        format!("Game speed: {:.1}% of real time ({}).", 100.0 * speed, summary.origin())
    });
    let latency = summary.mean_latency_ms().map(|mean| {
        let hero = if summary.guest_steps > 0 { "guest" } else { "hero" };
        let frames = if summary.is_measured() { ", from measured frames" } else { "" };
        format!(
            "From a key to the {hero}'s picture: {mean:.1} ms, and at most {:.1} (modelled{frames}).",
            summary.latency_ms.max
        )
    });
    let jump =
        summary.jump_height_px().map(|it| format!("The hero's highest jump: {it:.1} pixels."));
    [speed, latency, jump].into_iter().flatten().collect()
}
