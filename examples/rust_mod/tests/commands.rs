//! A program that registers mods can use them in every framelab command.

use std::process::Command;

use serde_json::Value;

fn json(line: &str) -> (i32, Value) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rust-mod"));
    let output = command.args(line.split(' ')).arg("--json").output().unwrap();
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap_or_default())
}

const CROWD: &str = "crowd --seconds 5 --console native";

#[test]
fn the_fixed_mod_is_faster_and_draws_the_same_picture() {
    let (code, comparison) = json(&format!("compare {CROWD} --mod wounds --try wounds-fixed"));
    let fixed = &comparison["variants"][0];
    assert_eq!(
        (code, &fixed["same_behaviour"], &fixed["verdict"]),
        (0, &true.into(), &"faster".into())
    );
    assert_eq!(fixed["summary"]["mods"]["wounds-fixed"]["crossings_per_frame"], 0.0);
}

#[test]
fn the_default_what_if_drops_only_the_mods_handler_and_changes_the_picture() {
    let (_, comparison) = json(&format!("compare {CROWD} --mod wounds --repeats 2"));
    let dropped = &comparison["variants"][0];
    assert_eq!(dropped["name"], "drop:HSprite.draw@wounds");
    assert_eq!(dropped["difference"]["kind"], "picture");
    assert!(
        dropped["summary"]["hooks"]["HSprite.draw"]["crossings_per_frame"].as_f64() > Some(50.0)
    );
}

#[test]
fn the_wasteful_mod_fails_a_sweeps_gate() {
    let (code, sweep) = json("sweep walk --seeds 0..3 --seconds 2 --try wounds --fail-on-slower");
    assert_eq!((code, &sweep["variants"][1]["verdict"]), (1, &"slower".into()));
}

#[test]
fn a_mod_is_listed_and_loads_only_once() {
    assert_eq!(json("list mods").1["mods"][1]["name"], "wounds-fixed");
    assert_eq!(json("run --mod wounds --mod wounds").0, 2);
    assert_eq!(json("run --mod wonds").0, 2);
}

#[test]
fn an_earlier_models_baseline_serves_only_while_the_mod_is_as_it_was() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("earlier-model");
    let sweep = |flag: &str, more: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rust-mod"));
        command.args("sweep walk --seeds 0..3 --seconds 2 --mod wounds".split(' '));
        command.arg(flag).arg(&folder).arg(more).output().unwrap()
    };
    let edit = |file: &str, from: &str, to: &str| {
        let text = std::fs::read_to_string(folder.join(file)).unwrap();
        assert!(text.contains(from));
        std::fs::write(folder.join(file), text.replace(from, to)).unwrap();
    };
    assert!(sweep("--out", "--force").status.success());
    edit("sweep.json", "\"model_version\": 2,", "");
    assert!(sweep("--baseline", "--fail-on-slower").status.success());

    edit(
        "runs.jsonl",
        "\"wounds\":{\"crossings_per_frame\":",
        "\"wounds\":{\"crossings_per_frame\":1",
    );
    let refused = sweep("--baseline", "--fail-on-slower");
    assert_eq!(refused.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("`wounds` has changed"));
}
