//! The report of one run, as text.

use framelab_study::Summary;
use framelab_study::statistics::{Distribution, ratio};

use super::advice::advice;
use super::game_loop::game_loop;
use super::{Table, counted, labelled, layout, sections, settings};

/// The report of `run`: frame times, costs by phase, hook and mod, collections, and advice.
pub fn report(summary: &Summary) -> String {
    sections([
        layout::answer(&summary.answer),
        advice(summary),
        frame_times(summary),
        super::dotnet::dotnet(summary),
        game_loop(summary),
        slow_frames(summary),
        phases(summary).to_string(),
        threads(summary).map(|table| table.to_string()).unwrap_or_default(),
        crossings(summary).to_string(),
        mods(summary).to_string(),
        lua_heaps(summary).map(|table| table.to_string()).unwrap_or_default(),
        super::actors(summary).map(|table| table.to_string()).unwrap_or_default(),
        collections(summary),
        loads(summary),
        heading(summary),
    ])
}

pub(crate) fn heading(summary: &Summary) -> String {
    let Summary { pace, seconds, fps, state_hash, .. } = summary;
    let mut lines = vec![settings(summary)];
    let mut note = |applies: bool, line: &str| lines.extend(applies.then(|| line.to_owned()));
    note(
        true,
        match (summary.is_measured(), summary.has_real_runtime()) {
            (false, false) => {
                "Model clock: every time is counts times the profile's prices. None is measured here."
            }
            (false, true) => {
                "Model clock, real .NET: the loader's toll, mods in C#, their compiling and the managed heap's\n\
         pauses are measured on this machine. The rest of each frame is counts times the profile's prices."
            }
            (true, false) => {
                "Wall clock: a frame's work is measured on this machine, with every pixel drawn. That says\n\
         nothing of .NET: its tolls and pauses are modelled, shown apart, and never added to it."
            }
            (true, true) => {
                "Wall clock, real .NET: a frame's work is measured on this machine, with every pixel drawn,\n\
         and .NET's tolls and pauses in it. The host heap's pauses are modelled, and never added to it."
            }
        },
    );
    note(summary.partial, "This run is partial: it ended before its time.");
    note(summary.is_measured() && pace != "free", "The waits between frames are simulated.");
    note(
        summary.loader_is_estimate,
        "Nobody has measured this loader, so its costs are an estimate.",
    );
    let declared = summary.declared_crossings_per_frame;
    note(
        declared > 0.0,
        &format!(
            "{declared:.1} crossings a frame are declared in a table; nothing simulated makes them."
        ),
    );
    lines.push(format!(
        "{} in {seconds:.1} s, {fps:.1} a second. {}, {}. State hash {state_hash}.",
        counted(summary.frames, "frame"),
        counted(summary.fixed_steps, "fixed step"),
        counted(summary.guest_steps, "guest step"),
    ));
    lines.extend(game_events(summary));
    let restarts = summary.game.generator_restarts.iter();
    lines.extend(restarts.map(|reason| format!("The level's generator started again: {reason}.")));
    lines.join("\n") + "\n"
}

/// What happened in the game, if anything did.
fn game_events(summary: &Summary) -> Option<String> {
    let game = &summary.game;
    let exits = game.exits_reached_s.iter().take(5).map(|time| format!("an exit at {time:.1} s"));
    let counts = [
        (game.loading_frames, "loading frame"),
        (game.kills.into(), "kill"),
        (game.deaths.into(), "death"),
    ];
    let counts = counts
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, noun)| counted(count, noun));
    let events: Vec<String> = exits.chain(counts).collect();
    (!events.is_empty()).then(|| format!("In the game: {}.", events.join(", ")))
}

pub(super) fn cells(Distribution { mean, p50, p95, p99, worst, max }: Distribution) -> [String; 6] {
    [mean, p50, p95, p99, worst, max].map(|millis| format!("{millis:.2}"))
}

pub(super) fn distribution_table(unit: &str, label: &str, times: Distribution) -> Table {
    let mut table = Table::new(
        &format!("Frame time ({unit})"),
        &["mean", "p50", "p95", "p99", "worst 0.1%", "max"],
    );
    table.row(label, cells(times));
    table
}

fn frame_times(summary: &Summary) -> String {
    let mut table =
        distribution_table(&format!("{} ms", summary.origin()), "work", summary.work_ms);
    let Some(vsync) = &summary.vsync else { return table.to_string() };

    let Distribution { mean, p50, p95, p99, worst, max } = summary.work_ms;
    let headroom =
        [mean, p50, p95, p99, worst, max].map(|work| format!("{:.2}", 1e3 / vsync.hz - work));
    table.row(&format!("headroom at {} Hz", vsync.hz), headroom);
    table.row("time on screen", cells(summary.frame_ms));
    let blame = match vsync.late_frames {
        0 => String::new(),
        late => format!(
            ", by {}, of which {} held a collection",
            counted(late, "late frame"),
            vsync.late_frames_with_a_collection
        ),
    };
    format!("{table}  Missed refreshes: {}{blame}.\n", vsync.missed_refreshes)
}

pub(crate) fn phases(summary: &Summary) -> Table {
    let mut table = Table::new(&format!("Time by phase ({})", summary.origin()), &["ms", "share"]);
    for (phase, &millis) in &summary.phase_ms {
        let share = 100.0 * ratio(millis, summary.work_ms.mean);
        table.row(phase, [format!("{millis:.3}"), format!("{share:.0}%")]);
    }
    table
}

/// `None` if the game's thread does all the work.
pub(crate) fn threads(summary: &Summary) -> Option<Table> {
    let title = format!("Time by thread, a frame ({})", summary.origin());
    let mut table =
        Table::new(&title, &["busy ms", "of the run", "waited for, ms", "waits in all"]);
    for (name, thread) in &summary.threads {
        let [busy, waited] = [thread.busy_ms_per_frame, thread.waited_for_ms_per_frame]
            .map(|millis| format!("{millis:.3}"));
        let share = format!("{:.0}%", 100.0 * thread.busy_share);
        table.row(name, [busy, share, waited, thread.waits.to_string()]);
    }
    (!summary.threads.is_empty()).then_some(table)
}

pub(crate) fn crossings(summary: &Summary) -> Table {
    let headings =
        ["crossings", "no handler", &format!("{} ms", summary.cost_origin()), "garbage KB"];
    let mut table = Table::new("Crossings by hook, a frame", &headings);
    let hooked = summary.hooks.iter().filter(|(_, hook)| hook.crossings_per_frame > 0.0);
    let mut rows: Vec<(String, [f64; 4])> = hooked
        .map(|(name, hook)| {
            let (time, garbage) = (hook.cost.ms_per_frame(), hook.cost.garbage_kb_per_frame);
            (
                labelled(name, hook.declared),
                [hook.crossings_per_frame, hook.empty_crossings_per_frame, time, garbage],
            )
        })
        .collect();
    rows.sort_by(|a, b| b.1[0].total_cmp(&a.1[0]));
    let totals = std::array::from_fn(|column| rows.iter().map(|(_, row)| row[column]).sum());
    for (name, [all, empty, time, garbage]) in rows.into_iter().chain([("all".to_owned(), totals)])
    {
        let cells = [(all, 2), (empty, 2), (time, 3), (garbage, 1)];
        table.row(&name, cells.map(|(figure, decimals)| format!("{figure:.decimals$}")));
    }
    table
}

pub(crate) fn mods(summary: &Summary) -> Table {
    let headings = ["crossings", &format!("{} ms", summary.cost_origin()), "garbage KB"];
    let mut table = Table::new("Each mod's cost, a frame, without pauses", &headings);
    for (name, line) in &summary.mods {
        let (time, garbage) = (line.cost.ms_per_frame(), line.cost.garbage_kb_per_frame);
        let crossings = line.crossings_per_frame;
        table.row(
            &labelled(name, line.declared),
            [format!("{crossings:.2}"), format!("{time:.3}"), format!("{garbage:.1}")],
        );
    }
    table
}

pub(crate) fn lua_heaps(summary: &Summary) -> Option<Table> {
    let headings = [
        "bytes a frame",
        "heap KB",
        "live KB",
        "garbage share",
        "steps a frame",
        "modelled ms",
        "worst ms",
    ];
    let mut table = Table::new("Lua heaps and their collectors", &headings);
    let mut has_any = false;
    for (name, line) in &summary.mods {
        let Some(heap) = &line.lua else { continue };
        let paced = |cell: Option<String>| cell.unwrap_or("-".to_owned());
        table.row(
            name,
            [
                format!("{:.0}", line.lua_bytes_per_frame),
                format!("{:.0}", heap.heap_kb),
                paced(heap.live_estimate_kb.map(|it| format!("{it:.0}"))),
                paced(heap.garbage_share.map(|it| format!("{:.0}%", 100.0 * it))),
                paced(heap.garbage_share.map(|_| format!("{:.1}", heap.slice_steps_per_frame))),
                format!("{:.3}", heap.modelled_gc_ms_per_frame),
                format!("{:.3}", heap.modelled_gc_ms_max),
            ],
        );
        has_any = true;
    }
    has_any.then_some(table)
}

fn collections(summary: &Summary) -> String {
    let Summary { collections, collections_per_min, pause_ms_median, promoted_mb_median, .. } =
        summary;
    let origin = if summary.has_real_runtime() {
        "the managed heap's measured, the host's modelled"
    } else {
        "modelled"
    };
    let managed = match collections {
        0 => "0 collections".to_owned(),
        _ => format!(
            "{}, {collections_per_min:.1} a minute, {:.0}% of them gen1.\n  \
             The median one pauses for {pause_ms_median:.1} ms, and {promoted_mb_median:.1} MB survive it",
            counted(*collections, "collection"),
            100.0 * summary.gen1_share
        ),
    };
    format!(
        "Garbage and collections ({origin})\n  \
         Managed heap: {:.1} KB a frame; {managed}.\n  \
         Host heap: {:.1} KB a frame; {} (its size and pause are estimates).\n",
        summary.garbage_kb_per_frame,
        summary.host_garbage_kb_per_frame,
        counted(summary.host_collections, "collection")
    )
}

fn loads(summary: &Summary) -> String {
    const MOST_SHOWN: usize = 8;
    if summary.game.loads.is_empty() {
        return String::new();
    }
    let prices = if summary.is_measured() { "" } else { ", from estimated prices" };
    let pause = format!("forced pause, {} ms", summary.cost_origin());
    let headings = ["at s", "ms", "frames", "longest checkpoint", &pause];
    let mut table = Table::new(&format!("Loading ({}{prices})", summary.origin()), &headings);
    for load in summary.game.loads.iter().take(MOST_SHOWN) {
        let longest = load.checkpoint_ms.iter().max_by(|a, b| a.1.total_cmp(b.1));
        let cells = [
            format!("{:.2}", load.at_s),
            format!("{:.0}", load.total_ms),
            load.frames.to_string(),
            longest.map(|(name, millis)| format!("{name}, {millis:.0} ms")).unwrap_or_default(),
            format!("{:.1}", load.modelled_forced_pause_ms),
        ];
        table.row(&load.biome, cells);
    }
    table.to_string()
}

fn slow_frames(summary: &Summary) -> String {
    let work = format!("{} ms", summary.origin());
    let pause = if summary.is_measured() && !summary.has_real_runtime() {
        "modelled pause"
    } else {
        "paused"
    };
    let headings = ["at s", &work, pause, "steps", "guest steps", "set off by"];
    let mut table = Table::new("Slowest frames", &headings);
    for frame in &summary.slowest_frames {
        let times = [frame.start_s, frame.work_ms, frame.pause_ms()];
        let steps = [frame.fixed_steps, frame.guest_steps].map(|steps| steps.to_string());
        let cells = times
            .map(|time| format!("{time:.2}"))
            .into_iter()
            .chain(steps)
            .chain([frame.cause.clone()]);
        table.row(&format!("frame {}", frame.frame), cells);
    }
    table.to_string() + &slow_counts(summary.over_20ms, summary.over_33ms, summary.low_1pct_fps)
}

pub(super) fn slow_counts(over_20ms: u64, over_33ms: u64, low_1pct_fps: f64) -> String {
    format!(
        "  {} over 20 ms, and {over_33ms} over 33.4 ms.\n  \
         1% low: {low_1pct_fps:.1} frames a second (1000 over the mean of the slowest 1% of frames).\n",
        counted(over_20ms, "frame"),
    )
}
