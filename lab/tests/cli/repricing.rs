//! A sweep prices one run again for other prices, and its rows are those of runs that were played.

use framelab_scenarios::Scenario;
use framelab_study::{InProcess, Job, Runner, Summary};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use crate::test_dir::TestDir;

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples");

fn scene(fields: &str) -> Scenario {
    let text = format!("(based_on: \"crowd\", console: native, pace: 60, seconds: 5, {fields})");
    Scenario::parse("test", &text).unwrap()
}

fn with(scenario: &Scenario, assignments: &[String]) -> Scenario {
    let mut changed = scenario.clone();
    changed.assign(assignments.iter().map(|it| it.parse().unwrap()).collect()).unwrap();
    changed
}

/// The summaries of `others`, from one run of `played`.
fn repriced(played: &Scenario, others: &[Scenario]) -> Vec<Option<Summary>> {
    let other_prices = others.iter().map(|it| it.set.clone()).collect();
    let job = Job { other_prices, ..Job::new("", played.clone()) };
    InProcess.run_all("", &[job]).unwrap().remove(0).repriced
}

fn random_prices(random: &mut impl Rng) -> Vec<String> {
    let all = [
        ("prices.loader.callback.us", 40),
        ("prices.loader.chain_link.managed_bytes", 5_000),
        ("prices.loader.static_call.us", 20),
        ("prices.host.call.us", 3),
        ("prices.host.frame.host_bytes", 900_000),
        ("prices.draw.sprite.managed_bytes", 900),
        ("prices.gc.finalizable_object.us", 3),
        ("prices.gc.managed_collection.us", 9_000),
    ];
    let mut chosen: Vec<_> = all
        .iter()
        .map(|(path, most)| format!("{path}={}", random.random_range(0..*most)))
        .collect();
    chosen.push(format!("heaps.young_budget_bytes={}KiB", random.random_range(256..8_192)));
    chosen.push(format!("jitter.spread=0.{}", random.random_range(0..5)));
    chosen.retain(|_| random.random_bool(0.6));
    chosen
}

#[test]
fn a_repriced_run_has_the_summary_of_a_played_one() {
    let mut random = ChaCha8Rng::seed_from_u64(23);
    let lua = format!("mods: \"{EXAMPLES}/lua/wasteful.lua\"");
    for fields in [
        String::new(),
        "fix: four, loader: \"cached\"".to_owned(),
        format!("mods: \"{EXAMPLES}/hooks.csv\", set: \"mod_time_factor=1.7\""),
        format!("{lua}, what_if: [\"no-garbage:HSprite.draw\", \"scale:HUD.postUpdate=0.3\"]"),
    ] {
        let played = scene(&fields);
        let others = [(); 3].map(|()| with(&played, &random_prices(&mut random)));
        for (other, summary) in others.iter().zip(repriced(&played, &others)) {
            assert_eq!(other.game_apart_from_prices(), played.game_apart_from_prices());
            let alone = InProcess.run_all("", &[Job::new("", other.clone())]).unwrap().remove(0);
            let [repriced, alone] =
                [summary.unwrap(), alone.summary].map(|it| serde_json::to_value(it).unwrap());
            for (key, value) in alone.as_object().unwrap() {
                assert_eq!(&repriced[key], value, "{key} of ({fields}) at {:?}", other.set);
            }
        }
    }
}

#[test]
fn a_run_in_which_the_game_sees_a_cost_is_not_repriced() {
    for (fields, price) in [
        ("plan: [(at: 0.5, do: NextLevel)]".to_owned(), "host.frame"),
        ("set: \"guest.thread=own\"".to_owned(), "host.frame"),
        (format!("mods: \"{EXAMPLES}/lua/wasteful.lua\""), "lua.gc_visit"),
    ] {
        let played = scene(&fields);
        let other = with(&played, &[format!("prices.{price}.us=7")]);
        assert!(repriced(&played, &[other])[0].is_none(), "{fields}");
    }
    let slower = with(&scene(""), &["mod_time_factor=2".to_owned()]);
    assert_ne!(slower.game_apart_from_prices(), scene("").game_apart_from_prices());
    for assignment in ["pace=free", "pace=vsync:60", "clock=wall"] {
        assert_eq!(with(&scene(""), &[assignment.to_owned()]).game_apart_from_prices(), None);
    }
}

#[test]
fn each_row_of_a_sweep_is_that_of_its_own_run() {
    let dir = TestDir::with("loads.ron", b"(plan: [(at: 0.1, do: NextLevel)])");
    for scene in ["crowd", "loads.ron"] {
        let flags = format!("{scene} --pace 60 --seconds 2 --console native");
        let report = dir.json(&format!(
            "sweep {flags} --seeds 0..2 --vary prices.host.frame.us=100,900,4000 --try four"
        ));
        let builds = report["variants"].as_array().unwrap();
        assert_eq!(builds.len(), 6);
        for build in builds {
            let worst = &build["worst_seeds"][0];
            let alone = dir.json(worst["command"].as_str().unwrap().split_once(' ').unwrap().1);
            assert_eq!(alone, build["runs"][worst["seed"].as_u64().unwrap() as usize]["summary"]);
        }
    }
}
