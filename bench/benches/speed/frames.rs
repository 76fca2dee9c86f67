//! Whole frames and whole levels.

use std::hint::black_box;
use std::time::Instant;

use bevy_app::App;
use framelab_levelgen::generate;
use framelab_scenarios::Scenario;
use framelab_sim::{Ledger, Notices};

use crate::{Benchmark, Result};

/// The game that a scenario's text describes, after about two seconds of warm-up.
pub(crate) fn warm_game(text: &str) -> Result<App> {
    game_after(200, text)
}

pub(crate) fn game_after(frames: u32, text: &str) -> Result<App> {
    let mut game = Scenario::parse("bench", text)?.assemble()?;
    (0..frames).for_each(|_| game.update());
    match game.world().resource::<Notices>().failure() {
        Some(failure) => Err(failure.to_string().into()),
        None => Ok(game),
    }
}

pub(crate) fn benchmarks() -> Result<Vec<Benchmark>> {
    let mut benchmarks = Vec::new();
    for biome in ["quarters", "greenhouse", "belfry"] {
        let (scenario, mut seeds) =
            (Scenario::parse("bench", &format!("(biome: {biome:?})"))?, 0..);
        let level =
            move || _ = black_box(seeds.next().map(|seed| generate(scenario.biome(), seed)));
        benchmarks.push(Benchmark::new(format!("a level of `{biome}`, with its check"), level));
    }
    benchmarks.push(timers()?);
    benchmarks.push(
        Benchmark::new("1,000 awake zombies, a 30 Hz frame", horde(1_000)?)
            .against("10,000 of them", horde(10_000)?),
    );
    Ok(benchmarks)
}

/// The wall clock's overhead is reading the time as each span opens and closes. Memory layout alone
/// makes two whole games differ by more than that, so the reads are timed by themselves.
fn timers() -> Result<Benchmark> {
    let settings = "console: native, loader: \"cached\", pace: 120, clock: wall";
    let mut game = warm_game(&format!("(based_on: \"walk\", {settings})"))?;
    let spans = (0..100).map(|_| {
        game.update();
        game.world().resource::<Ledger>().spans().len()
    });
    let (reads, start) = (2 * spans.max().unwrap_or_default(), Instant::now());
    let read = move || (0..reads).for_each(|_| _ = black_box(start.elapsed()));
    let title = format!("the {reads} clock reads of a busy frame of `walk`");
    Ok(Benchmark::new(title, read).against("a frame on the wall clock", move || game.update()))
}

fn horde(count: u32) -> Result<impl FnMut()> {
    let spawn = format!("Spawn(kind: \"zombie\", count: {count}, scattered: true, awake: true)");
    let mut game =
        warm_game(&format!("(based_on: \"horde\", pace: 30, plan: [(at: 0, do: {spawn})])"))?;
    Ok(move || game.update())
}
