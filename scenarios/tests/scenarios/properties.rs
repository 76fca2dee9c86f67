//! Whatever a file holds, it is refused with a cause or it plays.

use framelab_levelgen::Biome;
use framelab_sim::{FrameTime, Ledger, Nanos};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{load, load_files};

const ODD_WORDS: [&str; 16] = [
    "0",
    "1",
    "-1",
    "0.5",
    "100",
    "255",
    "65535",
    "4294967296",
    "1e30",
    "1e-30",
    "NaN",
    "inf",
    "",
    "\"\"",
    "[]",
    "(",
];

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A whole file of each format, and the field that names it.
fn formats() -> Vec<(&'static str, &'static str, &'static str)> {
    vec![
        ("biome", "it.ron", Biome::built_in_files().next().unwrap().1),
        ("profile", "it.ron", include_str!("../../data/profiles/software.ron")),
        ("loader", "it.ron", include_str!("../../data/loaders/dccm.ron")),
        ("rom_map", "it.ron", crate::rom_maps::MAP),
        (
            "mod",
            "it.csv",
            "hook,calls_per_frame,handlers,us,bytes,from_s,every_s\nA.b,50,2,1.5,64,0,1\n",
        ),
        (
            "mod",
            "it.ron",
            "(version: 1, hooks: [(hook: \"A.b\", calls_per_mob: 3, handlers: 2, us: 2)])",
        ),
        (
            "mod",
            "it.flow.ron",
            r#"(version: 1, nodes: {"f": (is: "Frame", then: "t"), "t": (is: "Timer", with: {"seconds": 0 }, then: "b"), "b": (is: "Fx.burst", with: {"position": (1, 2), "count": 3 })})"#,
        ),
        ("", "", include_str!("../../data/scenes/crowd.ron")),
        (
            "",
            "",
            "(pace: 60, seconds: 1, seed: 3, plan: [(at: 0, every: 0.1, until: 1, do: Hook(point: \"Mob.think\", us: 5, bytes: 9))])",
        ),
    ]
}

/// `text` with some of its numbers replaced.
fn damaged(text: &str, edits: &[(Index, &str)]) -> String {
    let mut words: Vec<String> =
        text.split_inclusive([' ', ',', '(', ')', '\n']).map(str::to_owned).collect();
    let numbers: Vec<usize> =
        (0..words.len()).filter(|&it| words[it].starts_with(char::is_numeric)).collect();
    for (place, new) in edits {
        let word = &mut words[*place.get(&numbers)];
        *word = format!("{new}{}", word.chars().last().unwrap());
    }
    words.concat()
}

fn step() -> impl Strategy<Value = String> {
    let point = || select(&["Boot.update", "Mob.canUpdate", "HSprite.draw", "Level.update"][..]);
    let action = prop_oneof![
        select(&["Explore", "Stop", "NextLevel", "Arrive", "Reload", "Stroll(cells: 3)"][..]).prop_map(str::to_owned),
        ("Press|Release|Tap", "Left|Right|Down|Space|X|C|E|F").prop_map(|(verb, key)| format!("{verb}({key})")),
        ("zombie|archer|grenadier", 1..60, 0..400, any::<[bool; 2]>()).prop_map(|(kind, count, ahead, [scattered, awake])| {
            format!("Spawn(kind: {kind:?}, count: {count}, ahead: {ahead}, scattered: {scattered}, awake: {awake})")
        }),
        (point(), 0..60_000, 0..900_000).prop_map(|(point, us, bytes)| format!("Hook(point: {point:?}, us: {us}, bytes: {bytes})")),
        point().prop_map(|point| format!("Unhook(point: {point:?})")),
        "none|four|all|detour".prop_map(|fixes| format!("Fix({fixes:?})")),
    ];
    (0.0..1.5_f32, "|every: 0\\.[1-9], ", action)
        .prop_map(|(at, every, action)| format!("(at: {at}, {every}do: {action})"))
}

fn settings() -> impl Strategy<Value = String> {
    let choices = concat!(
        "seed: [1-9][0-9]{0,9}, hero: (kirby|beheaded|asleep), fix: (none|four|all|keyboard), ",
        "biome: \"(quarters|greenhouse|belfry)\", loader: \"(dccm|cached|no-finalizer)\", ",
        "profile: \"(software|gpu)\", pace: \"(free|3|30|144|vsync:60)\", keys: (real|injected), enemies: (on|off)",
    );
    proptest::string::string_regex(choices).unwrap()
}

proptest! {
    #![proptest_config(seeded(240))]

    #[test]
    fn no_damaged_file_makes_its_reader_or_the_first_frames_panic(
        (field, name, text) in select(formats()),
        edits in prop::collection::vec((any::<Index>(), select(&ODD_WORDS[..])), 1..3),
    ) {
        let (text, naming) = (damaged(text, &edits), format!("(console: native, {field}: {name:?})"));
        let loaded = match field {
            "" => load(&text.replacen('(', "(console: native, ", 1)),
            _ => load_files(&[("my.ron", naming.as_bytes()), (name, text.as_bytes())]),
        };
        match loaded {
            Ok(scenario) => {
                let mut game = scenario.assemble().unwrap();
                (0..3).for_each(|_| game.update());
            }
            Err(cause) => prop_assert!(cause.contains("my.ron") || cause.contains(name), "it names no place: {}", cause),
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn any_scenario_plays_to_its_end(settings in settings(), plan in prop::collection::vec(step(), 0..8)) {
        let text = format!("(console: native, {settings}, plan: [{}])", plan.join(", "));
        let mut game = load(&text).unwrap().assemble().unwrap();
        while game.world().resource::<FrameTime>().now() < Nanos::from_millis(2_000) {
            game.update();
            prop_assert!(game.world().resource::<Ledger>().frames() < 10_000);
        }
    }
}

#[test]
fn a_machine_on_which_nothing_costs_anything_still_gets_to_the_end() {
    let software = include_str!("../../data/profiles/software.ron");
    let meters = software.lines().filter_map(|line| line.trim().strip_prefix('"')?.split_once('"'));
    let prices: String = meters
        .map(|(meter, _)| format!("{meter:?}: (us: 0, managed_bytes: 0, host_bytes: 0),"))
        .collect();
    let free = format!("(based_on: \"software\", prices: {{ {prices} }})");
    let files = [
        ("my.ron", &b"(console: native, profile: \"free.ron\")"[..]),
        ("free.ron", free.as_bytes()),
    ];
    let mut game = load_files(&files).unwrap().assemble().unwrap();
    (0..2_000).for_each(|_| game.update());
    assert_eq!(game.world().resource::<Ledger>().last_frame().work, Nanos::ZERO);
    assert_eq!(game.world().resource::<FrameTime>().now(), Nanos::from_millis(100));
}

#[test]
fn endless_nesting_is_refused() {
    for field in ["plan", "hero", "mod", "files", "unknown"] {
        assert!(load(&format!("({field}: {})", "[(".repeat(200_000))).is_err(), "{field}");
    }
}
