//! A user's mistake must never make a check pass, or destroy a file.

use crate::test_dir::TestDir;

const SWEEP: &str = "sweep walk --seconds 0.5";
const RUN: &str = "run --console native --seconds 0.5";

fn assert_exit(dir: &TestDir, line: &str, code: i32, words: &str) -> String {
    let outcome = dir.run(line);
    assert!(
        outcome.code == code && outcome.stderr.contains(words),
        "{line}: {} {}",
        outcome.code,
        outcome.stderr
    );
    outcome.stdout
}

#[test]
fn diff_of_sweeps_refuses_to_judge_too_few_or_failed_runs() {
    let dir = TestDir::with("odd.lua", b"function update() assert(Application.seed() ~= 1) end");
    assert_exit(&dir, &format!("{SWEEP} --seeds 0..1 --out one"), 0, "");
    assert_exit(&dir, "diff one one --fail-on-slower", 2, "at least two seeds");
    assert_exit(&dir, &format!("{SWEEP} --seeds 0..3 --out a"), 0, "");
    assert_exit(&dir, &format!("{SWEEP} --seeds 0..3 --out b --mod odd.lua"), 3, "seed 1");
    assert_exit(&dir, "diff a b --fail-on-slower", 2, "in B, a run of seed 1 failed");
    assert_exit(&dir, "diff a a --fail-on-slower", 0, "");
    assert_exit(&dir, "merge a --budget frame_ms.p98=1 --out whole", 2, "unknown figure");
    assert!(!dir.path().join("whole").exists());
}

#[test]
fn a_gate_with_nothing_to_judge_does_not_pass() {
    let dir = TestDir::with("a.csv", "16\n17\n".repeat(50).as_bytes());
    assert_exit(&dir, "diff a.csv a.csv --fail-on-slower", 2, "no verdict");
    assert_exit(&dir, &format!("{SWEEP} --seeds 0..2 --out free"), 0, "");
    let gate = "--pace vsync:60 --judge missed --fail-on-slower";
    for line in
        [format!("{SWEEP} --seeds 0..2 --baseline free"), "compare --try pace=free".to_owned()]
    {
        assert_exit(&dir, &format!("{line} {gate}"), 2, "nothing would be judged");
    }
}

#[test]
fn the_answer_is_of_the_current_build_and_recommends_no_pause_that_is_only_put_off() {
    let dir = TestDir::with("m.lua", b"function update() Cost.spend(1000, 200000) end");
    let sweep = format!("{SWEEP} --seeds 0..2 --hero none --mod m.lua");
    let compare = "compare --seconds 2 --hero none --mod m.lua --judge mean --set prices.gc.managed_collection.us=40000";
    let fix = &dir.json(&format!("{compare} --try heaps.young_budget_bytes=1GiB"))["answer"]["fix"];
    assert!(fix.as_str().unwrap().contains("only puts off"), "{fix}");

    dir.json(&format!("{sweep} --out main"));
    dir.write("m.lua", "function update() Cost.spend(5000) end");
    let cost = &dir.json(&format!("{sweep} --baseline main"))["answer"]["cost"];
    assert!(cost.as_str().unwrap().contains("costs 5.0"), "{cost}");
}

#[test]
fn calibrate_refuses_captures_that_are_swapped() {
    let times = |base: u32| (0..300).map(|it| format!("{}\n", base + it % 5)).collect::<String>();
    let dir = TestDir::with("on.csv", times(9).as_bytes());
    dir.write("off.csv", times(7));
    assert_exit(&dir, "calibrate off.csv --mod-off on.csv --uncapped --seconds 1", 2, "swapped");
}

#[test]
fn an_output_replaces_only_a_file_of_its_own_kind() {
    let dir = TestDir::with("README.md", b"# Mine");
    assert_exit(
        &dir,
        &format!("{SWEEP} --seeds 0..1 --markdown README.md"),
        2,
        "something other than",
    );
    assert_eq!(dir.read("README.md"), "# Mine");
    for _ in 0..2 {
        assert_exit(&dir, &format!("{SWEEP} --seeds 0..1 --markdown pr.md"), 0, "");
    }
    assert_exit(&dir, &format!("{RUN} --png a --gif ./a"), 2, "--png names that file too");
    assert_exit(&dir, &format!("{RUN} --png scene.RON"), 2, "other than a picture");
}

#[cfg(unix)]
#[test]
fn output_follows_a_symlink_and_a_full_stdout_is_an_error() {
    let dir = TestDir::with("real.png", b"");
    std::os::unix::fs::symlink("real.png", dir.path().join("link.png")).unwrap();
    assert_exit(&dir, &format!("{RUN} --png link.png"), 0, "");
    assert!(dir.path().join("link.png").is_symlink());
    assert!(std::fs::read(dir.path().join("real.png")).unwrap().starts_with(b"\x89PNG"));
    if let Ok(full) = std::fs::File::options().write(true).open("/dev/full") {
        assert_eq!(crate::Outcome::of(dir.command("--help").stdout(full)).code, 2);
    }
}

#[test]
fn force_removes_the_earlier_result_and_keeps_other_files() {
    let dir = TestDir::with("mine.txt", b"");
    let has = |name: &str| dir.path().join(name).exists();
    assert_exit(&dir, &format!("{SWEEP} --seeds 0..1 --out . --force"), 0, "");
    assert_exit(&dir, &format!("{RUN} --clock wall --out . --force"), 0, "");
    assert!(has("recording.ron") && !has("sweep.json"));
    assert_exit(&dir, &format!("{RUN} --out . --force"), 0, "");
    assert!(has("mine.txt") && !has("recording.ron"));
}

#[test]
fn meaningless_scenarios_are_refused_before_the_first_frame() {
    for (text, cause) in [
        ("(plan: [(do: Stroll(cells: 0))])", "nonzero"),
        ("(plan: [(do: Spawn(kind: \"zombie\", count: 2.5))])", "a whole number from 1"),
        ("(plan: [(at: 40, do: ReloadMod(\"lost\"))])", "lost"),
        ("(budget: \"frames=-1\")", "from 0 up"),
        ("scenario(Seed: 1, novel: 2, VERSION: 2.0)", "format version 2"),
        (&format!("(mod: {}", "[".repeat(500)), "nested more than 64 deep"),
    ] {
        assert_exit(&TestDir::with("s.ron", text.as_bytes()), &format!("{RUN} s.ron"), 2, cause);
    }
}

#[test]
fn a_long_plan_loads_with_loose_spelling_in_every_step() {
    let steps = "(At: 9, DO: stroll(Cells: 3.0)), (do: lua(Code: \"-- At: 3.0\")),".repeat(3000);
    let text = format!(
        "scenario(paint_threads:\u{a0}2.0, what_if: \"drop:HSprite.draw\", plan: [{steps}])"
    );
    let dir = TestDir::with("s.ron", text.as_bytes());
    assert_exit(&dir, &format!("{RUN} s.ron --out saved"), 0, "");
    assert_eq!(dir.read("saved/scenario.ron").matches("-- At: 3.0").count(), 3000);
}

#[test]
fn a_flag_wins_over_a_file_however_it_is_spelt() {
    let dir = TestDir::with("s.ron", b"(seed: 5, budget: \"Frame-MS.p99=0\")");
    assert_exit(&dir, &format!("{RUN} s.ron"), 1, "over its budget");
    assert_exit(&dir, &format!("{RUN} s.ron --budget frame_ms.p99=999"), 0, "");
    dir.write("t.ron", "(seed: 5)");
    assert!(
        assert_exit(&dir, &format!("{RUN} --try t.ron --json"), 0, "").contains("\"seed\": 5,")
    );
    assert!(
        assert_exit(&dir, &format!("{RUN} --try t.ron --seed 6 --json"), 0, "")
            .contains("\"seed\": 6,")
    );
    assert_exit(&dir, "repl --console native --budget nothing=1", 2, "nothing");
}

#[test]
fn level_refuses_a_biome_that_run_would() {
    let biome = include_str!("../formats/v1/biome.ron").replace("\"zombie\"", "\"zombi\"");
    assert_exit(&TestDir::with("b.ron", biome.as_bytes()), "level --biome b.ron", 2, "zombie");
}
