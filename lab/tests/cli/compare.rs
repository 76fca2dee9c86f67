use serde_json::Value;

use crate::test_dir::TestDir;
use crate::{framelab, framelab_with, json, number};

fn column<'a>(comparison: &'a Value, key: &str) -> Vec<&'a Value> {
    comparison["variants"].as_array().unwrap().iter().map(|variant| &variant[key]).collect()
}

fn try_file(text: &str, more: &[&str]) -> crate::Outcome {
    let file = tempfile::Builder::new().suffix(".ron").tempfile().unwrap();
    std::fs::write(&file, text).unwrap();
    let line = ["compare", "walk", "--seconds", "2", "--try", file.path().to_str().unwrap()];
    framelab_with(&[&line, more].concat())
}

#[test]
fn with_no_variant_named_the_four_fixes_are_tried_alone_and_then_together() {
    let comparison = json("compare walk --seconds 3 --judge mean");
    assert_eq!(
        column(&comparison, "name"),
        ["sprite-hook", "detour", "keyboard", "late-hooks", "four"]
    );
    assert_eq!(column(&comparison, "verdict"), ["faster", "same", "same", "same", "faster"]);
    assert_eq!(comparison["baseline"], json("run walk --seconds 3"));
    assert_eq!(*column(&comparison, "summary")[4], json("run walk --seconds 3 --fix four"));
}

#[test]
fn all_six_fixes_and_every_loader_keep_behaviour_and_picture() {
    let tries = "sprite-hook detour keyboard late-hooks idle-hooks precompile all,cached"
        .replace(' ', " --try ");
    for scene in ["walk --seconds 3", "crowd --seconds 7", "wade --seconds 3"] {
        let comparison = json(&format!("compare {scene} --repeats 2 --try {tries}"));
        assert_eq!(column(&comparison, "same_behaviour"), [true; 7], "{scene}");
    }
    for scene in ["arrival --seconds 5", "load --seconds 22"] {
        let comparison = json(&format!("compare {scene} --repeats 2 --try all,no-finalizer"));
        assert_eq!(column(&comparison, "same_behaviour"), [true], "{scene}");
    }
}

#[test]
fn a_build_compared_with_itself_is_the_same() {
    let comparison = json("compare crowd --seconds 5 --try none --try dccm --threshold 0");
    assert_eq!(column(&comparison, "verdict"), ["same"; 2]);
}

#[test]
fn a_what_if_that_changes_the_game_is_reported_and_does_not_fail() {
    let hooks = "HSprite.draw Level.update Hero.fixedUpdate Hero.preUpdate Hero.updateBodyHeight \
                 Hero.postUpdate Entity.spriteUpdate"
        .replace(' ', " --try drop:");
    let comparison = json(&format!("compare walk --seconds 2 --repeats 2 --try drop:{hooks}"));
    assert_eq!(
        column(&comparison, "same_behaviour"),
        [false, false, false, false, false, true, true]
    );

    let differences = column(&comparison, "difference");
    assert_eq!([0, 1].map(|it| &differences[it]["kind"]), ["picture", "state"]);
    let description = differences[1]["description"].as_str().unwrap();
    assert!(description.contains("in this fixed step, the hero's y is "), "{description}");
}

#[test]
fn a_what_if_saves_as_much_as_the_real_fix() {
    let comparison = json(
        "compare crowd --seconds 8 --repeats 2 --try detour \
        --try lift:Mob.canUpdate,lift:Mob.fixedUpdate,lift:Entity.updatePositionXY",
    );
    let means = column(&comparison, "means");
    assert_eq!(means[0], means[1]);
    assert_eq!(column(&comparison, "same_behaviour"), [true; 2]);
}

#[test]
fn merging_two_handlers_saves_the_garbage_of_one() {
    let comparison = json("compare walk --seconds 4 --repeats 2 --try merge:Hero.preUpdate");
    let saved = number(&comparison["baseline_means"]["garbage_kb"])
        - number(&column(&comparison, "means")[0]["garbage_kb"]);
    assert!((0.5..1.3).contains(&saved), "one handler's 864 bytes, not {saved} KB");
    assert_eq!(column(&comparison, "same_behaviour"), [true]);
}

#[test]
fn a_variant_that_changes_behaviour_is_exit_1_with_the_first_step() {
    let outcome = try_file("(plan: [(do: Stroll(cells: 6)), (at: 0.5, do: Tap(Space))])", &[]);
    assert_eq!(outcome.code, 1);
    assert!(outcome.stdout.contains("CHANGED"));
    assert!(
        outcome.stderr.contains("changes behaviour at 0.5")
            && outcome.stderr.contains("the guest's y is")
    );
}

#[test]
fn a_slower_variant_fails_only_when_asked_to() {
    let wasteful = "(based_on: \"walk\", plan: [(do: Stroll(cells: 6)), (at: 0.8, every: 1.7, do: Tap(Space)), \
        (do: Hook(point: \"Entity.canUpdate\"))])";
    assert_eq!(try_file(wasteful, &[]).code, 0);
    let outcome = try_file(wasteful, &["--fail-on-slower"]);
    assert!(
        outcome.code == 1 && outcome.stderr.contains("is slower: it takes"),
        "{}",
        outcome.stderr
    );
    assert_eq!(try_file(wasteful, &["--fail-on-slower", "--threshold", "90"]).code, 0);
}

#[test]
fn a_budget_applies_to_the_variants_and_not_the_baseline() {
    let line = "compare walk --seconds 1 --repeats 2 --budget crossings_per_frame=50 --try";
    assert_eq!(framelab(&format!("{line} sprite-hook")).code, 0);
    assert_eq!(framelab(&format!("{line} keyboard")).code, 1);
}

#[test]
fn on_the_wall_clock_times_are_measured_and_behaviour_is_still_checked() {
    let outcome =
        framelab("compare walk --clock wall --seconds 0.2 --repeats 2 --try drop:HSprite.draw");
    assert_eq!(outcome.code, 0);
    assert!(outcome.stdout.contains("work is measured") && outcome.stdout.contains("CHANGED"));
}

#[test]
fn a_saved_comparison_holds_each_build_and_the_pictures_that_differ() {
    let folder = tempfile::tempdir().unwrap();
    let line = ["compare", "--seconds", "1", "--try", "drop:HSprite.draw", "--json", "--out"];
    let outcome = framelab_with(&[&line[..], &[folder.path().to_str().unwrap()]].concat());
    let read = |name: &str| std::fs::read(folder.path().join(name)).unwrap();
    assert_eq!(read("compare.json"), outcome.stdout.as_bytes());
    assert_ne!(read("1-drop-HSprite.draw/baseline.png"), read("1-drop-HSprite.draw/variant.png"));
    assert_eq!(
        framelab_with(&["replay", folder.path().join("0-baseline").to_str().unwrap()]).code,
        0
    );
}

#[test]
fn dropping_a_hook_saves_the_garbage_that_the_advice_gives_it() {
    let comparison =
        json("compare walk --seconds 2 --repeats 2 --hero asleep --try drop:Boot.mainLoop");
    let advice = comparison["baseline"]["other_costs"].as_array().unwrap();
    let advised =
        &advice.iter().find(|it| it["hook"] == "Boot.mainLoop").unwrap()["garbage_kb_per_frame"];
    let saved = number(&comparison["baseline_means"]["garbage_kb"])
        - number(&column(&comparison, "means")[0]["garbage_kb"]);
    assert!((saved - number(advised)).abs() < 0.1, "{saved} KB, not {advised}");
}

#[test]
fn tried_fixes_stay_on_after_a_plan_step_switches_fixes() {
    let dir = TestDir::with("my.ron", b"(seconds: 1, plan: [(at: 0.05, do: Fix(\"keyboard\"))])");
    let heading = dir.run("run my.ron --try sprite-hook").stdout;
    assert!(heading.contains("fix sprite-hook and at the end sprite-hook,keyboard,"), "{heading}");
}

#[test]
fn a_what_if_does_not_hide_other_behaviour_changes_and_warns_if_it_has_no_effect() {
    let dir = TestDir::with("seed.ron", b"(seed: 5)");
    let outcome = dir.run("compare --seconds 1 --repeats 2 --try seed.ron,drop:Mob.think");
    assert_eq!(outcome.code, 1);
    assert!(
        outcome.stderr.starts_with("warning: drop:Mob.think changes nothing"),
        "{}",
        outcome.stderr
    );
    dir.write("long.ron", "(seconds: 30)");
    assert_eq!(dir.run("compare --seconds 1 --try long.ron").code, 2);
}
