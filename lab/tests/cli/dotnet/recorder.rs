use serde_json::Value;

use super::{copy_fixture, dotnet};
use crate::test_dir::TestDir;
use crate::{number, rows};

const SCENE: &str = "crowd --hero none --pace 50";

/// Builds the mod into `folder`, after an `edit` of its source.
fn build(dir: &TestDir, folder: &str, edit: (&str, &str)) {
    dir.write("Recorded.cs", dir.read("Recorded.cs").replace(edit.0, edit.1));
    dotnet(dir, &format!("build -c Release -warnaserror -o {folder}"));
}

/// Has the mod in `plain`, its scan in `scanned`, and the mod with its recorder in `recording`.
fn recording_mod() -> TestDir {
    let dir = TestDir::empty();
    assert_eq!(dir.run("new . --lang csharp").code, 0);
    std::fs::remove_file(dir.path().join("MyMod.cs")).unwrap();
    copy_fixture(&dir, "Recorded.cs");
    build(&dir, "plain", ("", ""));
    let told = dir.run("scan plain/MyMod.dll --out scanned").stdout;
    let line = told.lines().find(|it| it.contains("FramelabRecorder.Frame")).unwrap();
    // A shorter time shows the same.
    let recorder = dir.read("scanned/FramelabRecorder.cs");
    let recorder = recorder
        .replace("StageSeconds = 30", "StageSeconds = 5")
        .replace("WaitSeconds = 1", "WaitSeconds = 5");
    dir.write("FramelabRecorder.cs", recorder);
    build(&dir, "recording", ("// The recorder's line goes here.", line));
    dir
}

fn play(dir: &TestDir, build: &str, seconds: u32) -> (Value, String) {
    let outcome = dir.run(&format!(
        "run {SCENE} --seconds {seconds} --runtime dotnet --mod {build}/MyMod.dll --json"
    ));
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    (serde_json::from_str(&outcome.stdout).unwrap(), outcome.stderr)
}

fn cost<'a>(run: &'a Value, hook: &str) -> &'a Value {
    let mut all = ["advice", "other_costs"].into_iter().flat_map(|it| run[it].as_array().unwrap());
    all.find(|it| it["hook"].as_str().unwrap().starts_with(hook)).unwrap()
}

#[test]
fn the_recorded_table_has_the_ledgers_calls_and_bytes_and_gives_the_same_fix() {
    let dir = recording_mod();
    let (recorded, said) = play(&dir, "recording", 16);
    let [start, before, until, whole] =
        [5, 10, 15, 16].map(|seconds| play(&dir, "plain", seconds).0);
    assert!(said.contains("done"), "{said}");
    assert_eq!(recorded["state_hash"], whole["state_hash"]);
    assert_eq!(dir.json("scan recording/MyMod.dll"), dir.json("scan plain/MyMod.dll"));

    let declared = dir.json(&format!("run {SCENE} --seconds 10 --mod scanned/hooks-1.csv"));
    let hooks = [
        "Mob.canUpdate",
        "Level.update",
        "HSprite.draw",
        "Hero.updateBodyHeight",
        "Mob.postUpdate",
        "@",
    ];
    for (key, tolerance) in [("crossings_per_frame", 0.01), ("own_garbage_kb_per_frame", 0.1)] {
        for hook in hooks {
            // The calls were counted from 10 s to 15 s.
            let [early, late, table] =
                [&before, &until, &declared].map(|run| number(&cost(run, hook)[key]));
            let ledger = (15.0 * late - 10.0 * early) / 5.0;
            assert!(
                (table - ledger).abs() <= tolerance * ledger,
                "{hook}: {key} {table} against {ledger}"
            );
        }
    }
    assert_eq!(declared["warnings"], serde_json::json!([]));
    let best = |more: &str| {
        let mut comparison =
            dir.json(&format!("compare {SCENE} --seconds 6 --repeats 2 --judge mean {more}"));
        comparison["variants"][0]["name"].take()
    };
    assert_eq!(best("--mod scanned/hooks-1.csv"), "drop:Mob.canUpdate");
    assert_eq!(whole["advice"][0]["try"], "drop:Mob.canUpdate");

    let stats = dir.json("stats scanned/frames-1.csv");
    let frames = rows(&dir.read("scanned/frames-1.csv"));
    assert_eq!(
        (&stats["source"], number(&stats["frames"])),
        (&"framelab's recorder".into(), frames.len() as f64)
    );
    let [early, late, captured] =
        [&start, &before, &stats].map(|it| number(&it["garbage_kb_per_frame"]));
    assert!(
        (captured / (2.0 * late - early) - 1.0).abs() < 0.1,
        "{captured} against {early} and {late}"
    );
    assert!(number(&stats["collections"]) >= 3.0);
    assert!(
        stats["slowest_frames"].as_array().unwrap().iter().any(|it| it["pause_ms"].is_number())
    );

    // A second recording keeps the first.
    play(&dir, "recording", 11);
    dir.json("diff scanned/frames-1.csv scanned/frames-2.csv");
    dir.json("calibrate scanned/frames-1.csv --uncapped --scene crowd --seconds 5 --hero none --profile gpu --mod scanned/hooks-1.csv");
}

#[test]
fn neither_a_fault_nor_a_changed_mod_lets_the_recorder_change_the_game() {
    let dir = recording_mod();
    // The table cannot be written, which comes to light while the mod's handlers are swapped.
    std::fs::create_dir(dir.path().join("scanned/hooks-1.csv")).unwrap();
    let (run, said) = play(&dir, "recording", 17);
    assert!(said.contains("it has stopped, because of"), "{said}");
    let plain = play(&dir, "plain", 17).0;
    assert_eq!(run["state_hash"], plain["state_hash"]);
    let handled = |run: &Value| number(&run["hooks"]["Mob.canUpdate"]["handled_frame_share"]);
    assert_eq!(handled(&run), handled(&plain));

    // The code is as long as before.
    build(&dir, "changed", ("+= CanUpdate;", "+= Cheaper;"));
    let (run, said) = play(&dir, "changed", 12);
    assert!(said.contains("frames-2.csv") && said.contains("scan it again"), "{said}");
    assert!(number(&cost(&run, "Mob.canUpdate")["own_garbage_kb_per_frame"]) < 0.01);
}
