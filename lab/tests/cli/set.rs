//! `--set`, and `list settings`.

use serde_json::{Value, json};

use crate::test_dir::TestDir;
use crate::{json, number};

const RUN: &str = "run crowd --console native --seconds 5";

/// The summary without the keys that only name its settings.
fn figures(mut summary: Value) -> Value {
    for key in ["set", "profile", "loader", "scene", "plan_hash"] {
        summary[key].take();
    }
    summary
}

#[test]
fn a_path_does_what_the_same_field_of_a_file_does() {
    let dir = TestDir::with(
        "p.ron",
        br#"(based_on: "gpu", heaps: (young_budget_bytes: 4194304), jitter: (spread: 0.3),
             prices: {"draw.sprite": (us: 9, host_bytes: 5)})"#,
    );
    let flags = "--set profile=gpu --set heaps.young_budget_bytes=4MiB --set Jitter.Spread=0.3 --set seed=3 \
                 --set prices.draw.sprite.us=9 --set prices.draw.sprite.host-bytes=5 --set loader.makes_finalizer=off";
    let by_paths = dir.json(&format!("{RUN} {flags} --out saved"));
    let by_files = dir.json(&format!("{RUN} --profile p.ron --seed 3 --loader no-finalizer"));
    assert_eq!(figures(by_paths.clone()), figures(by_files));
    assert_eq!(by_paths["set"]["heaps.young_budget_bytes"], 4_194_304);

    // The saved run holds them.
    assert_eq!(dir.json("run saved/scenario.ron"), by_paths);
    dir.json(&format!("{RUN} --profile gpu --seed 3 --out plain"));
    assert_eq!(dir.json("diff plain saved")["settings"]["jitter.spread"], json!(["not set", 0.3]));
}

#[test]
fn a_scenario_sets_paths_in_any_form_and_a_flag_wins() {
    let dir = TestDir::with("in/p.ron", br#"(based_on: "gpu")"#);
    let expected = dir.json(&format!(
        "{RUN} --profile in/p.ron --set heaps.young_budget_bytes=2MiB --set spawn.count=5"
    ));
    for set in [
        r#"{"machine.cache_bytes": "4MiB", "spawn.count": 9, "profile": "p.ron"}"#,
        r#"["spawn.count = 9", "profile=p.ron", "profile.heaps.young_budget_bytes=2097152"]"#,
    ] {
        dir.write("in/s.ron", format!(r#"(based_on: "crowd", set: {set})"#));
        let summary = dir.json("run in/s.ron --console native --seconds 5 --set spawn.count=5");
        assert_eq!(figures(summary), figures(expected.clone()));
    }
    let none = dir.json(&format!("{RUN} --set spawn.count=0"));
    assert!(number(&none["crossings_per_frame"]) < number(&expected["crossings_per_frame"]));
}

#[test]
fn every_listed_default_is_the_default() {
    let listed = json("list settings");
    let settings = listed["settings"].as_array().unwrap();
    assert!(settings.len() > 150 && settings.iter().all(|it| it["range"] != ""));
    let defaults = settings.iter().filter(|it| it["name"] != "seconds").filter_map(|it| {
        Some(format!(" --set {}={}", it["name"].as_str()?, it["default"].as_str()?))
    });
    assert_eq!(
        figures(json(&format!("{RUN}{}", defaults.collect::<String>()))),
        figures(json(RUN))
    );
}

#[test]
fn a_wrong_path_or_value_is_refused_before_any_work() {
    let dir = TestDir::with("s.ron", b"(seed: 1,\n set: {\"jitter.spread\": 7})");
    dir.json("run crowd --console native --seconds 0.2 --clock wall --out played");
    for (line, cause) in [
        ("run --set heaps.young_budget=4MiB", "the nearest is `heaps.young_budget_bytes`"),
        ("run --set prices.draw.sprit.us=1", "the nearest is `prices.draw.sprite.us`"),
        ("run --set heaps.young_budget_bytes=4", "from 256KiB to 1000GB"),
        ("run --set jitter.spread=nan", "expected a number from 0 to 2"),
        ("run --set jitter.spread", "expected PATH=VALUE"),
        ("run --set hero=kirbi", "--set hero 'kirbi'"),
        ("run walk --set spawn.count=5", "no `Spawn` step"),
        ("run s.ron", "s.ron:2:8"),
        ("run played/recording.ron --set spawn.count=5", "replays only as it was played"),
        ("compare --try jitter.spred=1", "the nearest is `jitter.spread`"),
        ("sweep --seeds 0..2 --set seed=1", "--seeds gives the seeds"),
    ] {
        let outcome = dir.run(&format!("{line} --out out"));
        assert!(outcome.code == 2 && outcome.stderr.contains(cause), "{line}: {}", outcome.stderr);
        assert!(!dir.path().join("out").exists(), "{line}");
    }
}

#[test]
fn a_variant_may_set_a_price_or_be_another_game() {
    let tries = "--try prices.host.frame.us=1150 --try spawn.count=2,four";
    let comparison = json(&format!("compare crowd --console native --seconds 5 {tries}"));
    let [price, crowd] = [0, 1].map(|it| &comparison["variants"][it]);
    let change = &price["changes"]["mean"];
    assert!(
        (0.9..1.3).contains(&(number(&change["after"]) - number(&change["before"]))),
        "{change}"
    );
    assert_eq!(
        [&price["same_behaviour"], &crowd["same_behaviour"], &crowd["is_what_if"]],
        [true, false, true]
    );
}
