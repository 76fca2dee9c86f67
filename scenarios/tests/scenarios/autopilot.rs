use framelab_mobs::{Body, Campaign, Door, Progress, Roster, Terrain};
use framelab_scenarios::Catalogue;

use crate::play;

/// Plays until the exit, checking every entity after every frame.
fn explore(biome: &str, hero: &str, seed: u64, enemies: &str) -> (bool, Progress) {
    explore_with(&format!("biome: {biome:?}, hero: {hero}, seed: {seed}, enemies: {enemies}"))
}

fn explore_with(settings: &str) -> (bool, Progress) {
    let mut app = play(&format!("(based_on: \"explore\", pace: 30, {settings})"), 0);
    let has_left = (0..30 * 400).any(|_| {
        app.update();
        let world = app.world();
        let movers =
            world.resource::<Roster>().entities().filter(|&it| world.get::<Door>(it).is_none());
        for body in movers.filter_map(|it| world.get::<Body>(it)) {
            assert!(!body.is_in_wall(&world.resource::<Terrain>().tiles), "{settings}: {body:?}");
        }
        !world.resource::<Campaign>().exits_reached().is_empty()
    });
    (has_left, *app.world().resource::<Progress>())
}

#[test]
fn either_hero_reaches_the_exit_of_every_biome() {
    for biome in Catalogue::Biomes.entries() {
        for (seed, hero) in (0..4).zip(["kirby", "beheaded"].into_iter().cycle()) {
            assert!(explore(biome.name, hero, seed, "off").0, "{} {hero} {seed}", biome.name);
        }
    }
}

#[test]
fn either_hero_fights_his_way_to_the_exit_and_nothing_ends_a_step_in_a_wall() {
    for biome in Catalogue::Biomes.entries() {
        for hero in ["asleep", "kirby"] {
            let (has_left, progress) = explore(biome.name, hero, 174, "on");
            assert!(has_left && progress.kills >= 5, "{} {hero} {progress:?}", biome.name);
        }
    }
}

#[test]
fn the_autopilot_reaches_the_exit_under_other_loops() {
    for (hero, set) in [
        ("kirby", r#""loop.step_hz=60""#),
        ("none", r#""loop.step_hz=60""#),
        ("none", r#""loop.step_hz=120""#),
        ("none", r#""loop.step_hz=20""#),
        ("none", r#""loop.timestep=variable", "loop.integrator=euler""#),
    ] {
        assert!(explore_with(&format!("hero: {hero}, set: [{set}]")).0, "{hero} {set}");
    }
}
