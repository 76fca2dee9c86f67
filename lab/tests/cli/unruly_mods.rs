//! Whatever a mod does with an original, the program lives and the run is saved.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::test_dir::TestDir;
use crate::{Outcome, json, rows};

const EVERY_OUTPUT: &str = "--console native --out out --force --png a.png --gif a.gif";

#[track_caller]
fn assert_saved(dir: &TestDir, outcome: &Outcome) {
    assert!(matches!(outcome.code, 0 | 3), "{}: {}", outcome.code, outcome.stderr);
    let summary: serde_json::Value = serde_json::from_str(&dir.read("out/summary.json")).unwrap();
    assert_eq!(summary["frames"], rows(&dir.read("out/frames.csv")).len());
    serde_json::from_str::<serde_json::Value>(&dir.read("out/trace.json")).unwrap();
    let picture = std::fs::read(dir.path().join("a.png")).unwrap();
    let picture = png::Decoder::new(std::io::Cursor::new(picture)).read_info().unwrap();
    assert_eq!(picture.info().size(), (720, 400));
}

/// Each hook point's name, and Lua for results of the right types.
fn points() -> Vec<(String, String)> {
    let result = |kind: &serde_json::Value| if kind == "boolean" { "false" } else { "0" };
    let point = |it: &serde_json::Value| {
        let results: Vec<_> = it["results"].as_array().unwrap().iter().map(result).collect();
        (it["name"].as_str().unwrap().to_owned(), results.join(", "))
    };
    json("list hooks")["hooks"].as_array().unwrap().iter().map(point).collect()
}

/// Ways to treat the original. `RESULTS` stands for a skipped call's.
const HABITS: [&str; 5] = [
    "return RESULTS",
    "orig(...) return orig(...)",
    "return select(2, pcall(function(...) return orig(...) end, ...))",
    "if depth < 3 then depth = depth + 1 Unit.damage(World.hero(), 0) depth = depth - 1 end return orig(...)",
    "if math.random(2) == 1 then return RESULTS end return orig(...)",
];

fn handler((name, results): &(String, String), habit: &str, frames: &str) -> String {
    let habit = habit.replace("RESULTS", results);
    format!(
        "Hook.add('{name}', function(orig, ...)
           local frame = Application.frame()
           if not ({frames}) then return orig(...) end
           {habit}
         end)\n"
    )
}

#[test]
fn skipping_repeating_and_nesting_any_original_crashes_nothing() {
    let (points, mut random) = (points(), ChaCha8Rng::seed_from_u64(17));
    assert!(points.len() > 30);
    for case in 0..2 * HABITS.len() {
        let mut code = "local depth = 0\n".to_owned();
        // First each point has two frames to itself.
        for (turn, point) in points.iter().enumerate() {
            let turn = if case < HABITS.len() { turn } else { points.len() - 1 - turn };
            code += &handler(point, HABITS[case % HABITS.len()], &format!("frame // 2 == {turn}"));
        }
        // Then several misbehave together.
        for point in points.sample(&mut random, 8) {
            let frames = format!("frame > {}", 2 * points.len() + random.random_range(0..20));
            code += &handler(point, HABITS.choose(&mut random).unwrap(), &frames);
        }
        let scene = ["crowd", "load", "wade", "walk"][case % 4];
        let dir = TestDir::with("unruly.lua", code.as_bytes());
        let flags =
            format!("--mod unruly.lua --seed {case} --pace 30 --seconds 4 --gif-seconds 0..0.2");
        let outcome = dir.run(&format!("run {scene} {flags} {EVERY_OUTPUT}"));
        assert_saved(&dir, &outcome);
        assert!(rows(&dir.read("out/frames.csv")).len() > 2 * points.len(), "{}", outcome.stderr);
    }
}

#[test]
fn a_run_that_is_never_drawn_has_a_blank_picture() {
    for point in ["Boot.render", "Boot.mainLoop"] {
        let dir = TestDir::with("m.lua", format!("Hook.add('{point}', function() end)").as_bytes());
        let outcome = dir.run(&format!("run --seconds 0.2 --pace 60 --mod m.lua {EVERY_OUTPUT}"));
        assert_saved(&dir, &outcome);
        assert_eq!((outcome.code, dir.run("replay out").code), (0, 0));
    }
}

#[test]
fn endless_recursion_is_blamed_on_its_mod_however_many_pass_it_on() {
    let dir = TestDir::with(
        "recurses.lua",
        b"Hook.add('Entity.takeHit', function(orig, unit, ...)
            Unit.damage(unit, 0) Unit.damage(unit, 0) return orig(unit, ...)
          end)
          function update() if Application.frame() == 3 then Unit.damage(World.hero(), 0) end end",
    );
    for (mods, handlers) in [(0, 0), (30, 1), (3, 30), (100, 1)] {
        let pass_on = "Hook.add('Entity.takeHit', function(orig, ...) return orig(...) end)\n";
        (0..mods).for_each(|it| dir.write(&format!("m{it}.lua"), pass_on.repeat(handlers)));
        let others: String = (0..mods).map(|it| format!(" --mod m{it}.lua")).collect();
        let outcome =
            dir.run(&format!("run --seconds 1 --mod recurses.lua{others} {EVERY_OUTPUT}"));
        assert_saved(&dir, &outcome);
        assert_eq!((outcome.code, rows(&dir.read("out/frames.csv")).len()), (3, 4));
        assert!(outcome.stderr.contains("error: mod `recurses` failed"), "{}", outcome.stderr);
    }
}
