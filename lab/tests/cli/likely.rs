//! The likely range of a saving, and the ranges that users declare.

use serde_json::Value;

use crate::test_dir::TestDir;
use crate::{json, number};

const ALONE: &str = "walk --hero none --seconds 4";

/// The least and the most that is likely to be saved, in per cent.
fn saving(variant: &Value) -> [f64; 2] {
    ["high", "low"].map(|end| -number(&variant["likely_change_percent"][end]))
}

#[test]
fn the_range_for_four_holds_each_published_saving_and_is_still_of_use() {
    for (scene, [least, most], widest) in [
        ("crowd", [14.0, 16.0], 2.5),
        ("walk --profile gpu --seconds 10", [32.0; 2], 1.6),
        ("wade --profile gpu --seconds 10", [45.0; 2], 1.6),
    ] {
        let comparison = json(&format!("compare {scene} --try four --repeats 3 --console native"));
        let [low, high] = saving(&comparison["variants"][0]);
        assert!(low <= least && most <= high && high <= widest * low, "{scene}: {low} to {high}");
    }
}

#[test]
fn a_range_in_a_table_is_played_at_its_middle_in_either_format() {
    let dir = TestDir::empty();
    dir.write("a.csv", "hook;calls_per_frame;us\nA.b;2..200;0,5 .. 8\n");
    dir.write("a.ron", r#"(hooks: [(hook: "A.b", calls_per_frame: "2..200", us: "0.5..8")])"#);
    dir.write("plain.csv", "hook,calls_per_frame,us\nA.b,20,2\n");
    let [csv, ron, plain] = ["a.csv", "a.ron", "plain.csv"]
        .map(|it| dir.json(&format!("run {ALONE} --mod {it}"))["hooks"]["A.b"].clone());
    assert_eq!([&csv, &ron], [&plain; 2]);

    let report = dir.run(&format!("compare {ALONE} --mod a.csv --try drop:A.b")).stdout;
    assert!(report.contains("calls of A.b") && report.contains("Run-to-run noise"), "{report}");
}

#[test]
fn a_range_that_makes_no_sense_is_refused_with_its_place() {
    let dir = TestDir::empty();
    for (cell, cause) in [
        ("150..2", "lesser end first"),
        ("2..", "two numbers"),
        ("2...9", "two dots"),
        ("2..1e9", "must be from"),
    ] {
        dir.write("t.csv", format!("hook,calls_per_frame\nA.b,{cell}\n"));
        let refused = dir.run(&format!("run {ALONE} --mod t.csv"));
        let says_it = refused.stderr.contains("t.csv:2") && refused.stderr.contains(cause);
        assert!(refused.code == 2 && says_it, "{cell}: {}", refused.stderr);
    }
    dir.write(
        "p.ron",
        r#"(based_on: "gpu", prices: {"draw.present": (us: 9, us_range: (10, 20))})"#,
    );
    let refused = dir.run("run --profile p.ron");
    assert!(refused.code == 2 && refused.stderr.contains("must hold `us`"), "{}", refused.stderr);
}

#[test]
fn a_profiles_own_range_widens_the_saving() {
    let dir = TestDir::with("t.csv", b"hook,calls_per_frame\nA.b,200\n");
    dir.write(
        "p.ron",
        r#"(based_on: "software", prices: {"loader.chain_link": (us_range: (1, 20))})"#,
    );
    let [usual, wide] = ["software", "p.ron"].map(|profile| {
        let line = format!("compare {ALONE} --mod t.csv --try drop:A.b --profile {profile}");
        dir.json(&line)["variants"][0].clone()
    });
    assert_eq!(wide["change_percent"], usual["change_percent"]);
    assert_eq!(wide["hinges_on"]["unknown"], "prices.loader.chain_link.us");
    assert!(saving(&wide)[1] > 2.0 * saving(&usual)[1]);
}

#[test]
fn the_wall_clock_has_no_prices_and_so_no_range() {
    let line =
        "compare walk --console native --clock wall --seconds 0.2 --repeats 2 --try four --json";
    let comparison: Value = serde_json::from_str(&crate::framelab(line).stdout).unwrap();
    assert!(comparison["variants"][0]["change_percent"].is_object());
    assert!(comparison["variants"][0]["likely_change_percent"].is_null());
}

#[test]
fn the_jitter_of_the_games_own_spawn_frame_keeps_no_fix_from_being_recommended() {
    let comparison = json("compare crowd --seconds 10 --repeats 2 --try four --console native");
    assert!(number(&comparison["variants"][0]["changes"]["worst"]["change"]["mean"]) > 5.0);
    assert!(comparison["answer"]["fix"].as_str().unwrap().starts_with("The best fix is `four`"));
}
