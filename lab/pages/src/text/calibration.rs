//! The report of `calibrate`.

use framelab_captures::{Calibration, FittedJitter};
use framelab_study::words::shell_word;
use indexmap::IndexSet;

use super::report::{cells, distribution_table};
use super::{item, sections, settings};

/// The report of `calibrate`: what was fitted to the capture, and what was kept.
pub fn calibration(calibration: &Calibration) -> String {
    let Calibration { profile, capture, summary, drawing_factor, other_factor, .. } = calibration;
    let mut table =
        distribution_table("ms", &format!("the capture, {}", capture.origin()), capture.frame_ms);
    table.row("the scene before, modelled", cells(calibration.before));
    table.row("the scene now, modelled", cells(summary.frame_ms));

    let FittedJitter { spread, spike_chance, spike_size } = calibration.jitter;
    let (drawing, other): (Vec<_>, Vec<_>) =
        calibration.fitted.iter().cloned().partition(|it| calibration.drawing.contains(it));
    let fitted = [
        (!drawing.is_empty()).then(|| {
            format!(
                "From the mean, one factor of {drawing_factor:.3} for the times of {}.",
                drawing.join(", ")
            )
        }),
        (!other.is_empty()).then(|| {
            format!(
                "From the mean too, one of {other_factor:.3} for the times of {}.",
                groups(&other)
            )
        }),
        Some(format!(
            "From the spread, the jitter: spread {spread}, spike_chance {spike_chance}, spike_size {spike_size}."
        )),
        calibration.mod_cost.as_ref().map(|it| {
            format!(
                "All of that is from {}, with the mod off. The mod adds {:.2} ms to a captured frame, and added {:.2} ms in the \
                 model; its own time now has a factor of {:.2}.",
                it.capture_off.file, it.captured_ms, it.modelled_ms, it.own_time_factor
            )
        }),
    ];
    let kept = [
        calibration.cannot_tell.clone(),
        other.is_empty().then(|| format!("The times of {}.", groups(&calibration.kept))),
        Some("All garbage, and the sizes of the heaps.".to_owned()),
    ];
    let list = |notes: &[Option<String>]| {
        notes.iter().flatten().map(|note| item(note)).collect::<String>()
    };
    sections([format!(
        "{}\n\n{table}\nFitted to {}\n{}\nKept, since a capture has one time for each frame and cannot tell them apart\n{}\n\
         Wrote {profile}. To use it, pass: --profile {}\n",
        settings(summary),
        capture.file,
        list(&fitted),
        list(&kept),
        shell_word(profile)
    )])
}

/// The meters' distinct prefixes, such as `draw.*, gc.*`.
fn groups(meters: &[String]) -> String {
    let groups: IndexSet<&str> =
        meters.iter().filter_map(|meter| meter.split('.').next()).collect();
    groups.iter().map(|group| format!("{group}.*")).collect::<Vec<_>>().join(", ")
}
