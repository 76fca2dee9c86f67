//! `framelab level`, and a user's own biome.

use std::time::{Duration, Instant};

use crate::{Outcome, framelab, framelab_with, json};

/// The manual's example biome.
fn example() -> &'static str {
    let manual = include_str!("../../../docs/levels.md");
    manual.split("```").find_map(|block| block.strip_prefix("ron")).unwrap()
}

/// Runs `line` on a biome file that holds `text`.
fn with_biome(text: &str, line: &str) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crypt.ron");
    std::fs::write(&path, text).unwrap();
    let mut args: Vec<_> = line.split_whitespace().collect();
    args.extend(["--biome", path.to_str().unwrap()]);
    framelab_with(&args)
}

fn edited(old: &str, new: &str) -> String {
    assert!(example().contains(old), "the example no longer says {old}");
    example().replacen(old, new, 1)
}

#[test]
fn the_json_describes_the_tiles_and_the_graph() {
    assert_eq!(json("level"), json("level --biome quarters --seed 174"));
    for biome in ["quarters", "greenhouse", "belfry"] {
        let level = json(&format!("level --biome {biome} --seed 7"));
        let length = |key: &str| level[key].as_array().unwrap().len();
        assert_eq!(level["rooms"], length("room_list"));
        assert_eq!(level["rooms"], length("links") + 1);
        assert_eq!(level["attempts"], length("restarts") + 1);
        assert_eq!(level["height"], length("tiles"));
        assert!(level["mobs"].as_u64().unwrap() > 20);
        for end in ["entrance", "exit"] {
            let [x, y] = [0, 1].map(|axis| level[end][axis].as_u64().unwrap() as usize);
            let is_solid = |y: usize| level["tiles"][y].as_str().unwrap().as_bytes()[x] == b'#';
            assert!(!is_solid(y) && is_solid(y + 1), "{biome}'s {end}");
        }
        for link in level["links"].as_array().unwrap().iter().filter(|it| it["door"] == "trigger") {
            let room = link["opened_in"].as_u64().unwrap() as usize;
            assert_eq!(level["room_list"][room]["role"], "switch");
        }
    }
}

#[test]
fn the_map_has_the_shape_of_its_level() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.png");
    for (biome, is_wide) in [("greenhouse", true), ("belfry", false)] {
        let outcome = framelab_with(&["level", "--biome", biome, "--png", path.to_str().unwrap()]);
        assert!(outcome.stdout.starts_with(&format!("{biome}, seed 174: ")), "{}", outcome.stderr);
        let file = std::io::Cursor::new(std::fs::read(&path).unwrap());
        let (width, height) = png::Decoder::new(file).read_info().unwrap().info().size();
        assert_eq!(width > height, is_wide);
    }
}

#[test]
fn the_map_does_not_replace_its_biome() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("crypt.ron");
    std::fs::write(&file, example()).unwrap();
    let path = file.to_str().unwrap();
    let outcome = framelab_with(&["level", "--biome", path, "--png", path]);
    assert_eq!(outcome.code, 2);
    assert!(outcome.stderr.contains("something other than a picture"), "{}", outcome.stderr);
    assert_eq!(std::fs::read_to_string(path).unwrap(), example());
}

#[test]
fn a_sample_of_every_biome_passes() {
    for biome in json("list biomes")["biomes"].as_array().unwrap() {
        let survey =
            json(&format!("level --biome {} --seeds 100..130", biome["name"].as_str().unwrap()));
        assert_eq!(survey["passed"], 30);
        assert!(
            survey["spread"]["mobs"]["min"].as_u64() < survey["spread"]["mobs"]["max"].as_u64()
        );
    }
}

#[test]
fn the_manuals_biome_makes_levels_that_the_game_runs() {
    for line in ["level", "level --seeds 0..100", "run --seconds 1"] {
        let outcome = with_biome(example(), line);
        assert_eq!(outcome.code, 0, "{line}: {}", outcome.stderr);
    }
}

#[test]
fn restarts_are_logged_with_their_reasons() {
    // Only the shortest main path fits.
    let cramped = edited("extent: (200, 60)", "extent: (86, 16)");
    let reports = (0..8).map(|seed| with_biome(&cramped, &format!("level --seed {seed}")).stdout);
    let reports: String = reports.collect();
    assert!(reports.contains("was given up: no room would fit the "));
    assert!(reports.contains("]: the rooms would spread beyond plan.extent"), "{reports}");
}

#[test]
fn an_impossible_plan_ends_within_a_second_naming_its_node() {
    let no_hatch = edited("##########OOO###########", "########################");
    let start = Instant::now();
    let outcome = with_biome(&no_hatch, "level");
    assert!(start.elapsed() < Duration::from_secs(1));
    assert_eq!(outcome.code, 2);
    assert!(
        outcome
            .stderr
            .contains("crypt.ron: no room would fit the Combat node of plan.main_path[1]")
    );

    let survey = with_biome(&no_hatch, "level --seeds 3..5");
    assert_eq!((survey.code, survey.stderr.as_str()), (1, "error: 2 of 2 seeds failed\n"));
    assert!(survey.stdout.contains("seed 4: no room would fit"));
}

#[test]
fn an_impossible_plan_names_the_branch_that_took_the_doorway() {
    let plan = edited("branches: []", "branches: [(rooms: [Combat], door: Timed(0.01))]");
    let error = with_biome(&plan, "level").stderr;
    for part in [
        "its parent has no free doorway out in a wall, which a door needs",
        "the parent is room \"nave\", which also leads to ",
        "the Combat node of plan.branches[0] (by a door)",
    ] {
        assert!(error.contains(part), "{error}");
    }
}

#[test]
fn an_impossible_plan_reports_its_most_common_cause() {
    // The nave's one hatch leads up, and this loft is entered from above.
    let ceiling = "role: Switch, rows: [\n            \"#####";
    let moved = edited("##III#####", "##########").replace(ceiling, "role: Switch, rows: [\"##III");
    let error = with_biome(&moved, "level").stderr;
    assert!(error.contains("no Switch room has a way in that faces a free doorway"), "{error}");

    for (old, new, cause) in [
        ("calm: (12, 6)", "calm: (200, 60)", "within plan.calm of the entrance"),
        (
            "extent: (200, 60)",
            "extent: (30, 60)",
            "beyond plan.extent; the parent is room \"porch\"",
        ),
    ] {
        let error = with_biome(&edited(old, new), "level").stderr;
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_mistake_in_a_biome_is_named() {
    for (old, new, message) in [
        ("#......S.#", "#..%...S.#", "room \"loft\": '%' at column 3, row 3 is neither"),
        ("role: Switch", "role: Swich", "`Switch`"),
        ("builder: Masonry", "bilder: Masonry", "`builder`"),
    ] {
        let outcome = with_biome(&edited(old, new), "level");
        assert_eq!(outcome.code, 2);
        assert!(outcome.stderr.contains(message), "{}", outcome.stderr);
    }
}

#[test]
fn bad_flags_are_refused() {
    for (flags, message) in [
        ("--biome belfy", "`belfry`"),
        ("--seed -1", "a whole number"),
        ("--seeds 1000", "a range"),
        ("--seeds 0..=2", "expected a range A..B"),
        ("--seeds 5..5", "empty"),
        ("--seeds 0..18446744073709551615", "at most"),
        ("--seeds 0..9 --png map.png", "cannot be used with"),
    ] {
        let outcome = framelab(&format!("level {flags}"));
        assert_eq!((outcome.code, outcome.stdout.as_str()), (2, ""), "{flags}");
        assert!(outcome.stderr.contains(message), "{}", outcome.stderr);
    }
}
