use std::fs::{read_to_string, write};

use tempfile::TempDir;

use crate::{Outcome, framelab_with, number};

fn saved(flags: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let line: Vec<&str> =
        flags.split(' ').chain(["--out", folder.path().to_str().unwrap()]).collect();
    assert_eq!(framelab_with(&[&["run"], &line[..]].concat()).code, 0);
    folder
}

fn run_on(command: &[&str], folders: &[&TempDir]) -> Outcome {
    let paths: Vec<&str> = folders.iter().map(|it| it.path().to_str().unwrap()).collect();
    framelab_with(&[command, &paths].concat())
}

fn edit(folder: &TempDir, file: &str, from: &str, to: &str) {
    let path = folder.path().join(file);
    let text = read_to_string(&path).unwrap();
    assert!(text.contains(from));
    write(path, text.replace(from, to)).unwrap();
}

#[test]
fn a_saved_run_replays_to_its_hash_on_either_clock() {
    for flags in [
        "crowd --seconds 5 --fix four --what-if drop:Steam.sync",
        "walk --seconds 0.3 --clock wall",
    ] {
        let outcome = run_on(&["replay"], &[&saved(flags)]);
        assert!(outcome.code == 0 && outcome.stdout.starts_with("The replay matches"), "{flags}");
    }
}

#[test]
fn a_replay_that_differs_is_exit_1() {
    let folder = saved("walk --seconds 1");
    edit(&folder, "scenario.ron", "seed: 174", "seed: 175");
    let outcome = run_on(&["replay"], &[&folder]);
    assert!(outcome.code == 1 && outcome.stderr.contains("the replay differs"));
}

#[test]
fn a_folder_without_a_valid_saved_run_is_exit_2() {
    let refusal = |folder: &TempDir| {
        let outcome = run_on(&["replay"], &[folder]);
        assert_eq!((outcome.code, run_on(&["diff"], &[folder, folder]).code), (2, 2));
        outcome.stderr
    };
    assert!(refusal(&tempfile::tempdir().unwrap()).contains("it has no summary.json"));
    for (from, to, cause) in [
        ("\"format_version\": 1", "\"format_version\": 2", "needs a newer framelab"),
        ("\"work_ms\"", "\"other\"", "it has no `work_ms`"),
        ("\"seed\": 174", "\"seed\": x", "line 10"),
    ] {
        let folder = saved("walk --seconds 0.1");
        edit(&folder, "summary.json", from, to);
        assert!(refusal(&folder).contains(cause), "{cause}");
    }
}

#[test]
fn diff_names_the_settings_and_the_hooks_that_differ() {
    let runs = ["none", "sprite-hook"]
        .map(|fix| saved(&format!("walk --seconds 2 --pace 100 --fix {fix}")));
    let diff: serde_json::Value =
        serde_json::from_str(&run_on(&["diff", "--json"], &runs.each_ref()).stdout).unwrap();
    assert_eq!(diff["settings"], serde_json::json!({ "fix": ["none", "sprite-hook"] }));
    assert!(diff["crossings_by_hook"].as_object().unwrap().keys().eq(["HSprite.draw"]));
    assert!(
        number(&diff["figures"]["garbage_kb"][1]) < number(&diff["figures"]["garbage_kb"][0]) / 2.0
    );
    assert!(run_on(&["diff"], &runs.each_ref()).stdout.contains("both played the same game"));
}
