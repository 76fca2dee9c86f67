use framelab_scenarios::{Catalogue, Loaded, Overrides, Scenario};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{load, load_files};

const TIDY: &str = r#"(
    version: 1,
    based_on: "walk",
    jitter_seed: 3,
    seconds: 30.0,
    hero: "beheaded",
    loader: "no-finalizer",
    pace: "60",
    plan: [(at: 1.0, do: Tap("Space"))]
)"#;

fn with_profile(profile: &str) -> String {
    load_files(&[("my.ron", b"(profile: \"p.ron\")"), ("p.ron", profile.as_bytes())]).unwrap_err()
}

#[test]
fn a_file_means_the_same_however_it_was_saved() {
    let expected = load(TIDY).unwrap().to_files();
    let loose = "\u{feff}// Mine.\r\nScenario(\r\n\tBased-On: \"Walk\", jitterSeed: 3, SECONDS: 30,\r\n\
        \thero: Beheaded /* the host's */, loader: \"No_Finalizer\", pace: 60, // fixed\r\n\
        \tplan: [(at: 1, do: tap(space)),],\r\n)\r\n";
    assert_eq!(load(loose).unwrap().to_files(), expected);

    let utf16: Vec<u8> = loose.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(load_files(&[("my.ron", &utf16)]).unwrap().to_files(), expected);
}

#[test]
fn a_mistyped_field_gets_its_place_and_the_nearest_name() {
    let error = load(&TIDY.replace("seconds", "secnds")).unwrap_err();
    assert!(
        error.starts_with("my.ron:5:5: unknown field `secnds`; the nearest is `seconds`"),
        "{error}"
    );
    assert!(error.ends_with("\n  |     secnds: 30.0,\n  |     ^"), "{error}");
}

#[test]
fn each_bad_value_gets_its_line_and_its_cause() {
    for (good, bad, line, cause) in [
        ("version: 1", "version: 2", 2, "format version 2 needs a newer framelab"),
        ("\"walk\"", "\"wlak\"", 3, "unknown scene `wlak`; the nearest is `walk`"),
        ("30.0", "0", 5, "the time must be above 0"),
        ("30.0", "NaN", 5, "from 0 to 86400 seconds, not NaN"),
        ("\"beheaded\"", "\"headed\"", 6, "unknown hero `headed`; the nearest is `beheaded`"),
        ("no-finalizer", "gone.ron", 7, "there is no loader file at gone.ron"),
        ("\"60\"", "-1", 8, "a pace must be from 3 to 10000 Hz"),
        ("at: 1.0", "until: 1.0", 9, "`until` needs `every`"),
        ("at: 1.0", "at: 2, every: 1, until: 1", 9, "`until` is before `at`"),
        ("Tap", "Tpa", 9, "unknown name `Tpa`; the nearest is `Tap`"),
        ("Space", "Spcae", 9, "unknown key `Spcae`; the nearest is `Space`"),
        ("Tap(\"Space\")", "Hook(point: \"Hero.fixd\")", 9, "the nearest is `Hero.fixedUpdate`"),
        (
            "Tap(\"Space\")",
            "Hook(point: \"Hero.move\", us: -1)",
            9,
            "must be from 0 to 10000000, not -1",
        ),
    ] {
        let error = load(&TIDY.replace(good, bad)).unwrap_err();
        assert!(error.starts_with(&format!("my.ron:{line}:")) && error.contains(cause), "{error}");
    }
}

#[test]
fn what_is_not_text_or_is_empty_says_so() {
    let error = load_files(&[("my.ron", b"(\n// caf\xe9\n)")]).unwrap_err();
    assert_eq!(error, "my.ron:2: this is not UTF-8 text; save it as UTF-8");
    assert_eq!(load(" \n").unwrap_err(), "my.ron: the file is empty");
}

#[test]
fn a_profile_must_price_every_meter_with_a_sane_number() {
    assert!(with_profile("()").starts_with("p.ron: no price for host.call, host.frame, "));
    let priced = |line: &str| with_profile(&format!("(based_on: \"gpu\", prices: {{\n{line}}})"));
    let error = priced(r#""draw.sprit": (us: 1, source: Estimate(""))"#);
    assert!(
        error.starts_with("p.ron:2:1: unknown meter `draw.sprit`; the nearest is `draw.sprite`")
    );
    let error = priced(r#""draw.sprite": (us: inf, source: Estimate(""))"#);
    assert!(
        error.starts_with("p.ron:2:") && error.contains("from 0 to 10000000, not inf"),
        "{error}"
    );
}

#[test]
fn a_profile_may_not_price_a_meter_twice_or_give_a_pause_garbage() {
    let error = with_profile("(prices: {\"host.call\": (us: 1),\n\"Host.Call\": (us: 2)})");
    assert!(error.starts_with("p.ron:2:") && error.contains("is given twice"), "{error}");
    let error = with_profile(r#"(prices: {"gc.host_collection": (managed_bytes: 1)})"#);
    assert!(error.contains("makes no garbage"), "{error}");
}

#[test]
fn what_a_profile_leaves_out_stays_as_its_base_has_it() {
    let frame = |profile: &str| {
        let files = [("my.ron", "(profile: \"p.ron\")"), ("p.ron", profile)];
        let scenario = load_files(&files.map(|(name, text)| (name, text.as_bytes()))).unwrap();
        let mut app = scenario.assemble().unwrap();
        app.update();
        *app.world().resource::<framelab_sim::Ledger>().last_frame()
    };
    let restated =
        r#"(based_on: "gpu", jitter: (spread: 0.08), prices: {"loader.chain_link": (us: 1.9)})"#;
    assert_eq!(frame(restated), frame(r#"(based_on: "gpu")"#));
}

#[test]
fn a_biome_is_refused_for_any_name_that_the_game_lacks_even_a_rare_one() {
    let (_, quarters) = framelab_levelgen::Biome::built_in_files().next().unwrap();
    for (good, bad, nearest) in
        [("prison", "prisn", "look"), ("archer", "archr", "enemy"), ("rack", "rak", "scenery")]
    {
        let biome = quarters.replace(&format!("{good:?}"), &format!("{bad:?}"));
        let files = [("my.ron", "(biome: \"b.ron\", enemies: off)"), ("b.ron", &biome)];
        let error = load_files(&files.map(|(name, text)| (name, text.as_bytes()))).unwrap_err();
        let cause = format!("unknown {nearest} `{bad}`; the nearest is `{good}`");
        assert!(error.starts_with("b.ron:") && error.contains(&cause), "{error}");
    }
}

#[test]
fn a_resolved_scenario_needs_none_of_the_files_that_it_came_from() {
    let scenario = load_files(&[
        (
            "scenes/my.ron",
            "(seed: 7, profile: \"../my pc/été.ron\", budget: [\"fps=9\"])".as_bytes(),
        ),
        ("my pc/été.ron", b"(based_on: \"gpu\")"),
    ]);
    let saved = scenario.unwrap().to_files();
    let files: Vec<_> =
        saved.iter().rev().map(|(name, text)| (name.as_str(), text.as_bytes())).collect();
    assert_eq!(load_files(&files).unwrap().to_files(), saved);
}

#[test]
fn every_built_in_file_is_described_and_runs() {
    use Catalogue::{Biomes, Loaders, Profiles, Scenes};
    for catalogue in [Scenes, Biomes, Loaders, Profiles] {
        for entry in catalogue.entries() {
            assert!(entry.about.ends_with('.'), "{entry:?}");
            let of = |kind| (kind == catalogue).then(|| catalogue.refer(entry.name).unwrap());
            let mut scenario =
                Scenario::load(if catalogue == Scenes { entry.name } else { "walk" }).unwrap();
            let biome = of(Biomes).map(|it| Loaded::open(it).unwrap());
            let loader = of(Loaders).map(|it| Loaded::open(it).unwrap());
            let profile = of(Profiles).map(|it| Loaded::open(it).unwrap());
            scenario.apply(Overrides { biome, loader, profile, ..Overrides::default() }).unwrap();
            scenario.assemble().unwrap().update();
        }
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 128,
        rng_seed: RngSeed::Fixed(174),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_damaged_file_loads_or_is_refused_by_name(
        at in 0..TIDY.len() - 3,
        cut in 0..3_usize,
        put in "[-_(),:\"a-zé0-9\\n/*#]{0,3}",
    ) {
        if let Err(error) = load(&[&TIDY[..at], &put, &TIDY[at + cut..]].concat()) {
            prop_assert!(error.starts_with("my.ron"), "{}", error);
        }
    }
}
