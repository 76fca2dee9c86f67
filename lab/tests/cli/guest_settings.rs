use framelab_test_core::{Quirk, Variant, core_path};
use serde_json::Value;

use crate::test_dir::TestDir;
use crate::{framelab, number};

const OWN: &str = "--set guest.thread=own";
const FAST: &str = "--set guest.recompiler=on --set guest.clock=2";

/// The summary of a run that may warn.
fn json_in(dir: &TestDir, line: &str) -> Value {
    let outcome = dir.run(&format!("{line} --json"));
    assert_eq!(outcome.code, 0, "{line}: {}", outcome.stderr);
    serde_json::from_str(&outcome.stdout).unwrap()
}

fn json(line: &str) -> Value {
    json_in(&TestDir::empty(), line)
}

fn warnings(summary: &Value) -> Vec<&str> {
    summary["warnings"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect()
}

#[test]
#[cfg(all(feature = "desmume", unix, target_arch = "x86_64"))]
fn the_model_keeps_the_price_of_a_step_and_says_so() {
    let [plain, mut fast] = ["", FAST].map(|it| json(&format!("run crowd --seconds 5 {it}")));
    assert_eq!(warnings(&fast).len(), 2);
    assert!(warnings(&fast).iter().all(|it| it.contains("keeps a step's published price")));
    for key in ["warnings", "set"] {
        fast[key] = plain[key].clone();
    }
    assert_eq!(fast, plain);
    assert_eq!(warnings(&json(&format!("run --seconds 0.1 --clock wall {FAST}"))), [""; 0]);
}

#[test]
fn a_setting_that_can_do_nothing_gets_a_warning_with_the_reason() {
    let dir = TestDir::with("jit.so", &Variant::Recompiler.library());
    let plain_core = format!("--console libretro:{}", core_path().display());
    for (flags, paths, reason) in [
        ("--console native", &["recompiler", "clock"][..], "`native` emulates no processor"),
        (&plain_core, &["recompiler", "clock"], "offers no option"),
        ("--console libretro:jit.so", &["clock"], "`libretro:jit.so` offers no option"),
        ("--hero beheaded", &["recompiler", "clock", "thread"], "`hero beheaded` has no guest"),
        ("--hero none", &["recompiler", "clock", "thread"], "`hero none` has no guest"),
    ] {
        let summary =
            json_in(&dir, &format!("run --seconds 0.1 --clock wall {FAST} {OWN} {flags}"));
        let warnings = warnings(&summary);
        assert_eq!(warnings.len(), paths.len(), "{warnings:?}");
        for (warning, path) in warnings.iter().zip(paths) {
            assert!(warning.starts_with(&format!("guest.{path} changes nothing")), "{warning}");
            assert!(warning.contains(reason), "{warning}");
        }
    }
}

#[test]
fn the_clock_is_one_or_two_or_a_switch() {
    for (typed, clock) in [("1", 1), ("2", 2), ("off", 1), ("on", 2)] {
        let line = format!("run --seconds 0.1 --console native --set guest.clock={typed}");
        assert_eq!(json(&line)["set"]["guest.clock"], clock);
    }
    let outcome = framelab("run --set guest.clock=3");
    assert!(outcome.code == 2 && outcome.stderr.contains("1 to 2"), "{}", outcome.stderr);
}

#[test]
fn on_its_own_thread_the_consoles_price_leaves_the_frame() {
    let run = |flags| json(&format!("run --seconds 5 --console native --pace 60 {flags}"));
    let (in_frame, beside) = (run(""), run(OWN));
    assert!(in_frame.get("threads").is_none());
    assert_eq!(beside, run(OWN));
    assert_eq!(beside["guest_steps"], in_frame["guest_steps"]);

    let console = &beside["threads"]["console"];
    let moved = number(&console["busy_ms_per_frame"]);
    let saved = number(&in_frame["work_ms"]["mean"]) - number(&beside["work_ms"]["mean"]);
    let priced = number(&in_frame["meters"]["guest.step"]["modelled_ms_per_frame"]);
    assert!(moved >= 0.95 * priced && (saved / moved - 1.0).abs() < 0.05, "{saved}, {console}");
    assert_eq!(console["waits"], 0);
    let later = number(&beside["latency_ms"]["mean"]) - number(&in_frame["latency_ms"]["mean"]);
    assert!((later - (1e3 / 60.0 - saved)).abs() < 0.5, "{later}");
    assert_eq!(beside["threads"]["game"]["busy_ms_per_frame"], beside["work_ms"]["mean"]);
}

#[test]
fn a_frame_with_two_steps_waits_for_the_first() {
    let flags = "--console native --pace 29.913 --set jitter.spread=0 --set jitter.spike_chance=0";
    let summary = json(&format!("run --seconds 5 --enemies off {flags} {OWN}"));
    let console = &summary["threads"]["console"];
    let halved = number(&console["busy_ms_per_frame"]) / 2.0;
    assert!((number(&console["waited_for_ms_per_frame"]) / halved - 1.0).abs() < 0.02, "{console}");
}

#[test]
fn a_real_thread_plays_the_game_that_the_model_does_on_every_console() {
    let hash = |flags: &str| {
        let summary = json(&format!("run crowd --seconds 5 --pace 45 {flags}"));
        assert!(number(&summary["game"]["hits"]) > 0.0);
        summary["state_hash"].clone()
    };
    let modelled = hash(&format!("--console native {OWN}"));
    assert_ne!(modelled, hash("--console native"));
    let core = format!("--console libretro:{}", core_path().display());
    for flags in ["--console native", &core, FAST] {
        assert_eq!(hash(&format!("--clock wall {OWN} {flags}")), modelled, "{flags}");
    }
}

#[test]
fn a_run_on_two_threads_replays_and_its_trace_and_report_have_both() {
    let dir = TestDir::empty();
    for (clock, origin) in [("model", "modelled"), ("wall", "measured")] {
        let flags = format!("--clock {clock} --console native --pace 100 {OWN}");
        let summary = dir.json(&format!("run --seconds 1 {flags} --out run --force"));
        assert_eq!(dir.json("replay run")["matches"], true);

        let trace: Value = serde_json::from_str(&dir.read("run/trace.json")).unwrap();
        let mut events =
            trace["traceEvents"].as_array().unwrap().iter().filter(|it| it["tid"] == 3);
        assert_eq!(events.next().unwrap()["args"]["name"], format!("console, {origin}"));
        let (mut steps, mut last_end) = (0.0, 0.0);
        for step in events {
            assert!(step["name"] == "console step" && number(&step["ts"]) > last_end - 1e-3);
            (steps, last_end) = (steps + 1.0, number(&step["ts"]) + number(&step["dur"]));
        }
        // The last step may still be running.
        assert!([0.0, 1.0].contains(&(number(&summary["guest_steps"]) - steps)), "{steps}");
        assert!(
            dir.read("run/report.html").contains(&format!("Time by thread, a frame ({origin})"))
        );
    }
    dir.json(&format!("run --seconds 1 --console native --pace 60 {OWN} --out run --force"));
    assert!(dir.read("run/report.html").contains("console step, on its own thread"));
}

#[test]
fn a_console_that_crashes_on_its_own_thread_fails_the_run() {
    let dir = TestDir::with("my.nds", &Quirk::Aborts.rom());
    let core = format!("--console libretro:{} --rom my.nds", core_path().display());
    for clock in ["model", "wall"] {
        let outcome = dir.run(&format!("run --seconds 5 --pace 60 --clock {clock} {core} {OWN}"));
        assert!(outcome.code == 3 && outcome.stderr.contains("crashed"), "{}", outcome.stderr);
    }
}
