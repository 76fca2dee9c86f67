//! What a run's actors did.

use framelab_study::Summary;

use super::Table;

const ROWS: [(&str, &str); 5] = [
    ("actor.think", "minds that think"),
    ("actor.suspension", "suspensions: reads and calls of others, and of the game"),
    ("actor.message", "messages sent"),
    ("actor.round", "rounds"),
    ("actor.barrier", "waits for other threads"),
];

/// The table of actors' work, or `None` if the run had no actors.
pub(crate) fn actors(summary: &Summary) -> Option<Table> {
    let overlapped = summary.meters.get("actor.overlapped_us")?.count_per_frame / 1e3;
    let mut table = Table::new("Actors, a frame", &["count", "modelled ms"]);
    for (meter, label) in ROWS {
        let line = summary.meters.get(meter)?;
        let (count, millis) = (line.count_per_frame, line.cost.modelled_ms_per_frame);
        table.row(label, [format!("{count:.1}"), format!("{millis:.3}")]);
    }
    let label = "work on other threads, which the frame does not wait for";
    table.row(label, [String::new(), format!("{overlapped:.3}")]);
    Some(table)
}
