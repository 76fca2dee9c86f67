use crate::{framelab, json, number};

#[test]
fn two_runs_give_the_same_bytes_and_another_seed_gives_other_counts() {
    let run = "run --seconds 5 --json";
    assert_eq!(framelab(run).stdout, framelab(run).stdout);

    let (default, other) = (json("run --seconds 5"), json("run --seconds 5 --seed 7"));
    assert_ne!(default["state_hash"], other["state_hash"]);
    let crossings = |run: &serde_json::Value| number(&run["crossings_per_frame"]);
    assert!((crossings(&default) - crossings(&other)).abs() > 0.5);
}

#[test]
fn at_a_fixed_pace_the_loader_changes_the_cost_and_not_the_game() {
    let [dccm, no_finalizer, cached] = ["dccm", "no-finalizer", "cached"]
        .map(|loader| json(&format!("run --seconds 10 --pace 100 --loader {loader}")));
    assert_eq!((&dccm["frames"], &dccm["fixed_steps"]), (&1000.into(), &300.into()));
    assert!(dccm["loader_is_estimate"] == false && cached["loader_is_estimate"] == true);
    assert_eq!(dccm["state_hash"], cached["state_hash"]);
    assert_eq!(dccm["garbage_kb_per_frame"], no_finalizer["garbage_kb_per_frame"]);
    assert!(number(&no_finalizer["pause_ms_median"]) < number(&dccm["pause_ms_median"]) / 3.0);
    assert!(number(&cached["garbage_kb_per_frame"]) < number(&dccm["garbage_kb_per_frame"]) / 4.0);
    assert!(number(&cached["frame_ms"]["mean"]) < number(&dccm["frame_ms"]["mean"]));
}

#[test]
fn collections_fit_in_a_refresh_at_60_hz_and_miss_one_at_144() {
    let at_60 = json("run --profile gpu --pace vsync:60");
    let (work, headroom) =
        (number(&at_60["work_ms"]["mean"]), &at_60["vsync"]["headroom_ms"]["mean"]);
    assert!(work < 3.0 && (work + number(headroom) - 1e3 / 60.0).abs() < 1e-3);
    assert!(number(&at_60["vsync"]["missed_refreshes"]) <= 1.0);

    let at_144 = json("run --profile gpu --pace vsync:144");
    let late_collections = number(&at_144["vsync"]["late_frames_with_a_collection"]);
    assert!(late_collections >= 0.6 * number(&at_144["collections"]) && late_collections > 30.0);
    let refreshes = number(&at_144["frames"]) + number(&at_144["vsync"]["missed_refreshes"]);
    assert_eq!(refreshes, (144.0 * number(&at_144["seconds"])).round());
}

#[test]
fn costs_by_phase_hook_mod_and_meter_sum_to_the_totals() {
    let run = json("run --seconds 5");
    let sum = |table: &str, key: &str| -> f64 {
        let lines = run[table].as_object().unwrap().values();
        lines.map(|line| number(if key.is_empty() { line } else { &line[key] })).sum()
    };
    for (parts, whole) in [
        (sum("phase_ms", ""), &run["frame_ms"]["mean"]),
        (sum("hooks", "crossings_per_frame"), &run["crossings_per_frame"]),
        (sum("mods", "garbage_kb_per_frame"), &run["garbage_kb_per_frame"]),
        (sum("meters", "garbage_kb_per_frame"), &run["garbage_kb_per_frame"]),
    ] {
        assert!((parts - number(whole)).abs() < 1e-4, "{parts} is not {whole}");
    }
}

#[test]
fn each_report_says_which_clock_its_times_come_from() {
    let model = framelab("run --seconds 1").stdout;
    assert!(model.contains("Time by phase (modelled)") && !model.contains("(measured"));

    let wall = framelab("run --seconds 0.2 --clock wall").stdout;
    assert!(wall.contains("Time by phase (measured)") && wall.contains("collections (modelled)"));
    assert_eq!(json("run --seconds 0.2 --clock wall")["clock"], "wall");
}

#[test]
fn a_figure_over_its_budget_is_exit_1_and_the_summary_still_prints() {
    let run = "run --seconds 2 --json --budget frame_ms.mean=100";
    assert_eq!(framelab(run).code, 0);

    let over = framelab(&format!("{run} --budget hooks.Boot.render.crossings_per_frame=0.5"));
    assert_eq!(over.code, 1);
    assert_eq!(
        over.stderr,
        "error: hooks.Boot.render.crossings_per_frame is 1, over its budget of 0.5\n"
    );
    assert!(over.stdout.starts_with('{'));
    assert_eq!(framelab("run --seconds 1 --budget fps=1 --budget fps=1000").code, 1);
}

#[test]
fn list_names_every_hook_point_of_the_summary_with_its_callers() {
    let (list, run) = (json("list"), json("run --seconds 0.1"));
    let points = list["hooks"].as_array().unwrap();
    let names = points.iter().map(|point| point["name"].as_str().unwrap());
    assert!(names.eq(run["hooks"].as_object().unwrap().keys()));
    assert!(points.iter().all(|point| point["callers"] != "" && point["about"] != ""));
    assert!(framelab("list hooks").stdout.contains("Mob.canUpdate(Unit) -> boolean"));
}

#[test]
fn the_load_scene_shows_the_loading_frames_and_goes_on_in_the_next_level() {
    let run = json("run load --seconds 25");
    assert!((5.0..40.0).contains(&number(&run["game"]["loading_frames"])));
    assert!(number(&run["frame_ms"]["max"]) > 100.0 && number(&run["host_collections"]) >= 1.0);
    let load = &run["game"]["loads"][0];
    assert!(load["biome"] == "quarters" && load["checkpoint_ms"].as_object().unwrap().len() >= 17);
    assert!(number(&load["modelled_forced_pause_ms"]) > 5.0);
    let seconds_of_play = number(&run["fixed_steps"]) / 30.0;
    assert!((22.0..24.8).contains(&seconds_of_play), "{seconds_of_play}");
    assert!((number(&run["guest_steps"]) / 59.826 - seconds_of_play).abs() < 0.3);
}
