use crate::number;
use crate::test_dir::TestDir;

fn column(times: impl IntoIterator<Item = f64>) -> String {
    times.into_iter().map(|millis| format!("{millis}\n")).collect()
}

fn uneven(mean: f64) -> String {
    column((0..3_000).map(|frame| mean * (1.0 + 0.2 * f64::from(frame * frame % 101 - 50) / 50.0)))
}

#[test]
fn stats_of_a_saved_run_match_its_summary_and_its_collection_period() {
    let dir = TestDir::empty();
    let run = dir.json("run walk --console native --out run");
    let stats = dir.json("stats run/frames.csv --out shown");
    let keys = "clock frames fps frame_ms low_1pct_fps over_20ms over_33ms guest_steps crossings_per_frame \
                garbage_kb_per_frame collections_per_min";
    keys.split_whitespace().for_each(|key| assert_eq!(stats[key], run[key], "{key}"));
    let beats_a_minute = 60.0 / number(&stats["stutter"]["period_s"]);
    assert!(
        (beats_a_minute / number(&run["collections_per_min"]) - 1.0).abs() < 0.05,
        "{beats_a_minute}"
    );
    assert!(dir.read("shown/report.html").contains("Regular stutter every"));
    assert_eq!(dir.run("stats run --budget frame_ms.p99=1").code, 1);
}

#[test]
fn stats_selects_one_process_and_one_time_range() {
    let rows =
        "dwm.exe,1,A,16\ndwm.exe,1,A,16\nGame.exe,2,B,500\nGame.exe,2,B,250\nGame.exe,2,C,1\n"
            .repeat(4);
    let dir = TestDir::with(
        "c.csv",
        format!("Application,ProcessID,SwapChainAddress,FrameTime\n{rows}").as_bytes(),
    );
    let asked = dir.run("stats c.csv");
    assert!(
        asked.code == 2 && asked.stderr.contains("Game.exe (2): 12 frames in 2 swap chains"),
        "{}",
        asked.stderr
    );
    assert!(dir.run("stats c.csv --process gmae").stderr.contains("the nearest is `Game.exe`"));
    let stats = dir.json("stats c.csv --process game --skip 0.5 --until 1.5");
    assert_eq!((number(&stats["frames"]), number(&stats["seconds"])), (3.0, 1.0));
    assert!(stats["warnings"][0].as_str().unwrap().contains("this is the largest"));
    assert_eq!(dir.run("stats c.csv --process 1 --skip 9").code, 2);
}

#[test]
fn diff_judges_captures_and_warns_when_a_side_has_only_one() {
    let dir = TestDir::with("short.csv", b"9\n8\n");
    for (index, drift) in [0.0, 0.04, -0.03].into_iter().enumerate() {
        dir.write(&format!("old/{index}.csv"), uneven(10.0 + drift));
        dir.write(&format!("new/{index}.csv"), uneven(9.0 - drift));
        dir.write(&format!("noisy/{index}.csv"), uneven(9.7 + 30.0 * drift));
    }
    let verdict = |sides: &str| dir.json(&format!("diff {sides}"))["verdict"].clone();
    assert_eq!(verdict("old new"), "faster");
    assert_eq!(verdict("new/0.csv new/1.csv new/2.csv --vs old/0.csv"), "slower");
    assert_eq!(verdict("old old"), "same");
    assert_eq!(verdict("old noisy"), "inconclusive");
    assert_eq!(verdict("short.csv old/0.csv"), "inconclusive");
    let alone = dir.run("diff new/0.csv old/0.csv --fail-on-slower");
    assert!(alone.code == 1 && alone.stdout.contains("With a lone capture"), "{}", alone.stdout);
    assert_eq!(dir.run("diff old/0.csv old/0.csv --vs new").code, 2);
}

#[test]
fn a_profile_is_recovered_from_its_frames_and_predicts_a_fix() {
    let truth = r#"(based_on: "software", jitter: (spread: 0.2, spike_chance: 0.03, spike_size: 0.9),
        prices: { "draw.tile_pixel": (us: 0.002), "draw.sprite": (us: 20), "draw.present": (us: 1500) })"#;
    let dir = TestDir::with("truth.ron", truth.as_bytes());
    let run =
        |flags: &str| dir.json(&format!("run walk --console native {flags}"))["frame_ms"].clone();
    let real = run("--profile truth.ron --jitter-seed 5 --out real");
    let fit = dir.json("calibrate real/frames.csv --scene walk --out mine.ron");
    let error = |ours: &serde_json::Value, real: &serde_json::Value| {
        (number(ours) / number(real) - 1.0).abs()
    };

    let ours = run("--profile mine.ron");
    assert_eq!(ours, fit["summary"]["frame_ms"]);
    assert!(
        error(&ours["mean"], &real["mean"]) < 0.03 && error(&ours["p99"], &real["p99"]) < 0.1,
        "{ours} {real}"
    );
    assert!(
        error(
            &run("--profile mine.ron --fix four")["mean"],
            &run("--profile truth.ron --fix four")["mean"]
        ) < 0.05
    );
    let lists = |key: &str, meter: &str| fit[key].as_array().unwrap().contains(&meter.into());
    assert!(lists("fitted", "draw.present") && lists("kept", "loader.chain_link"));
    assert!(dir.run("calibrate real --out mine.ron").stderr.contains("it exists already"));
}

#[test]
fn a_capped_capture_cannot_be_fitted() {
    let dir = TestDir::empty();
    dir.json("run walk --console native --seconds 5 --pace vsync:60 --out capped");
    let outcome = dir.run("calibrate capped/frames.csv");
    assert!(outcome.code == 2 && outcome.stderr.contains("capped at 60 Hz"), "{}", outcome.stderr);
    assert!(!dir.path().join("profile.ron").exists());
}

#[test]
fn stats_finds_the_collection_period_in_a_runs_folder() {
    let dir = TestDir::empty();
    let run = dir.json("run walk --console native --out walk");
    let period = crate::number(&dir.json("stats walk")["stutter"]["period_s"]);
    assert!(
        (period * crate::number(&run["collections_per_min"]) / 60.0 - 1.0).abs() < 0.05,
        "{period}"
    );
}

#[test]
fn a_capture_with_the_mod_off_keeps_its_cost_out_of_drawing() {
    let dir = TestDir::with("true.csv", b"hook,calls_per_frame,us\nWork,1,2000\n");
    dir.write("guess.csv", "hook,calls_per_frame,us\nWork,1,100\n");
    let scene = "--hero none --seconds 5";
    dir.json(&format!("run walk {scene} --profile gpu --mod true.csv --out on"));
    dir.json(&format!("run walk {scene} --profile gpu --out off"));
    let compare =
        |flags: &str| dir.run(&format!("compare walk {scene} --try drop:Work {flags} --json"));
    let saving = |flags: &str| {
        let comparison: serde_json::Value = serde_json::from_str(&compare(flags).stdout).unwrap();
        number(&comparison["variants"][0]["change_percent"]["mean"])
    };
    let calibrate = format!("calibrate on {scene} --profile gpu --mod guess.csv");

    let fit = dir.json(&format!("{calibrate} --mod-off off --out both.ron"));
    assert!((number(&fit["drawing_factor"]) - 1.0).abs() < 0.05);
    let truth = saving("--mod true.csv --profile gpu");
    assert!((saving("--mod guess.csv --profile both.ron") - truth).abs() < 2.0 && truth < -70.0);

    let fit = dir.json(&format!("{calibrate} --out one.ron"));
    assert!(fit["cannot_tell"].as_str().unwrap().contains("--mod-off"));
    assert!(
        compare("--mod guess.csv --profile one.ron")
            .stderr
            .contains("may really be the mod's own time")
    );
}

/// A log of PresentMon with uneven frames of about `mean` ms.
fn present_mon(process: &str, sync_interval: u8, mean: f64) -> String {
    let rows = uneven(mean)
        .lines()
        .map(|it| format!("{process},{sync_interval},{it}\n"))
        .collect::<String>();
    format!("Application,SyncInterval,MsBetweenPresents\n{rows}")
}

#[test]
fn a_tools_folder_stands_for_the_captures_in_it() {
    let (dir, summary) = (TestDir::empty(), "Duration,Total Frames,Average FPS\n30,3000,100\n");
    for (index, drift) in [0.0, 0.04, -0.03].into_iter().enumerate() {
        dir.write(&format!("old/pmcap-{index}.csv"), present_mon("game.exe", 0, 10.0 + drift));
        dir.write(&format!("old/pmcap-{index}-stats.csv"), summary);
        let times = uneven(9.0 + drift).trim().replace('\n', ",");
        let json =
            format!(r#"{{"Runs": [{{"CaptureData": {{"MsBetweenPresents": [{times}]}}}}]}}"#);
        dir.write(&format!("new/{index}.json"), json);
    }
    dir.write("new/settings.json", "{}");
    let counts = |line: &str| {
        let diff = dir.json(line);
        assert_eq!(diff["verdict"], "faster", "{line}");
        [0, 1].map(|side| diff["captures"][side].as_array().unwrap().len())
    };
    assert_eq!(counts("diff old new"), [3, 3]);
    assert_eq!(counts("diff old/pmcap-0.csv old/pmcap-0-stats.csv --vs new/0.json"), [1, 1]);
    assert_eq!(dir.json("diff new/1.json new/2.json")["a"]["source"], "CapFrameX");
    assert!(dir.run("stats old").stderr.contains("holds 3 captures; name one"));
    let refusal = dir.run("stats old/pmcap-1-stats.csv").stderr;
    assert!(
        refusal.contains("PresentMon's summary") && refusal.contains("in pmcap-1.csv"),
        "{refusal}"
    );

    dir.write("one/my-stats.csv", present_mon("game.exe", 0, 9.0));
    dir.write("one/my-stats-stats.csv", summary);
    assert_eq!(dir.json("stats one")["file"], "my-stats.csv");
    dir.write("one/dwm.csv", present_mon("dwm.exe", 0, 16.0));
    assert_eq!(dir.json("stats one --process game")["file"], "my-stats.csv");
    assert_eq!(counts("diff old one --process game"), [3, 1]);
}

#[test]
fn a_hitch_is_named_in_the_text_and_on_the_page() {
    let dir = TestDir::with(
        "c.csv",
        format!("{}180\n{}", "9\n11\n".repeat(100), uneven(10.0)).as_bytes(),
    );
    let text = dir.run("stats c.csv --out shown").stdout;
    for shown in [text, dir.read("shown/report.html")] {
        assert!(shown.contains("A lone hitch: frame 200, at 2.00 s, takes 180.0 ms"), "{shown}");
    }
}

#[test]
fn frames_that_may_wait_or_were_generated_cannot_be_fitted() {
    let dir = TestDir::with("vsync.csv", present_mon("game.exe", 1, 22.2).as_bytes());
    let bursts = "a,0.3,8\na,15.7,8.1\n".repeat(200);
    dir.write(
        "generated.csv",
        format!("Application,MsBetweenPresents,MsBetweenDisplayChange\n{bursts}"),
    );
    for (file, cause) in
        [("vsync", "asked for vsync"), ("generated", "captured under frame generation")]
    {
        let outcome = dir.run(&format!("calibrate {file}.csv"));
        assert!(outcome.code == 2 && outcome.stderr.contains(cause), "{}", outcome.stderr);
        assert!(!outcome.stderr.contains(" Hz"), "{}", outcome.stderr);
    }
}

#[test]
fn against_samples_only_the_mean_is_judged() {
    let rows: String =
        (0..60).map(|it| format!("{it},{}\n", 10.0 + f64::from(it % 3) / 100.0)).collect();
    let dir = TestDir::with("samples.csv", format!("time_s,frame_ms\n{rows}").as_bytes());
    dir.write("frames.csv", uneven(9.0));
    let verdicts = &dir.json("diff samples.csv frames.csv")["verdicts"];
    assert!(verdicts["mean"] == "faster" && verdicts["worst"].is_null(), "{verdicts}");
    assert_eq!(dir.run("diff samples.csv frames.csv --judge p99").code, 2);
}
