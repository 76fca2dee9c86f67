use framelab_guest::ROM;
use framelab_test_core::{FAULTY_FRAME, Quirk, core_path};
use serde_json::Value;

use crate::test_dir::TestDir;
use crate::{framelab, json, number, rows};

const MAP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../kirby/guest/pip.map.ron");

fn test_core() -> String {
    format!("libretro:{}", core_path().display())
}

fn emulators() -> Vec<String> {
    cfg!(feature = "desmume")
        .then(|| "desmume".to_owned())
        .into_iter()
        .chain([test_core()])
        .collect()
}

fn without(keys: &[&str], mut summary: Value) -> Value {
    keys.iter().for_each(|key| _ = summary.as_object_mut().unwrap().remove(*key).unwrap());
    summary
}

#[test]
fn every_console_gives_the_same_summary() {
    for scene in ["walk", "crowd", "arrival"] {
        let run = |console: &str| json(&format!("run {scene} --seconds 7 --console {console}"));
        let expected = without(&["console"], run("native"));
        for console in emulators() {
            assert_eq!(without(&["console"], run(&console)), expected, "{scene} on {console}");
        }
    }
    let default = if cfg!(feature = "desmume") { "desmume" } else { "native" };
    assert_eq!(json("run --seconds 0.1")["console"], default);
}

#[test]
fn a_difference_is_found_with_two_emulators_running_at_once() {
    for console in emulators() {
        let line = "compare --seconds 1 --repeats 2 --try drop:Level.update";
        let comparison = json(&format!("{line} --console {console}"));
        assert_eq!(comparison["variants"][0]["difference"]["kind"], "state");
    }
}

#[test]
fn an_emulator_prints_nothing_and_leaves_no_file() {
    let dir = TestDir::with("my.nds", &Quirk::Prints.rom());
    for console in emulators() {
        for rom in ["", "--rom my.nds"] {
            let outcome = dir.run(&format!("run --seconds 1 --json --console {console} {rom}"));
            assert_eq!((outcome.code, outcome.stderr.as_str(), dir.files()), (0, "", 1));
            serde_json::from_str::<Value>(&outcome.stdout).unwrap();
        }
    }
}

#[test]
fn a_damaged_rom_is_exit_2_with_its_file_and_cause() {
    let noise = (0..ROM.len() as u32).map(|it| (it.wrapping_mul(2_654_435_761) >> 13) as u8);
    for (bytes, cause) in [
        (Vec::new(), "it is empty"),
        (ROM[..100].to_vec(), "the header alone takes 512"),
        (ROM[..40_000].to_vec(), "it is cut short"),
        (vec![0; ROM.len()], "its header is all zeros"),
        (noise.collect(), "are outside RAM"),
        (b"PK\x03\x04 and so on".to_vec(), "unpack the .nds"),
    ] {
        let outcome = TestDir::with("my.nds", &bytes).run("run --rom my.nds");
        assert_eq!(outcome.code, 2);
        assert!(outcome.stderr.starts_with("error: my.nds: not a DS ROM: "), "{}", outcome.stderr);
        assert!(outcome.stderr.contains(cause), "{}", outcome.stderr);
    }
    let outcome = TestDir::with("my.nds", ROM).run("run --rom my.nds --console native");
    assert_eq!((outcome.code, outcome.stderr.contains("has no emulator")), (2, true));
}

#[test]
fn a_file_that_is_not_a_libretro_core_is_exit_2() {
    let core = std::fs::read(core_path()).unwrap();
    for bytes in [b"", &b"some text"[..], ROM, &core[..core.len() / 3]] {
        let outcome = TestDir::with("my.so", bytes).run("run --console libretro:my.so");
        assert_eq!(outcome.code, 2, "{}", outcome.stderr);
        assert!(outcome.stderr.starts_with("error: my.so: "), "{}", outcome.stderr);
    }
    assert_eq!(framelab("run --console libretro:").code, 2);
}

#[test]
fn a_core_without_ram_is_refused_by_name() {
    let dir = TestDir::with("my.nds", &Quirk::NoRam.rom());
    let outcome = dir.run(&format!("run --rom my.nds --console {}", test_core()));
    assert_eq!(outcome.code, 2);
    assert!(outcome.stderr.contains(framelab_test_core::TITLE), "{}", outcome.stderr);
}

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
#[test]
fn a_core_cannot_open_a_network_socket() {
    let dir = TestDir::with("my.nds", &Quirk::TriesNetwork.rom());
    dir.json(&format!("run --seconds 0.2 --rom my.nds --console {}", test_core()));
}

#[test]
fn a_console_that_fails_is_exit_3_with_the_frames_so_far_saved() {
    for (quirk, cause) in [
        (Quirk::Aborts, "it crashed"),
        (Quirk::Hangs, "it hung for 5 s"),
        (Quirk::Stalls, "the game did not answer"),
    ] {
        let dir = TestDir::with("my.nds", &quirk.rom());
        let flags = format!("--pace 60 --rom my.nds --out run --console {}", test_core());
        let outcome = dir.run(&format!("run {flags}"));
        assert_eq!((outcome.code, dir.files()), (3, 2), "{}", outcome.stderr);
        assert!(outcome.stderr.contains(cause), "{}", outcome.stderr);
        let frames = std::fs::read_to_string(dir.path().join("run/frames.csv")).unwrap();
        assert_eq!(rows(&frames).len() as u32, FAULTY_FRAME - 1);
    }
}

#[cfg(feature = "desmume")]
#[test]
fn a_rom_that_never_answers_is_exit_3() {
    const BRANCH_TO_ITSELF: u32 = 0xEAFF_FFFE;
    let mut rom = ROM.to_vec();
    rom[0x200..][..4].copy_from_slice(&BRANCH_TO_ITSELF.to_le_bytes());
    let outcome = TestDir::with("my.nds", &rom).run("run --rom my.nds");
    assert_eq!(outcome.code, 3);
    assert!(
        outcome.stderr.contains("booting my.nds: the game did not answer"),
        "{}",
        outcome.stderr
    );
}

#[test]
fn a_mapped_rom_plays_alike_on_every_emulator_and_replays_from_another_folder() {
    let dir = TestDir::with("my.nds", ROM);
    std::fs::copy(MAP, dir.path().join("my.ron")).unwrap();
    let play = |(index, console): (usize, String)| {
        let saving = format!("--out {index} --png {index}.png --json --console {console}");
        let outcome = dir.run(&format!("run --seconds 3 --rom my.nds --rom-map my.ron {saving}"));
        assert_eq!(framelab(&format!("replay {}/{index}", dir.path().display())).code, 0);
        let summary = without(&["console"], serde_json::from_str(&outcome.stdout).unwrap());
        (summary, std::fs::read(dir.path().join(format!("{index}.png"))).unwrap())
    };
    let runs: Vec<_> = emulators().into_iter().enumerate().map(play).collect();
    assert!(runs.iter().all(|run| *run == runs[0]));
    let summary = &runs[0].0;
    assert_eq!((&summary["rom"], &summary["rom_map"]), (&"my.nds".into(), &"my.ron".into()));
    assert!(number(&summary["guest_steps"]) > 170.0);
}

#[cfg(not(feature = "desmume"))]
#[test]
fn without_the_emulator_its_flag_is_refused_and_its_saved_runs_still_play() {
    assert!(framelab("run --console desmume").stderr.contains("built without the emulator"));
    let outcome = TestDir::with("my.ron", b"(console: desmume, seconds: 1)").run("run my.ron");
    assert_eq!((outcome.code, outcome.stdout.contains("console native")), (0, true));
    assert!(outcome.stderr.starts_with("warning: this build has no emulator"));
}

#[test]
fn a_map_that_finds_no_hero_gets_a_warning_and_a_rom_that_has_moved_can_be_named() {
    let dir = TestDir::with("my.nds", ROM);
    let map = std::fs::read_to_string(MAP).unwrap();
    dir.write("my.ron", map.replace("0x022002A", "0x023002A").replace("(128, 176)", "(40, 60)"));
    let flags = format!("--rom my.nds --rom-map my.ron --out run --console {}", test_core());
    let warnings = dir.run(&format!("run --seconds 2 {flags}")).stderr;
    assert!(warnings.contains("did not move") && warnings.contains("was empty"), "{warnings}");

    std::fs::rename(dir.path().join("my.nds"), dir.path().join("moved.nds")).unwrap();
    let lines =
        ["replay run", "replay run --rom moved.nds", "run run/scenario.ron --rom moved.nds"];
    assert_eq!(lines.map(|line| dir.run(line).code), [2, 0, 0]);
}
