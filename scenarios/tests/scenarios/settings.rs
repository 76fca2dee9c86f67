use std::ffi::OsStr;

use framelab_scenarios::{Overrides, SETTINGS, Scenario};

use crate::load;

/// `scenario` with the flag of the setting `key` typed once for each of `words`.
fn with_flag(mut scenario: Scenario, key: &str, words: &[&str]) -> Result<Scenario, String> {
    let setting = SETTINGS.iter().find(|it| it.key == key).unwrap();
    let (mut changes, words) = (Overrides::default(), Vec::from_iter(words.iter().map(OsStr::new)));
    let applied = setting.parse_into(&mut changes, &words).and_then(|()| scenario.apply(changes));
    applied.map(|()| scenario).map_err(|error| error.to_string())
}

#[test]
fn a_flag_is_named_for_its_key_and_a_file_takes_its_default() {
    let defaults = load("()").unwrap().to_one_file();
    for setting in &SETTINGS {
        let (key, default) = (setting.key, setting.default);
        assert!(setting.flag().is_none_or(|(long, _)| long == key.replace('_', "-")), "{key}");
        if !default.is_empty() {
            let file =
                load(&format!("({key}: {default:?})")).or(load(&format!("({key}: {default})")));
            assert_eq!(file.unwrap().to_one_file(), defaults, "{key}");
        }
    }
}

#[test]
fn repeated_flags_replace_fixes_add_what_ifs_and_replace_budgets_by_key() {
    let file = r#"(fix: precompile, what_if: "drop:Hero.move", budget: ["fps=1", "frames=2"])"#;
    let scenario = with_flag(load(file).unwrap(), "fix", &["detour", "keyboard"]).unwrap();
    let scenario = with_flag(scenario, "what_if", &["lift:Mob.think"]).unwrap();
    let scenario = with_flag(scenario, "budget", &["FPS=3"]).unwrap();
    let expected = r#"(
        fix: "detour,keyboard",
        what_if: ["drop:Hero.move", "lift:Mob.think"],
        budget: ["frames=2", "FPS=3"],
    )"#;
    assert_eq!(scenario.to_one_file(), load(expected).unwrap().to_one_file());
}

#[test]
fn a_recording_refuses_each_setting_that_decided_what_was_played() {
    let recording = load(r#"(pace: 60, recording: ["=2 end:2:0"])"#).unwrap();
    assert!(recording.to_one_file().contains("\n    seconds: None,\n"));
    let map = concat!(env!("CARGO_MANIFEST_DIR"), "/../kirby/guest/pip.map.ron");
    for (key, word, start) in [
        ("hero", "asleep", "--hero: this scenario is a recording, played with hero set to kirby,"),
        ("biome", "belfry", "--biome: this scenario is a recording"),
        ("rom", "my.nds", "--rom: this scenario is a recording"),
        ("rom_map", map, "--rom-map: this scenario is a recording"),
    ] {
        let error = with_flag(recording.clone(), key, &[word]).unwrap_err();
        assert!(error.starts_with(start), "{error}");
    }
    for (key, word) in [("hero", "Kirby"), ("biome", "quarters"), ("profile", "gpu")] {
        with_flag(recording.clone(), key, &[word]).unwrap();
    }
}

#[test]
#[cfg(not(feature = "lua"))]
fn a_build_without_lua_names_the_feature() {
    for file in ["mine.lua", "mine.flow.ron"] {
        let error = load(&format!("(mod: {file:?})")).unwrap_err();
        assert!(error.contains("needs the feature `lua`"), "{error}");
    }
    let game = crate::play(r#"(plan: [(do: Lua(code: "x = 1"))])"#, 1);
    let failure = game.world().resource::<framelab_sim::Notices>().failure().unwrap();
    assert!(failure.cause.contains("needs the feature `lua`"), "{failure}");
}

#[test]
#[cfg(not(feature = "libretro"))]
fn a_build_without_libretro_names_the_feature() {
    let error = load(r#"(console: "libretro:core.so")"#).unwrap_err();
    assert!(error.contains("needs the feature `libretro`"), "{error}");
}
