use super::{REAL, apart};
use crate::test_dir::TestDir;
use crate::{number, rows};

#[test]
fn a_walk_has_the_models_game_bytes_and_collections() {
    let dir = TestDir::empty();
    let walk = "run walk --pace 108 --seconds 30 --set heaps.young_budget_bytes=16MiB";
    let (model, real) =
        (dir.json(&format!("{walk} --console native")), dir.json(&format!("{walk} {REAL}")));
    assert_eq!([&model["runtime"], &model["pauses"]], ["model", "modelled"]);
    assert_eq!([&real["runtime"], &real["pauses"]], ["dotnet", "measured"]);
    for key in ["state_hash", "crossings_per_frame"] {
        assert_eq!(real[key], model[key], "{key}");
    }
    assert!(number(&real["gen1_share"]) >= 0.9, "{}", real["gen1_share"]);
    assert!(apart(&model, &real, "garbage_kb_per_frame") < 0.1);
    assert!(apart(&model, &real, "collections") < 0.2);
    let [all, padding] = ["toll_bytes", "padding_bytes"].map(|it| number(&real["dotnet"][it]));
    assert!(
        (870.0..970.0).contains(&all) && (1.0..0.7 * all).contains(&padding),
        "{all}, {padding}"
    );
}

#[test]
fn every_loader_makes_the_models_garbage_and_only_finalizers_bring_gen1() {
    let dir = TestDir::empty();
    for loader in ["dccm", "suppressed-finalizer", "no-finalizer", "cached-chain", "cached"] {
        let walk = format!(
            "run walk --pace 108 --seconds 15 --loader {loader} --set heaps.young_budget_bytes=2MiB"
        );
        let (model, real) =
            (dir.json(&format!("{walk} --console native")), dir.json(&format!("{walk} {REAL}")));
        assert_eq!(real["state_hash"], model["state_hash"], "{loader}");
        assert!(apart(&real, &model, "garbage_kb_per_frame") < 0.2, "{loader}");
        for run in [&model, &real] {
            assert!(number(&run["collections"]) > 10.0, "{loader}");
            assert_eq!(number(&run["gen1_share"]) > 0.5, loader == "dccm", "{loader}");
        }
    }
}

#[test]
fn the_young_budget_decides_how_often_it_collects() {
    let collections = |budget: &str| {
        let line = format!(
            "run walk {REAL} --pace 108 --seconds 15 --set heaps.young_budget_bytes={budget}"
        );
        number(&TestDir::empty().json(&line)["collections"])
    };
    let times = collections("8MiB") / collections("32MiB");
    assert!((3.0..5.0).contains(&times), "{times}");
}

#[test]
fn declared_hooks_and_lua_handlers_really_cross() {
    let dir = TestDir::with("table.csv", b"hook,calls_per_frame,bytes\nMob.think,200,100\n");
    dir.write(
        "mine.lua",
        "Hook.add('Entity.canUpdate', function(orig, self) return orig(self) end)",
    );
    for file in ["table.csv", "mine.lua"] {
        let line = format!("run walk --hero none --pace 60 --seconds 2 --mod {file}");
        let (model, real) = (dir.json(&line), dir.json(&format!("{line} {REAL}")));
        assert!(number(&real["meters"]["dotnet.toll"]["count_per_frame"]) > 200.0, "{file}");
        assert!(apart(&real, &model, "garbage_kb_per_frame") < 0.1, "{file}");
    }
}

#[test]
fn a_report_says_what_was_measured_and_the_saved_run_replays() {
    let dir = TestDir::empty();
    let text = dir.run(&format!("run crowd {REAL} --seconds 5 --out out")).stdout;
    for report in [text, dir.read("out/report.html")] {
        assert!(
            ["Measured in real .NET", "padding", "partly measured"]
                .iter()
                .all(|it| report.contains(it))
        );
    }
    let frames = rows(&dir.read("out/frames.csv"));
    assert!(frames.iter().any(|it| it["measured_pause_ms"].parse::<f64>().unwrap() > 0.0));
    assert_eq!(dir.json("replay out")["matches"], true);
}

#[test]
fn each_run_of_a_sweep_has_a_runtime_with_its_own_budget() {
    let dir = TestDir::empty();
    let vary = "--vary heaps.young_budget_bytes=8MiB,32MiB";
    dir.json(&format!(
        "sweep walk {REAL} --pace 108 --seconds 10 --seeds 174..175 {vary} --out out"
    ));
    let runs = rows(&dir.read("out/runs.csv"));
    let [small, large] = [0, 1].map(|it| runs[it]["collections_per_min"].parse::<f64>().unwrap());
    assert!(small > 2.5 * large && large > 0.0, "{small}, {large}");
}

#[test]
fn a_heap_too_large_to_be_real_is_refused() {
    let refused = TestDir::empty().run(&format!("run {REAL} --set heaps.young_budget_bytes=8GiB"));
    assert!(refused.code == 2 && refused.stderr.contains("at most 1 GiB"), "{}", refused.stderr);
}
