//! Verdicts on stutter, in `compare`, `sweep` and `diff`.

use serde_json::json;

use crate::test_dir::TestDir;
use crate::{number, rows};

const SCENE: &str = "walk --seconds 10 --hero none --profile gpu --pace vsync:60 --mod even.lua";

/// Two mods with about one mean cost, of which one pays it all in every 50th frame.
fn two_mods() -> TestDir {
    let dir = TestDir::with("even.lua", b"function update() Cost.spend(1000) end");
    dir.write(
        "hitching.lua",
        "function update() if Application.frame() % 50 == 9 then Cost.spend(45000) end end",
    );
    dir
}

#[test]
fn a_hitch_fails_the_gate_though_the_mean_does_not_rise() {
    let dir = two_mods();
    for command in ["compare", "sweep --seeds 0..5"] {
        let line = format!("{command} {SCENE} --try hitching.lua");
        let result = dir.json(&line);
        let verdicts = &result["variants"].as_array().unwrap().last().unwrap()["verdicts"];
        let expected =
            json!({"mean": "faster", "p99": "slower", "worst": "slower", "missed": "slower"});
        assert_eq!(*verdicts, expected, "{command}");
        assert_eq!(dir.run(&format!("{line} --fail-on-slower")).code, 1);
        assert_eq!(dir.run(&format!("{line} --fail-on-slower --judge mean")).code, 0);
    }
}

#[test]
fn a_sweep_counts_missed_refreshes_and_names_each_worst_frame() {
    let dir = two_mods();
    let sweep = dir.json(&format!("sweep {SCENE} --seeds 0..2 --try hitching.lua --out saved"));
    let (build, table) = (&sweep["variants"][1], rows(&dir.read("saved/runs.csv")));
    let missed = &build["runs"][0]["summary"]["vsync"]["missed_refreshes"];
    assert_eq!(
        [&table[0]["missed_refreshes"], &table[2]["missed_refreshes"]],
        ["0", &missed.to_string()]
    );
    assert_eq!(sweep["worst_seeds_by"], "missed");
    let worst = &build["worst_seeds"][0];
    assert!(
        number(&worst["frame_ms"]) > 40.0 && worst["cause"].as_str().unwrap().contains("mod"),
        "{worst}"
    );
}

#[test]
fn a_variant_whose_mod_is_turned_off_by_an_error_is_not_judged() {
    let dir = two_mods();
    dir.write("failing.lua", "function update() no_such_function() end");
    dir.write(
        "scene.ron",
        r#"(based_on: "walk", seconds: 1, mod: "even.lua", on_lua_error: "turn-off")"#,
    );
    for command in ["compare", "sweep --seeds 0..2"] {
        let outcome = dir.run(&format!("{command} scene.ron --console native --try failing.lua"));
        assert_eq!(outcome.code, 3, "{command}");
        assert!(outcome.stdout.contains("is not judged") && !outcome.stdout.contains("is faster"));
    }
}

#[test]
fn fewer_and_longer_collections_are_slower() {
    let dir = TestDir::with(
        "large.ron",
        br#"(based_on: "software", heaps: (young_budget_bytes: 268435456))"#,
    );
    dir.write("variant.ron", r#"(profile: "large.ron")"#);
    let variant = &dir.json("compare crowd --console native --try variant.ron")["variants"][0];
    assert_eq!([&variant["verdict"], &variant["verdicts"]["worst"]], ["slower"; 2]);
}

#[test]
fn a_cured_beat_under_vsync_is_faster_and_its_return_fails_the_gate() {
    let dir = TestDir::empty();
    for (name, hitch_ms) in [("beat.csv", 50.0), ("cured.csv", 16.667)] {
        let time = |frame: u32| if frame % 120 == 60 { hitch_ms } else { 16.667 } + f64::from(frame % 7) / 100.0;
        dir.write(name, (0..3_600).map(|frame| format!("{}\n", time(frame))).collect::<String>());
    }
    let cure = dir.json("diff beat.csv cured.csv --fail-on-slower");
    assert_eq!([&cure["verdict"], &cure["verdicts"]["missed"]], ["faster"; 2]);
    assert_eq!(dir.run("diff cured.csv beat.csv --fail-on-slower").code, 1);
    assert_eq!(dir.json("diff beat.csv beat.csv")["verdict"], "same");
}

#[test]
fn two_saved_runs_are_judged_by_their_frames() {
    let dir = two_mods();
    dir.json(&format!("run {SCENE} --out even"));
    dir.json(&format!("run {} --out hitching", SCENE.replace("even", "hitching")));
    assert_eq!(dir.json("diff hitching even")["verdicts"]["worst"], "faster");
    assert_eq!(dir.run("diff even hitching --fail-on-slower").code, 1);
}

#[test]
fn a_gate_that_would_judge_nothing_is_refused() {
    let outcome = TestDir::empty().run("compare walk --judge missed --fail-on-slower");
    let says_why = outcome.stderr.contains("only if both sides are under vsync");
    assert!(outcome.code == 2 && says_why, "{}", outcome.stderr);
}
