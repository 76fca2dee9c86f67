//! `lab/tests/formats` holds files as each version of their format was written. None of them may be
//! changed or removed: every later framelab must open them.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::number;
use crate::test_dir::TestDir;

pub(crate) fn dir_with(version: &str) -> TestDir {
    fn copy(dir: &TestDir, root: &Path, folder: &Path) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            match std::fs::read(&path) {
                Ok(bytes) => dir.write(path.strip_prefix(root).unwrap().to_str().unwrap(), bytes),
                Err(_) => copy(dir, root, &path),
            }
        }
    }
    let (dir, root) = (
        TestDir::empty(),
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(version),
    );
    copy(&dir, &root, &root);
    dir
}

#[test]
fn version_1_input_files_still_load() {
    let dir = dir_with("v1");
    assert!(dir.run("flow repel.flow.ron").stdout.contains("local push = falloff(away, 120, 300)"));
    let run = dir.json("run scenario.ron");
    let settings =
        ["biome", "loader", "profile", "pace", "fix"].map(|key| run[key].as_str().unwrap());
    assert_eq!(settings, ["biome.ron", "loader.ron", "profile.ron", "vsync:60", "detour,keyboard"]);
    assert_eq!(number(&run["hooks"]["Mob.onDamage"]["calls_per_frame"]), 50.0);
    assert_eq!(number(&run["hooks"]["Mob.onDie"]["calls_per_frame"]), 3.0);
    assert!(number(&run["meters"]["draw.present"]["modelled_ms_per_frame"]) == 0.4);
    assert!(
        ["script", "plan"]
            .iter()
            .all(|name| number(&run["mods"][name]["crossings_per_frame"]) > 0.0)
    );
    assert_eq!(
        dir.json("run --console native --seconds 0.2 --rom-map rom_map.ron")["rom_map"],
        "rom_map.ron"
    );
}

#[test]
fn version_1_saved_runs_and_sweeps_still_load() {
    let dir = dir_with("v1");
    let saved: serde_json::Value = serde_json::from_str(&dir.read("run/summary.json")).unwrap();
    assert_eq!(dir.json("replay run")["matches"], true);
    assert_eq!(dir.json("stats run")["frames"], saved["frames"]);
    assert_eq!(dir.json("run run/recording.ron")["state_hash"], saved["state_hash"]);
    assert_eq!(dir.run("diff run run").code, 0);
    assert_eq!(dir.json("merge sweep")["variants"][0]["runs"][1]["seed"], 1);
}

#[test]
fn files_saved_by_release_1_still_work_in_every_command() {
    let dir = dir_with("release-1");
    let saved: serde_json::Value = serde_json::from_str(&dir.read("run/summary.json")).unwrap();
    let replay = dir.json("replay run");
    assert_eq!(replay["summary"]["state_hash"], saved["state_hash"]);
    assert_eq!(replay["summary"]["frames"], saved["frames"]);

    let stats = dir.json("stats run");
    assert_eq!(stats["frames"], saved["frames"]);
    for (key, time) in saved["frame_ms"].as_object().unwrap() {
        assert_eq!(stats["frame_ms"][key], *time, "{key}");
    }
    dir.json("run run/scenario.ron --fix four --out fixed");
    let diff = dir.json("diff run fixed");
    assert_eq!(diff["settings"]["fix"][0], "none");
    assert_eq!(diff["figures"]["crossings"][0], saved["crossings_per_frame"]);

    let gate = "sweep walk --seconds 4 --seeds 11..15 --baseline sweep --fail-on-slower";
    assert_eq!(dir.json(gate)["variants"][1]["verdict"], "same");
    assert_eq!(dir.run(&format!("{gate} --keys real --threshold 0")).code, 1);

    let run = dir.json("run --seconds 1 --console native --profile profile.ron");
    assert_eq!(run["meters"]["draw.present"]["modelled_ms_per_frame"], 0.306399);
}

#[test]
fn a_newer_version_is_refused_by_its_number() {
    let scenario = "run scenario.ron";
    for (file, line) in [
        ("scenario.ron", scenario),
        ("biome.ron", scenario),
        ("loader.ron", scenario),
        ("profile.ron", scenario),
        ("table.ron", scenario),
        ("rom_map.ron", "run --rom-map rom_map.ron"),
        ("repel.flow.ron", "flow repel.flow.ron"),
        ("falloff.nodes.ron", "flow repel.flow.ron"),
        ("run/summary.json", "replay run"),
        ("sweep/sweep.json", "merge sweep"),
    ] {
        let dir = dir_with("v1");
        // A newer format may well have a field that this one lacks.
        let newer = dir.read(file).replacen("version: 1,", "version: 7, novelty: 1,", 1);
        dir.write(file, newer.replacen("version\": 1,", "version\": 7,", 1));
        let outcome = dir.run(line);
        assert!(
            outcome.code == 2 && outcome.stderr.contains("version 7 needs a newer framelab"),
            "{file}: {}",
            outcome.stderr
        );
    }
}

#[test]
fn letter_case_line_endings_and_a_byte_order_mark_do_not_change_a_run() {
    let figures = |run: serde_json::Value| {
        ["state_hash", "frame_ms", "hooks", "meters"].map(|key| run[key].clone())
    };
    let expected = figures(dir_with("v1").json("run scenario.ron"));
    let dir = dir_with("v1");
    for file in [
        "scenario.ron",
        "biome.ron",
        "loader.ron",
        "profile.ron",
        "table.ron",
        "hooks.csv",
        "script.lua",
    ] {
        let mut text = dir.read(file);
        if file.ends_with(".ron") {
            let respellings = [
                ("    ", "\t"),
                (".0,", ","),
                (".0)", ")"),
                ("version:", "/* mine */ VERSION:"),
                ("based_on", "Based-On"),
                ("\"torch\"", "\"Torch\""),
                ("\"prison\"", "\"PRISON\""),
                ("\"zombie\"", "\"Zombie\""),
                ("shield-bearer", "Shield_Bearer"),
                ("Combat", "combat"),
                ("draw.present", "Draw.Present"),
                ("\"gpu\"", "\"GPU\""),
                ("Stroll(cells: 6)", "stroll(cells: 6.0,)"),
                ("seconds: 1,", "seconds: 1.0, // short"),
            ];
            text = respellings.iter().fold(text, |text, (old, new)| text.replace(old, new));
        }
        dir.write(&format!("mes scènes/{file}"), format!("\u{feff}{}", text.replace('\n', "\r\n")));
        std::fs::remove_file(dir.path().join(file)).unwrap();
    }
    let outcome = crate::Outcome::of(dir.command("run --json").arg("mes scènes/scenario.ron"));
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    assert_eq!(figures(serde_json::from_str(&outcome.stdout).unwrap()), expected);
}

#[test]
fn no_damage_to_a_saved_file_makes_its_reader_panic() {
    let config = ProptestConfig {
        cases: 12,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let damage = prop::collection::vec(
        (any::<prop::sample::Index>(), "0|-1|1e308|18446744073709551615|null|\"\"|"),
        1..12,
    );
    let dir = dir_with("v1");
    for (file, line) in [
        ("run/summary.json", "diff run run"),
        ("run/frames.csv", "stats run"),
        ("sweep/sweep.json", "merge sweep"),
        ("sweep/runs.jsonl", "diff sweep sweep"),
    ] {
        let whole = dir.read(file);
        let outcome = TestRunner::new(config.clone()).run(&damage, |edits| {
            let mut words: Vec<String> =
                whole.split_inclusive([',', ':', '\n']).map(str::to_owned).collect();
            let numbers: Vec<usize> = (0..words.len())
                .filter(|&it| words[it].trim_start().starts_with(char::is_numeric))
                .collect();
            for (place, new) in edits {
                let word = &mut words[*place.get(&numbers)];
                *word = new + &word[word.len() - 1..];
            }
            dir.write(file, words.concat());
            let outcome = dir.run(line);
            prop_assert!(outcome.code <= 3, "{}: {}", file, outcome.stderr);
            Ok(())
        });
        outcome.unwrap();
        dir.write(file, whole);
    }
}
