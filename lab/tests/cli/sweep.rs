use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::test_dir::TestDir;
use crate::{Outcome, json, number, rows};

const SWEEP: &str = "sweep walk --seeds 3..9 --seconds 1";
/// A sweep that is slow enough to be interrupted while it runs.
const SLOW_SWEEP: &str = "sweep walk --seeds 0..6 --seconds 20 --jobs 1";
const WASTEFUL: &[u8] =
    b"(plan: [(do: Stroll(cells: 6)), (do: Hook(point: \"Entity.canUpdate\", us: 5))])";

fn dir() -> TestDir {
    TestDir::with("wasteful.ron", WASTEFUL)
}

fn passes(dir: &TestDir, line: &str) -> Outcome {
    let outcome = dir.run(line);
    assert_eq!(outcome.code, 0, "{line}: {}", outcome.stderr);
    outcome
}

fn assert_refused(dir: &TestDir, line: &str, cause: &str) {
    let Outcome { code, stderr, .. } = dir.run(line);
    assert!(code == 2 && stderr.contains(cause), "{line}: {code} {stderr}");
}

fn start(dir: &TestDir, line: &str) -> Child {
    dir.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn wait_for_runs(dir: &TestDir, count: usize) {
    let journal = dir.path().join("cut/runs.jsonl");
    while std::fs::read_to_string(&journal).unwrap_or_default().matches('\n').count() < count {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
}

#[test]
fn a_sweeps_run_matches_its_printed_command_run_alone() {
    let sweep = json(&format!("{SWEEP} --profile gpu --try sprite-hook,cached --judge mean"));
    let [baseline, variant] = [0, 1].map(|it| &sweep["variants"][it]);
    assert_eq!((&baseline["name"], &variant["verdict"]), (&"baseline".into(), &"faster".into()));
    let runs = variant["runs"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(runs.iter().map(|run| number(&run["seed"]) as u64)),
        [3, 4, 5, 6, 7, 8]
    );

    let worst = &variant["worst_seeds"][0];
    assert_eq!(worst["change_percent"], variant["change_percent_by_seed"]["max"]);
    let (_, words) = worst["command"].as_str().unwrap().split_once(" run ").unwrap();
    let run = runs.iter().find(|run| run["seed"] == worst["seed"]).unwrap();
    assert_eq!(json(&format!("run {words}")), run["summary"]);
    assert_eq!(run["summary"]["console"], "native");
}

#[test]
fn the_rows_are_the_same_for_any_jobs_and_for_merged_shards() {
    let (dir, sweep) = (dir(), format!("{SWEEP} --try four"));
    for flags in
        ["--jobs 1 --out one", "--jobs 5 --out five", "--shard 1/2 --out a", "--shard 2/2 --out b"]
    {
        passes(&dir, &format!("{sweep} {flags}"));
    }
    passes(&dir, "merge b a --out merged");
    assert_eq!(rows(&dir.read("one/runs.csv")).len(), 12);
    for file in ["five/runs.csv", "merged/runs.csv", "five/runs.jsonl", "merged/runs.jsonl"] {
        let name = file.split_once('/').unwrap().1;
        assert!(dir.read(file) == dir.read(&format!("one/{name}")), "{file}");
    }

    passes(&dir, &format!("{sweep} --shard 2/2 --pace 60 --out paced"));
    passes(&dir, &format!("{sweep} --shard 2/3 --out third"));
    assert_refused(&dir, "merge a", "missing: 2/2");
    assert_refused(&dir, "merge a b a", "it is shard 1/2, and so is a");
    assert_refused(&dir, "merge a paced", r#"has `pace: "60"`, not `pace: "free"`"#);
    assert_refused(&dir, "merge a third", "one of 3 shards, not of 2");
    assert_refused(&dir, "merge a b --out a --force", "this command reads that file");
    assert_refused(&dir, &format!("{SWEEP} --baseline a"), "only shard 1/2");
}

#[test]
fn a_sweep_that_is_killed_resumes_to_the_same_rows() {
    let (dir, line) = (dir(), format!("{SLOW_SWEEP} --out cut"));
    let mut sweep = start(&dir, &line);
    wait_for_runs(&dir, 2);
    assert_refused(&dir, &line, "another sweep is running in it");
    sweep.kill().unwrap();
    sweep.wait().unwrap();
    let torn = dir.read("cut/runs.jsonl") + "{\"build\":0,\"se";
    std::fs::write(dir.path().join("cut/runs.jsonl"), torn).unwrap();

    assert_refused(&dir, &format!("{SLOW_SWEEP} --baseline cut"), "give its command again");
    assert_refused(&dir, &format!("{line} --fix four"), "it holds another sweep");
    assert!(passes(&dir, &line).stderr.starts_with("Resuming: "));
    passes(&dir, &format!("{SLOW_SWEEP} --out whole"));
    assert_eq!(dir.read("cut/runs.csv"), dir.read("whole/runs.csv"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_is_killed_is_reported_with_its_seed_and_loses_no_other() {
    let (dir, line) = (dir(), format!("{SLOW_SWEEP} --out cut --json"));
    let sweep = start(&dir, &line);
    wait_for_runs(&dir, 1);
    let kill_worker = format!("kill -9 $(cat /proc/{}/task/*/children)", sweep.id());
    while !dir.read("cut/runs.jsonl").contains("\"error\"") {
        Command::new("sh").args(["-c", &kill_worker]).output().unwrap();
        wait_for_runs(&dir, dir.read("cut/runs.jsonl").lines().count().max(2));
    }
    let output = sweep.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let [runs, failures] =
        ["runs", "failures"].map(|key| report["variants"][0][key].as_array().unwrap());
    assert_eq!((output.status.code(), runs.len() + failures.len()), (Some(3), 6));
    assert!(runs.len() >= 3 && failures[0]["error"].as_str().unwrap().contains("SIGKILL"));
    let seed = format!("baseline on seed {}", failures[0]["seed"]);
    assert!(String::from_utf8_lossy(&output.stderr).contains(&seed));

    passes(&dir, &line);
    assert!(rows(&dir.read("cut/runs.csv")).iter().all(|row| row["error"].is_empty()));
}

#[test]
fn a_wasteful_hook_fails_the_gate_and_an_unchanged_build_passes() {
    let dir = dir();
    passes(&dir, &format!("{SWEEP} --out main"));
    let gate = format!("{SWEEP} --fail-on-slower --markdown pr.md");
    passes(&dir, &format!("{gate} --baseline main --out same"));
    assert!(dir.read("pr.md").starts_with("### framelab sweep of walk: passed\n"));
    for flags in ["--try wasteful.ron", "--baseline main --try wasteful.ron"] {
        let outcome = dir.run(&format!("{gate} {flags}"));
        assert_eq!(outcome.code, 1);
        assert!(outcome.stderr.starts_with("error: wasteful.ron is slower"), "{}", outcome.stderr);
        assert!(dir.read("pr.md").contains("FAILED") && dir.read("pr.md").contains("| slower |"));
    }

    passes(&dir, &format!("{SWEEP} --fix four --out fixed"));
    assert_eq!(dir.run(&format!("{gate} --baseline fixed")).code, 1);
    for (other, verdict) in [("same", "same"), ("fixed", "faster")] {
        let diff: Value =
            serde_json::from_str(&passes(&dir, &format!("diff main {other} --json")).stdout)
                .unwrap();
        assert_eq!(diff["builds"]["baseline"]["variants"][1]["verdict"], verdict);
    }
}

#[test]
fn a_gate_that_cannot_judge_is_exit_2_and_never_a_pass() {
    let dir = dir();
    passes(&dir, &format!("{SWEEP} --out main"));
    for (line, cause) in [
        ("walk --seeds 3..9 --seconds 1 --baseline gone", "there is no such folder"),
        ("wade --seeds 3..9 --seconds 1 --baseline main", "its scene is walk, not wade"),
        ("walk --seeds 3..8 --seconds 1 --baseline main", "its seed range is 3..9, not 3..8"),
        ("walk --seeds 3..9 --seconds 2 --baseline main", "its length is 1 s, not 2 s"),
        ("walk --seeds 3..9 --seconds 1 --baseline main --out main", "set against itself"),
        ("walk --seeds 3..9 --fail-on-slower", "could never fail without --baseline or --try"),
        ("walk --seeds 3..4 --try four --fail-on-slower", "at least two seeds"),
        ("walk --seeds 3..9 --mean-budget fsp=1", "--mean-budget fsp=1: unknown figure"),
        ("walk --seeds 3..9 --seed 1", "cannot be used with"),
        ("walk --seeds 9..3", "the range is empty"),
        ("--markdown crowd --seeds 3..9", "scenes and folders go before"),
    ] {
        assert_refused(&dir, &format!("sweep {line}"), cause);
    }
    let damaged = dir.read("main/runs.jsonl").replacen("\"work_ms\"", "\"gone\"", 1);
    std::fs::write(dir.path().join("main/runs.jsonl"), damaged).unwrap();
    assert_refused(&dir, &format!("{SWEEP} --baseline main"), "runs.jsonl:1: ");
}

#[test]
fn a_budget_holds_for_every_seed_and_a_mean_budget_for_their_mean() {
    let dir = dir();
    let sweep: Value =
        serde_json::from_str(&passes(&dir, &format!("{SWEEP} --out all --json")).stdout).unwrap();
    let mean = number(&sweep["variants"][0]["means"]["crossings"]);
    let most = number(&sweep["variants"][0]["spread"]["crossings"]["max"]);
    let between = (mean + most) / 2.0;
    for (flag, limit, code) in [
        ("budget", most, 0),
        ("budget", between, 1),
        ("mean-budget", between, 0),
        ("mean-budget", mean - 0.01, 1),
    ] {
        for command in [&format!("{SWEEP} --out all"), "merge all"] {
            assert_eq!(
                dir.run(&format!("{command} --{flag} crossings_per_frame={limit}")).code,
                code
            );
        }
    }
}

#[test]
fn each_scene_still_does_its_activity_on_other_seeds() {
    for (scene, seconds, key, least) in [
        ("walk", 4, "cells_travelled", 25.0),
        ("crowd", 6, "hits", 31.0),
        ("wade", 4, "cells_waded", 15.0),
        ("explore", 8, "cells_travelled", 20.0),
    ] {
        let sweep = json(&format!("sweep {scene} --seeds 0..8 --seconds {seconds} --pace 60"));
        for run in sweep["variants"][0]["runs"].as_array().unwrap() {
            assert!(number(&run["summary"]["game"][key]) >= least, "{scene} {}", run["seed"]);
        }
    }
}

#[test]
fn a_changed_mod_file_a_saved_budget_one_slow_seed_and_a_broken_mod_each_fail() {
    let dir = TestDir::with("late.lua", b"function update() Cost.spend(require 'cost') end");
    let shard = |part| format!("{SWEEP} --mod late.lua --shard {part}/2 --out {part}");
    dir.write("cost.lua", "return 1");
    passes(&dir, &shard(1));
    dir.write("cost.lua", "return 5000");
    assert_refused(&dir, &shard(1), "cost.lua has changed");
    passes(&dir, &shard(2));
    assert_refused(&dir, "merge 1 2", "cost.lua: this file of a mod was not the same");

    dir.write(
        "bad.lua",
        "function update() if Application.seed() == 4 then Cost.spend(5e4) end end",
    );
    dir.write("off.ron", "(on_lua_error: turn_off, mod: \"off.lua\", files: { \"off.lua\": \"function update() nope() end\" })");
    let lines = [
        format!("{SWEEP} --budget fps=1 --out held"),
        "merge held".to_owned(),
        format!("{SWEEP} --try bad.lua --fail-on-slower"),
        format!("{SWEEP} --try off.ron --fail-on-slower"),
    ];
    assert_eq!(lines.map(|line| dir.run(&line).code), [1, 1, 1, 3]);
}
