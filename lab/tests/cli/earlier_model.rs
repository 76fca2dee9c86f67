//! What model 1 has saved, under today's model.

use crate::formats::dir_with;

const GATE: &str = "sweep walk --seconds 4 --seeds 11..15 --baseline sweep --fail-on-slower";
const HITCH: &str =
    "local n = 0 function update() n = n + 1 if n % 100 == 0 then Cost.spend(40000) end end";

#[test]
fn a_run_replays_through_a_load_and_with_the_frame_event_where_it_was() {
    let dir = dir_with("release-1");
    for run in ["load", "paced-load"] {
        let replay = dir.json(&format!("replay {run}"));
        assert_eq!(
            (&replay["matches"], &replay["summary"]["model_version"]),
            (&true.into(), &2.into())
        );
        assert_eq!(replay["summary"]["game"]["loads"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn a_run_without_its_frames_says_that_it_needs_them() {
    let dir = dir_with("release-1");
    let frames = dir.read("run/frames.csv");
    dir.write("run/frames.csv", Vec::from_iter(frames.lines().take(50)).join("\n"));
    let outcome = dir.run("replay run");
    assert!(
        outcome.code == 2 && outcome.stderr.contains("frames.csv: it has 49 frames"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn a_gate_passes_an_unchanged_build_and_fails_a_worse_one() {
    let dir = dir_with("release-1");
    let stored = dir.read("sweep/runs.jsonl");
    let unchanged = dir.json(&format!("{GATE} --threshold 0"));
    assert_eq!(unchanged["played_again_from_model"], 1);
    assert_eq!(unchanged["variants"][1]["change_percent"]["high"], 0.0);
    assert!(dir.run(&format!("{GATE} --markdown")).stdout.contains("played again"));

    dir.write("hitch.lua", HITCH);
    let worse = dir.run(&format!("{GATE} --mod hitch.lua"));
    assert!(worse.code == 1 && worse.stderr.contains("current is slower"), "{}", worse.stderr);
    assert_eq!(dir.read("sweep/runs.jsonl"), stored);
}

#[test]
fn diff_judges_both_sides_under_one_model() {
    let dir = dir_with("release-1");
    dir.json("sweep walk --seconds 4 --seeds 11..15 --out now");
    let sweeps = dir.json("diff sweep now --fail-on-slower --threshold 0");
    assert_eq!(sweeps["builds"]["baseline"]["variants"][1]["change_percent"]["high"], 0.0);
    let merged = dir.json("merge sweep --baseline now --fail-on-slower --threshold 0");
    assert_eq!(merged["variants"][1]["change_percent"]["low"], 0.0);

    dir.json("run run/scenario.ron --out again");
    let runs = dir.json("diff run again --fail-on-slower");
    assert_eq!(runs["change_percent"]["mean"], 0.0);
    assert_eq!(runs["settings"]["model_version"], serde_json::json!([1, 2]));
}

#[test]
fn a_profile_with_no_base_needs_no_price_for_later_meters() {
    let dir = dir_with("release-1");
    let run = dir.json("run --seconds 1 --console native --profile whole-profile.ron");
    assert_eq!(run["meters"]["loader.cold_cache"]["modelled_ms_per_frame"], 0.0);
    assert!(crate::number(&run["meters"]["loader.chain_link"]["modelled_ms_per_frame"]) > 0.2);
}
