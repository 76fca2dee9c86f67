//! `sweep --vary`, `sweep --find`, `compare --factorial`, and where two runs part.

use serde_json::{Value, json};

use crate::test_dir::TestDir;
use crate::{number, rows};

const SWEEP: &str = "sweep walk --seconds 1 --seeds 0..2";
const PRICE: &str = "prices.host.frame.us";

fn verdicts(report: &Value) -> Vec<&str> {
    report["variants"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["verdict"].as_str().unwrap())
        .collect()
}

#[test]
fn a_grid_has_a_row_for_each_run_which_its_command_repeats() {
    let dir = TestDir::empty();
    let grid =
        format!("{SWEEP} --vary heaps.young_budget_bytes=1MiB..4MiB:x2 --vary fix=none,four");
    let report = dir.json(&format!("{grid} --out whole"));
    let rows = rows(&dir.read("whole/runs.csv"));
    let cells = |row: usize| {
        ["variant", "seed", "heaps.young_budget_bytes", "fix"].map(|it| &rows[row][it])
    };
    assert!(rows.len() == 12 && cells(7) == ["baseline", "1", "2097152", "four"], "{:?}", cells(7));
    let build = &report["variants"][3];
    assert_eq!(build["set"], json!({"heaps.young_budget_bytes": 2_097_152, "fix": "four"}));
    let worst = &build["worst_seeds"][0];
    let alone = dir.json(worst["command"].as_str().unwrap().split_once(' ').unwrap().1);
    assert_eq!(alone, build["runs"][worst["seed"].as_u64().unwrap() as usize]["summary"]);
    assert!(dir.read("whole/report.html").contains(r#""type":"heatMap""#));

    for shard in [1, 2] {
        dir.json(&format!("{grid} --shard {shard}/2 --out {shard}"));
    }
    assert_eq!(dir.json("merge 1 2 --out merged"), report);
    assert_eq!(dir.read("merged/runs.csv"), dir.read("whole/runs.csv"));
    assert!(dir.run(&format!("{grid} --out whole")).stderr.contains("12 of 12 runs are done"));
    let other = dir.run(&format!("{SWEEP} --vary fix=none,four --out whole"));
    assert!(other.code == 2 && other.stderr.contains("it holds another sweep"), "{}", other.stderr);
}

#[test]
fn each_build_is_judged_against_the_baseline_at_its_own_point() {
    let dir = TestDir::with("slow.lua", b"function update() Cost.spend(2000) end");
    let grid = format!("{SWEEP} --pace 60 --judge mean --vary {PRICE}=100,5000");
    assert_eq!(verdicts(&dir.json(&format!("{grid} --out main"))), ["same", "slower"]);
    assert_eq!(verdicts(&dir.json(&format!("{grid} --try seconds=1"))), ["same"; 4]);
    assert_eq!(
        verdicts(&dir.json(&format!("{grid} --baseline main --fail-on-slower"))),
        ["same"; 4]
    );
    let gate = dir.run(&format!("{grid} --baseline main --mod slow.lua --fail-on-slower"));
    assert_eq!((gate.code, gate.stderr.matches("is slower").count()), (1, 2), "{}", gate.stderr);

    // With nothing else to compare, a budget holds at every point, the first too.
    let over = dir.run(&format!("{grid} --budget frames=1"));
    assert_eq!(over.stderr.matches("over its budget").count(), 2, "{}", over.stderr);
}

#[test]
fn the_threshold_that_is_found_holds_and_a_little_less_does_not() {
    let dir = TestDir::empty();
    let scene = format!("{SWEEP} --profile gpu --pace vsync:60");
    let search = format!("{scene} --find {PRICE}=0..30000");
    let report = dir.json(&format!("{search} --until work_ms.mean>12 --out found"));
    let found = number(&report["found"]);
    let around = dir.json(&format!("{scene} --vary {PRICE}={},{found}", 0.98 * found));
    let [below, at] = [0, 1].map(|it| number(&around["variants"][it]["means"]["mean_ms"]));
    assert!(below <= 12.0 && at > 12.0, "{below} and {at} at {found}");
    let likely = ["low", "high"].map(|end| number(&report["likely_range"][end]));
    assert!(likely[0] <= found && found <= likely[1], "{likely:?}");
    assert_eq!(dir.json("merge found")["found"], report["found"]);
    assert_eq!(dir.json(&format!("{search} --until missed_refreshes>1e9"))["found"], Value::Null);
}

#[test]
fn a_factorial_finds_the_changes_that_matter() {
    let factors = format!("{PRICE}=0,prices.draw.present.us=0,prices.draw.guest_picture.us=149");
    let line = format!("compare walk --console native --seconds 2 --pace 60 --factorial {factors}");
    let comparison = TestDir::empty().json(&line);
    assert_eq!(comparison["variants"].as_array().unwrap().len(), 7);
    let factorial = &comparison["factorial"];
    // The profile's prices for these are 300 us and 150 us a frame.
    let effects = [0, 1, 2].map(|it| number(&factorial["effects"][it]["change"]["mean"]["mean"]));
    assert_eq!(effects.map(|it| (it * 100.0).round()), [-30.0, -15.0, 0.0]);
    assert_eq!(
        factorial["smallest_set"],
        json!([format!("{PRICE}=0"), "prices.draw.present.us=0"])
    );
    assert_eq!(factorial["interactions"], json!([]));
}

#[test]
fn diff_names_the_first_step_that_differs_even_if_it_cannot_play_the_runs() {
    let hurt =
        b"function update() if Application.frame() == 30 then Unit.damage(World.hero(), 7) end end";
    let (dir, run) =
        (TestDir::with("hurt.lua", hurt), "run walk --console native --hero none --pace 30");
    dir.json(&format!("{run} --seconds 2 --out a"));
    dir.json(&format!("{run} --seconds 2 --mod hurt.lua --out b"));
    dir.json(&format!("{run} --seconds 1 --out short"));
    assert_eq!(dir.json("diff a short")["first_difference"], Value::Null);

    let diff = dir.json("diff a b");
    let Value::Object(found) = &diff["difference"] else { panic!("{}", diff["equal_steps"]) };
    assert_eq!((&found["frames"][0], &found["subjects"]), (&json!(31), &json!(["hero"])));
    assert_eq!(number(&diff["first_difference"]), number(&diff["equal_steps"]) + 1.0);
    assert!(found["description"].as_str().unwrap().contains("the hero's"), "{found:?}");

    // Release 1 saved no steps.
    std::fs::remove_file(dir.path().join("a/steps.csv")).unwrap();
    assert_eq!(dir.json("diff a b")["difference"], diff["difference"]);

    // As if another executable had made B: its scenario no longer plays to its steps.
    dir.write("b/scenario.ron", dir.read("a/scenario.ron"));
    let blind = &dir.json("diff a b")["difference"];
    assert_eq!((&blind["step"], &blind["subjects"]), (&found["step"], &found["subjects"]));
    assert!(blind["description"].as_str().unwrap().contains("cannot play both"), "{blind}");
}

#[test]
fn a_study_that_cannot_work_is_refused_before_any_run() {
    let dir = TestDir::empty();
    for (line, cause) in [
        ("sweep --seeds 0..1000 --vary jitter.spread=0..1:+0.001", "1001000 runs"),
        ("sweep --vary jitter.spread=0..1:+0.01 --vary jitter.spike_size=0..99:+1", "10100 points"),
        ("sweep --vary jitter.spread=0,1 --vary jitter.spread=2", "varied twice"),
        ("sweep --vary jitter.spread=0,1 --set jitter.spread=2", "the sweep varies that"),
        ("sweep --vary hero=kirby,kirbi", "the nearest is `kirby`"),
        ("sweep --vary script_threads=1,99", "script_threads"),
        ("sweep walk --vary spawn.count=1,2", "no `Spawn` step"),
        ("sweep crowd --find spawn.count=1..20000 --until frames>1", "0 to 10000"),
        ("sweep crowd --find spawn.count=1..9 --until frame>1", "the nearest is `frames`"),
        ("sweep crowd --find spawn.count=1..9 --until frames", "in quotes for the shell"),
        (
            "sweep crowd --find spawn.count=1..9 --until missed_per_min>1",
            "only under `--pace vsync",
        ),
        ("compare --factorial detour", "from 2 to 8"),
        ("compare --factorial four,detour", "`detour` is there twice"),
    ] {
        let outcome = dir.run(&format!("{line} --out out"));
        assert!(outcome.code == 2 && outcome.stderr.contains(cause), "{line}: {}", outcome.stderr);
        assert!(!dir.path().join("out").exists(), "{line}");
    }
}
