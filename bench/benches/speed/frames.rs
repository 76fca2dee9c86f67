//! Whole frames and whole levels.

use std::hint::black_box;

use bevy_app::App;
use framelab_levelgen::generate;
use framelab_render_soft::Screen;
use framelab_scenarios::Scenario;
use framelab_sim::Notices;

use crate::{Contest, Result};

/// The game of a scenario's text, two seconds or so in.
pub(crate) fn warm_game(text: &str) -> Result<App> {
    let mut game = Scenario::parse("bench", text)?.assemble()?;
    (0..200).for_each(|_| game.update());
    match game.world().resource::<Notices>().failure() {
        Some(failure) => Err(failure.to_string().into()),
        None => Ok(game),
    }
}

pub(crate) fn contests() -> Result<Vec<Contest>> {
    let mut contests = Vec::new();
    for biome in ["quarters", "greenhouse", "belfry"] {
        let (scenario, mut seeds) =
            (Scenario::parse("bench", &format!("(biome: {biome:?})"))?, 0..);
        let level =
            move || _ = black_box(seeds.next().map(|seed| generate(scenario.biome(), seed)));
        contests.push(Contest::new(format!("a level of `{biome}`, with its check"), level));
    }
    let untimed = "the same on the model clock, painted";
    contests.push(
        Contest::new("a frame of `walk` on the wall clock", painted("wall")?)
            .against(untimed, painted("model")?),
    );
    contests.push(
        Contest::new("1,000 awake zombies, a 30 Hz frame", horde(1_000)?)
            .against("10,000 of them", horde(10_000)?),
    );
    Ok(contests)
}

/// The two clocks do the same work here, except that one reads the time.
fn painted(clock: &str) -> Result<impl FnMut() + use<>> {
    let settings = format!("console: native, loader: \"cached\", pace: 120, clock: {clock}");
    let mut game = warm_game(&format!("(based_on: \"walk\", {settings})"))?;
    Ok(move || {
        game.update();
        black_box(game.world_mut().resource_mut::<Screen>().picture());
    })
}

fn horde(count: u32) -> Result<impl FnMut()> {
    let spawn = format!("Spawn(kind: \"zombie\", count: {count}, scattered: true, awake: true)");
    let mut game =
        warm_game(&format!("(based_on: \"horde\", pace: 30, plan: [(at: 0, do: {spawn})])"))?;
    Ok(move || game.update())
}
