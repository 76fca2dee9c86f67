//! The report of a capture.

use framelab_captures::{Capture, Stats};
use framelab_sim::Nanos;
use framelab_study::FrameHistory;

use super::block::OpenedFrame;
use super::{Block, Page};
use crate::text;

/// The page of `stats`.
pub fn capture(capture: &Capture, stats: &Stats) -> Page {
    let (first, origin) = (Nanos::from_seconds(stats.start_s), stats.origin());
    let starts = capture.starts().map(|start| start.saturating_sub(first));
    let mut frames = super::run::frames(
        &FrameHistory::of_times(starts.zip(capture.times.iter().copied())),
        stats.seconds,
        origin,
    );
    frames.is_capture = true;
    frames.slowest.extend(stats.slowest_frames.iter().map(|it| {
        let (frame, millis, at) = (it.frame, it.frame_ms, it.start_s - stats.start_s);
        let (times, pause) = (millis / stats.frame_ms.p50, text::pause_note(it.pause_ms));
        let text = format!("Frame {frame}, at {at:.2} s, took {millis:.2} {origin} ms, which is {times:.1} times the median{pause}.");
        OpenedFrame { frame, label: format!("{millis:.1} ms at {at:.1} s"), inside: vec![Block::text(text)] }
    }));
    let mut items = vec![
        [format!("{:.2} ms", stats.frame_ms.mean), format!("mean frame, {origin}")],
        [format!("{:.2} ms", stats.frame_ms.p99), format!("p99, {origin}")],
        [format!("{:.1}", stats.fps), "frames a second".to_owned()],
        [format!("{:.1}", stats.low_1pct_fps), "1% low, in frames a second".to_owned()],
        [stats.over_20ms.to_string(), "frames over 20 ms".to_owned()],
        [stats.over_33ms.to_string(), "frames over 33.4 ms".to_owned()],
    ];
    if stats.sampled {
        // Samples give the mean and the rate, and no figure of slow frames.
        items = vec![items[0].clone(), items[2].clone()];
    }

    let mut blocks = vec![Block::answer(&stats.answer)];
    blocks.extend(text::capture_heading(stats).lines().map(Block::note));
    blocks.extend(stats.warnings.iter().map(|warning| Block::text(format!("Warning: {warning}."))));
    blocks.push(Block::Tiles { items });
    blocks.extend((!stats.sampled).then(|| Block::note(
        "p99 is the time that 99 frames in 100 stay under. The 1% low is 1000 over the mean of the slowest 1% of frames.",
    )));
    blocks.push(Block::heading("What it shows"));
    blocks.extend(text::capture_findings(stats).into_iter().map(Block::text));
    blocks.push(Block::heading(if stats.sampled { "Sample by sample" } else { "Frame by frame" }));
    if stats.sampled || stats.missing_s > 0.0 {
        blocks.push(Block::note(
            "Each bar reaches to the next row, across the frames that the file lacks.",
        ));
    }
    blocks.push(Block::Frames(frames));
    Page { title: format!("The frames of {}", stats.file), blocks }
}
