//! The report of one run.

use framelab_study::words::counted;
use framelab_study::{Bar, FrameDetail, FrameHistory, Slice, Summary};

use super::block::{Frames, OpenedFrame, to_column};
use super::{Block, Page};
use crate::text::{self, Table};

const HOOKS_NAMED: usize = 7;
const GLOSSARY: [&str; 9] = [
    "Work is what a frame costs. A bar is how long it stays on screen, which under vsync is its work and then the wait for a refresh.",
    "A hook puts a mod's handler in front of one of the game's functions. A crossing is one call that goes through the loader to reach it, or through a detour that a handler left behind.",
    "Modelled times are counts of what happened, times the unit prices of a profile, plus seeded jitter. They are the same on any machine. Measured times are those of the machine that ran this. Under real .NET a frame is partly measured: its tolls, mods in C# and pauses are.",
    "Garbage is what mods and the loader allocate on .NET's managed heap. KB is 1,000 bytes. When enough has gathered, a collection stops the game for a pause.",
    "A fixed step is one tick of the game's physics: 30 a second, unless loop.step_hz says otherwise. A guest step is one frame of the hidden console.",
    "p99 is the time that 99 frames in 100 stay under. A frame over 20 ms can be seen as a stutter, and one over 33.4 ms is two frames of a 60 Hz display.",
    "Jitter is the machine's own unevenness: now and then a whole frame runs slow, for no fault of the game or the mod. The model draws it from the seed.",
    "A frame's cause is the cost in which it most exceeds the mean of the frames before it.",
    "kirby is the built-in mod. lab-probes is the garbage of the original lab's own instruments, which the published figures include.",
];

/// The page of `run`.
pub fn run(summary: &Summary, history: &FrameHistory) -> Page {
    let mut blocks = vec![Block::answer(&summary.answer)];
    blocks.extend(
        summary.failure.iter().map(|failure| Block::Code { text: format!("It failed: {failure}") }),
    );
    blocks
        .extend(summary.warnings.iter().map(|warning| Block::text(format!("Warning: {warning}"))));
    blocks.push(tiles(summary));
    blocks.extend(text::loop_figures(summary).into_iter().map(Block::text));
    if summary.frames > 0 {
        blocks.extend([
            Block::heading("Frame by frame"),
            Block::Frames(frames(history, summary.seconds, summary.origin())),
        ]);
    }
    let advice = text::advice_table(summary).map(|table| Block::table(&table, Some(3)));
    blocks.extend(advice.into_iter().flat_map(|table| [Block::heading("What to fix"), table]));
    blocks.extend(text::advice_notes(summary).into_iter().map(Block::text));
    blocks.extend([
        Block::heading("Where it all goes"),
        Block::table(&text::phases(summary), Some(1)),
    ]);
    blocks.extend(text::dotnet_table(summary).map(|table| Block::table(&table, Some(1))));
    blocks.extend(text::dotnet_notes(summary).into_iter().map(Block::text));
    blocks.extend(text::threads(summary).map(|table| Block::table(&table, Some(1))));
    blocks.extend([
        Block::table(&text::crossings(summary), Some(4)),
        Block::table(&text::mods(summary), Some(3)),
    ]);
    let of_scripts = [text::lua_heaps(summary), text::actors(summary)];
    blocks.extend(of_scripts.iter().flatten().map(|table| Block::table(table, None)));
    blocks.push(Block::heading("What was run"));
    blocks.extend(text::heading(summary).lines().map(Block::note).chain([glossary()]));
    Page { title: format!("What a frame costs in {}", summary.scene), blocks }
}

pub(super) fn glossary() -> Block {
    Block::Reveal {
        text: "What the words mean".to_owned(),
        inside: GLOSSARY.map(Block::text).into(),
    }
}

pub(super) fn tiles(summary: &Summary) -> Block {
    let (origin, pause) = (summary.origin(), summary.pause_ms_median);
    let items = [
        [format!("{:.2} ms", summary.work_ms.mean), format!("mean work, {origin}")],
        [format!("{:.2} ms", summary.work_ms.p99), format!("p99, {origin}")],
        [format!("{:.1} ms", summary.worst_work_ms()), format!("slowest 0.1%, {origin}")],
        [summary.over_20ms.to_string(), "over 20 ms on screen".to_owned()],
        [format!("{:.1}", summary.crossings_per_frame), "crossings a frame".to_owned()],
        [format!("{:.1} KB", summary.garbage_kb_per_frame), "garbage a frame".to_owned()],
        [
            format!("{:.1}", summary.collections_per_min),
            format!("collections a minute, of {pause:.1} {} ms", summary.pause_origin()),
        ],
    ];
    let missed = summary
        .vsync
        .iter()
        .map(|it| [it.missed_refreshes.to_string(), "refreshes missed".to_owned()]);
    Block::Tiles { items: items.into_iter().chain(missed).collect() }
}

pub(super) fn frames(history: &FrameHistory, end: f64, origin: &str) -> Frames {
    let bars = history.bars();
    let column =
        |name: &str, of: &dyn Fn(&Bar) -> f32| (name.to_owned(), to_column(bars.iter().map(of)));
    Frames {
        columns: [
            column("start", &|bar| bar.start_s),
            column("longest", &|bar| bar.longest_ms),
            column("frame", &|bar| bar.longest_frame as f32),
            column("cause", &|bar| bar.cause as f32),
            column("collector", &|bar| bar.collector as u8 as f32),
            column("young", &|bar| bar.young_mb),
            column("lua", &|bar| bar.lua_mb),
        ]
        .into(),
        causes: history.causes().iter().cloned().collect(),
        frames_in_each: history.frames_in_each_bar(),
        end,
        is_capture: false,
        origin: origin.to_owned(),
        slowest: history.slowest().iter().map(|kept| opened(kept, origin)).collect(),
    }
}

fn opened(kept: &FrameDetail, origin: &str) -> OpenedFrame {
    let row = &kept.row;
    let (frame, work, cause) = (row.frame, row.work_ms, &row.cause);
    let mut crossings = Table::new("Its crossings", &["calls"]);
    let (most, rest) = kept.crossings.split_at(kept.crossings.len().min(HOOKS_NAMED));
    most.iter().for_each(|(hook, count)| crossings.row(hook, [count.to_string()]));
    if !rest.is_empty() {
        let count: u64 = rest.iter().map(|(_, count)| count).sum();
        crossings.row(&counted(rest.len() as u64, "other hook"), [count.to_string()]);
    }
    let beside = if kept.slices.iter().any(Slice::is_on_another_thread) {
        " An outlined box is what another thread did during this frame."
    } else {
        ""
    };
    let inside = vec![
        Block::text(format!(
            "Frame {frame}, at {:.2} s, took {work:.2} {origin} ms of work, and was set off by {cause}. It held {}, {} and {}, made {:.0} KB of garbage, and was paused for {:.2} {} ms.",
            row.start_s,
            counted(row.fixed_steps, "fixed step"),
            counted(row.guest_steps, "guest step"),
            counted(row.crossings, "crossing"),
            row.garbage_bytes as f64 / 1e3,
            row.pause_ms(),
            row.pause_origin(),
        )),
        Block::Flame {
            text: format!(
                "Time runs from left to right. The top row is the frame's phases, and under each is what ran inside it. A striped box is a pause.{beside}"
            ),
            slices: kept.slices.clone(),
        },
        Block::Columns {
            columns: vec![
                vec![Block::picture("Its picture.", &kept.picture)],
                vec![Block::table(&crossings, Some(1))],
            ],
        },
    ];
    OpenedFrame { frame, label: format!("{work:.1} ms at {:.1} s: {cause}", row.start_s), inside }
}
