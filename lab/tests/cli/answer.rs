//! The three sentences that reports open with, and the user's own bill.

use serde_json::Value;

use crate::number;
use crate::test_dir::TestDir;

const BARE: &str = "walk --seconds 4 --hero none --profile gpu --pace vsync:60";
const BUSY: &str = "function update() local n = 0 for i = 1, 100000 do n = n + i end end";
const HITCHING: &str =
    "function update() if Application.frame() % 40 == 20 then Cost.spend(40000) end end";

fn sentence<'a>(result: &'a Value, key: &str) -> &'a str {
    result["answer"][key].as_str().unwrap()
}

#[test]
fn a_hitch_is_named_with_its_rate_and_its_owner() {
    let dir = TestDir::with("hitching.lua", HITCHING.as_bytes());
    let run = dir.json(&format!("run {BARE} --mod hitching.lua"));
    let late = number(&run["vsync"]["late_frames"]);
    let rate = format!("It stutters {:.0} times a minute", 60.0 * late / number(&run["seconds"]));
    assert!(late >= 5.0 && sentence(&run, "stutter").starts_with(&rate), "{}", run["answer"]);
    assert!(sentence(&run, "cost").starts_with("Your mod `hitching` costs"));
    assert!(sentence(&run, "fix").starts_with("Make hitching's frame event cheaper"));
    assert_eq!(number(&run["advice"][0]["stutters"]), late);
}

#[test]
fn a_cheap_mod_has_nothing_worth_fixing() {
    let dir = TestDir::with("cheap.lua", b"function update() end");
    let run = dir.json(&format!("run {BARE} --mod cheap.lua"));
    assert!(sentence(&run, "stutter").starts_with("It does not stutter"));
    assert!(sentence(&run, "fix").starts_with("Nothing is worth fixing"));
    assert_eq!(run["advice"], Value::Array(Vec::new()));
}

#[test]
fn a_users_frame_event_comes_before_the_built_in_mods_hooks() {
    let dir = TestDir::with("busy.lua", BUSY.as_bytes());
    let advice = &dir.json("run walk --seconds 2 --console native --mod busy.lua")["advice"];
    assert_eq!(
        [&advice[0]["hook"], &advice[0]["mod"], &advice[1]["mod"]],
        ["@busy", "busy", "kirby"]
    );
}

#[test]
fn with_no_hero_only_the_loader_is_billed() {
    let run = TestDir::empty().json(&format!("run {BARE}"));
    assert_eq!(Vec::from_iter(run["mods"].as_object().unwrap().keys()), ["(loader)"]);
    assert_eq!([number(&run["crossings_per_frame"]), number(&run["guest_steps"])], [1.0, 0.0]);
    assert!(number(&run["garbage_kb_per_frame"]) < 2.0);
}

#[test]
fn each_what_if_changes_only_its_own_part_of_a_cost() {
    let dir = TestDir::with("table.csv", b"hook,calls_per_frame,us,bytes\nWork,8,50,1000\n");
    dir.write("frame.lua", "function update() Cost.spend(400, 8000) end");
    dir.write(
        "hook.lua",
        "Hook.add('Boot.update', function(orig) Cost.spend(400, 8000) orig() end)",
    );
    for (file, target) in
        [("table.csv", "Work"), ("frame.lua", "@frame"), ("hook.lua", "Boot.update@hook")]
    {
        for (what_if, expected) in [
            (format!("scale:{target}=1"), [0.4, 8.0]),
            (format!("scale:{target}=0.5"), [0.2, 8.0]),
            (format!("no-garbage:{target}"), [0.4, 0.0]),
            (format!("every:{target}=4"), [0.1, 2.0]),
        ] {
            let run = dir.json(&format!("run {BARE} --mod {file} --what-if {what_if}"));
            let own = ["own_modelled_ms_per_frame", "own_garbage_kb_per_frame"]
                .map(|key| number(&run["advice"][0][key]));
            let is_close = |it: usize| (own[it] - expected[it]).abs() <= 0.02 * expected[it];
            assert!(is_close(0) && is_close(1), "{what_if}: {own:?}");
        }
    }
}

#[test]
fn compare_tries_the_what_ifs_that_suit_a_mod_and_ranks_them() {
    let dir = TestDir::with("busy.lua", BUSY.as_bytes());
    let comparison = dir.json(&format!("compare {BARE} --mod busy.lua"));
    let names = comparison["variants"].as_array().unwrap().iter().map(|it| &it["name"]);
    assert_eq!(Vec::from_iter(names), ["drop:@busy", "every:@busy=4", "scale:@busy=0.5"]);
}

#[test]
fn every_report_opens_with_its_answer_and_fits_100_columns() {
    let dir = TestDir::with("hitching.lua", HITCHING.as_bytes());
    for line in [
        format!("run {BARE} --mod hitching.lua --out saved --force"),
        "run crowd --seconds 6 --console native".to_owned(),
        format!("compare {BARE} --mod hitching.lua"),
        "compare walk --seconds 2 --console native --repeats 2".to_owned(),
        format!("sweep {BARE} --seeds 0..3 --mod hitching.lua --try drop:@hitching"),
        "stats saved".to_owned(),
    ] {
        let (result, text) = (dir.json(&line), dir.run(&line).stdout);
        let answer = ["cost", "stutter", "fix"].map(|key| sentence(&result, key)).join(" ");
        let words = Vec::from_iter(text.split_whitespace()).join(" ");
        assert!(words.starts_with(&answer), "{text}");
        // A command to copy stays on one line.
        let is_wide = |it: &&str| it.chars().count() > 100 && !it.contains(" run walk ");
        assert_eq!(text.lines().find(is_wide), None, "{line}");
    }
}
