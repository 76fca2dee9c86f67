//! The `loop.` settings, and the figures that show what they do.

use serde_json::Value;

use crate::test_dir::TestDir;
use crate::{framelab, json, number, rows};

/// The host's hero, who runs and jumps.
const WALK: &str = "walk --hero none --enemies off";
const SLOW_STEP: &str = "--set prices.level.fixed_step.us=40000";

/// The summary of a run that may warn.
fn summary(line: &str) -> Value {
    let outcome = framelab(&format!("run {line} --json"));
    assert_eq!(outcome.code, 0, "{line}: {}", outcome.stderr);
    serde_json::from_str(&outcome.stdout).unwrap()
}

#[track_caller]
fn assert_near(figure: f64, expected: f64, tolerance: f64) {
    assert!((figure - expected).abs() <= tolerance, "{figure} is not {expected}");
}

#[test]
fn at_60_hz_the_steps_double_and_either_hero_plays_alike() {
    for hero in ["none", "kirby"] {
        let run = format!("run walk --hero {hero} --console native --pace 120 --seconds 10");
        let [usual, fast] =
            [30, 60].map(|hertz| json(&format!("{run} --set loop.step_hz={hertz}")));
        assert_eq!((number(&usual["fixed_steps"]), number(&fast["fixed_steps"])), (300.0, 600.0));
        assert_eq!(usual["guest_steps"], fast["guest_steps"]);
        // Whether he enters one more cell at a turn depends on a few pixels.
        for (key, share) in [("jump_height_px", 0.01), ("cells_travelled", 0.05)] {
            let expected = number(&usual["game"][key]);
            assert_near(number(&fast["game"][key]), expected, share * expected);
        }
    }
}

#[test]
fn a_sweep_shows_that_only_euler_jumps_higher_in_longer_frames() {
    let dir = TestDir::empty();
    dir.json(&format!(
        "sweep {WALK} --seconds 2 --seeds 174..175 --set loop.timestep=variable \
         --vary loop.integrator=exact,euler --vary pace=20,60,120 --out sweep"
    ));
    let table = rows(&dir.read("sweep/runs.csv"));
    assert_eq!(table.len(), 6);
    for row in table {
        let [height, hertz] = ["game_jump_height_px", "pace"].map(|it| row[it].parse().unwrap());
        let error = if row["loop.integrator"] == "euler" { 316.8 / hertz } else { 0.0 };
        assert_near(height, 79.2 + error, 0.01);
    }
}

#[test]
fn the_games_speed_is_the_share_of_real_time_that_its_steps_simulate() {
    // Hit-stop, which `crowd` has, slows the level on purpose.
    assert_eq!(json("run crowd --hero none --seconds 6")["game_speed"], 1.0);
    // The first two drop steps at the cap, and the last has frames that are discarded as stalls.
    for flags in [SLOW_STEP, "--set loop.step_hz=1000", "--set prices.level.fixed_step.us=200000"] {
        let run = json(&format!("run {WALK} --seconds 30 {flags}"));
        let hertz = run["set"]["loop.step_hz"].as_f64().unwrap_or(30.0);
        let simulated = number(&run["fixed_steps"]) / hertz / number(&run["seconds"]);
        assert!(simulated < 0.85);
        assert_near(number(&run["game_speed"]), simulated, 0.02);
        assert!(run["answer"]["stutter"].as_str().unwrap().contains("% of its speed"));
    }
}

#[test]
fn latency_is_the_sum_of_the_waits_for_a_step_for_its_picture_and_for_the_display() {
    const REFRESH: f64 = 1e3 / 60.0;
    let run = |flags: &str| {
        json(&format!("run {WALK} --seconds 10 --profile gpu --pace vsync:60 {flags}"))
    };
    for (flags, mean, max) in [
        // Half a frame until the key is read, and one until the picture is shown.
        ("--set loop.timestep=variable", 1.5, 2.0),
        ("--set loop.timestep=variable --set loop.buffers=3", 2.5, 3.0),
        // Every second frame has no step.
        ("--set loop.interpolate=off", 2.0, 3.0),
        // Half of a step is shown half a step after it has run.
        ("", 3.0, 4.0),
        ("--set loop.buffers=3", 4.0, 5.0),
    ] {
        let latency = &run(flags)["latency_ms"];
        assert_near(number(&latency["mean"]) / REFRESH, mean, 0.02);
        assert_near(number(&latency["max"]) / REFRESH, max, 1.0);
    }
    let single = run("--set loop.timestep=variable --set loop.buffers=1");
    let expected = REFRESH / 2.0 + number(&single["work_ms"]["mean"]);
    assert_near(number(&single["latency_ms"]["mean"]), expected, 0.05);
}

#[test]
fn a_third_buffer_misses_fewer_refreshes() {
    let [two, three] = [2, 3].map(|buffers| {
        json(&format!("run {WALK} --seconds 5 --pace vsync:144 --set loop.buffers={buffers}"))
    });
    let missed = |run: &Value| number(&run["vsync"]["missed_refreshes"]);
    assert!(missed(&three) < missed(&two) / 2.0);
    for run in [&two, &three] {
        let refreshes = number(&run["frames"]) + missed(run);
        assert_near(refreshes, 144.0 * number(&run["seconds"]), 2.0);
        let on_screen = number(&run["frame_ms"]["mean"]) * number(&run["frames"]);
        assert_near(on_screen, refreshes * 1e3 / 144.0, 0.01);
    }
}

#[test]
fn with_no_cap_a_slow_step_spirals_and_the_run_says_so() {
    let dir = TestDir::empty();
    let run = format!("{WALK} --set loop.max_steps=none {SLOW_STEP}");
    let long = summary(&format!("{run} --seconds 86400"));
    assert!(number(&long["seconds"]) < 15.0 && number(&long["spiral"]["last_frame_steps"]) > 15.0);
    assert_near(number(&long["spiral"]["step_ms"]), 40.0, 4.0);
    assert!(long["spiral"]["ended_the_run"] == true && number(&long["game_speed"]) < 0.9);

    let short = dir.run(&format!("run {run} --seconds 3 --out saved"));
    assert!(short.stdout.contains("It spirals") && short.stderr.ends_with("is none\n"));
    assert_eq!(dir.json("replay saved")["matches"], true);
}

#[test]
fn with_no_cap_a_long_hitch_is_caught_up_on() {
    let plan = br#"(plan: [(at: 1, do: Hook(point: "Hero.fixedUpdate", us: 1000000)),
                           (at: 1.5, do: Unhook(point: "Hero.fixedUpdate"))])"#;
    let run = TestDir::with("hitch.ron", plan).json(
        "run hitch.ron --hero none --seconds 10 --set loop.max_steps=none \
         --set prices.level.fixed_step.us=20000",
    );
    assert!(run["spiral"].is_null() && run["game_speed"] == 1.0);
    assert!(number(&run["work_ms"]["max"]) > 700.0);
    assert_near(number(&run["fixed_steps"]), 300.0, 2.0);
}

#[test]
fn a_setting_that_does_nothing_gets_a_warning() {
    for (flags, warning) in [
        ("--set loop.buffers=3", "loop.buffers=3 changes nothing without vsync"),
        ("--set loop.timestep=variable --set loop.step_hz=60", "loop.step_hz=60 changes nothing"),
        ("--set loop.step_hz=120 --pace 20", "below 30 frames a second the game slows down"),
        (&format!("--clock wall {SLOW_STEP}"), "prices.level.fixed_step.us=40000 changes nothing"),
    ] {
        let warnings = &summary(&format!("{WALK} --seconds 0.1 {flags}"))["warnings"];
        assert!(warnings[0].as_str().unwrap().starts_with(warning), "{warnings}");
    }
}

#[test]
fn a_run_on_either_clock_replays_under_any_loop() {
    let dir = TestDir::empty();
    let loops = [
        "--set loop.timestep=variable --set loop.integrator=euler",
        "--set loop.step_hz=59.94 --set loop.interpolate=off --set loop.wake_margin=0",
        "--set loop.buffers=3 --set loop.max_steps=none --pace vsync:144",
    ];
    for (flags, clock) in loops.into_iter().flat_map(|it| [(it, "model"), (it, "wall")]) {
        let run = format!("run walk --console native --seconds 0.3 --clock {clock} {flags}");
        dir.run(&format!("{run} --out saved --force"));
        assert_eq!(dir.json("replay saved")["matches"], true, "{run}");
    }
}
