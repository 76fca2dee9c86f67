//! Mistakes in a biome are named, and nothing in one makes the generator panic.

use framelab_levelgen::{Biome, GenerateError, generate};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::every_biome::any_biome;
use crate::{QUARTERS, edited, read, text_of};

fn error_of(biome: &Biome) -> String {
    let error = biome.validate().expect_err("the biome is wrong");
    assert_eq!(generate(biome, 0), Err(GenerateError::Biome(error.clone())));
    error.to_string()
}

/// The Quarters' text with one more room, whose rows are separated by spaces.
fn room_added(role: &str, rows: &str) -> String {
    let rows: Vec<_> = rows.split(' ').collect();
    let list = "\n    rooms: [";
    QUARTERS.replace(list, &format!("{list}(name: \"new\", role: {role}, rows: {rows:?}),"))
}

fn with_room(role: &str, rows: &str) -> Biome {
    read(&room_added(role, rows))
}

#[test]
fn a_bad_room_is_named_with_its_cause() {
    let cases = [
        ("### ###", "it is 3 x 2 cells; rooms run from 5 x 5 to 96 x 64"),
        ("##### D...# D..# D...# #####", "row 2 is 4 cells long, but row 0 is 5"),
        ("##### D...# D.é.# D...# #####", "'é' at column 2, row 2 is neither a tile nor a mark"),
        (
            "##### D.... D...# D...# #####",
            "the outer wall has '.' at column 4, row 1; it takes only #, D, I and O",
        ),
        (
            "##### #...# D...# D...# #####",
            "the doorway at column 0, row 2 must be three 'D' in a line, clear of the corners",
        ),
        ("##### #...# #...# #...# #####", "it has 0 doorways; a room needs 1 to 6"),
        ("##### O...# O...# O...# #####", "it has no way in: give it a D or I doorway"),
        (
            "##### D...# D...# D#..# #####",
            "the doorway at column 0, row 2 is blocked at column 1, row 3",
        ),
        (
            "##### D...# D...# D...# #...# #####",
            "the doorway at column 0, row 2 needs a floor just inside it",
        ),
        (
            "##### D...# D.b.# D...# #####",
            "the mark at column 2, row 2 needs a floor under it and an open cell over it",
        ),
        (
            "##### D...# D...# D.X.# #####",
            "the mark at column 2, row 3 belongs only in a room whose role is Exit",
        ),
        (
            "##### D...# D..H# D..H# #####",
            "the ladder at column 3, row 2 must end in a 'T' at its top",
        ),
        (
            "##### D...# D...# D..~# #####",
            "the water at column 3, row 3 has air beside it or under it",
        ),
        (
            "##### D...# D...# D...# ###.# ###.# ###.# ###.# #####",
            "the hero cannot get from column 3, row 7 to column 1, row 3",
        ),
    ];
    for (rows, cause) in cases {
        assert_eq!(error_of(&with_room("Combat", rows)), format!("room \"new\": {cause}"));
    }
    assert_eq!(
        error_of(&with_room("Merchant", "##### D...# D...# D...# #####")),
        "room \"new\": its role, Merchant, needs exactly one 'M', but it has 0"
    );
}

#[test]
fn a_bad_plan_is_named_with_its_cause() {
    let cases = [
        (
            "version: 1",
            "version: 2",
            "version: format version 2 needs a newer framelab; this one reads 1",
        ),
        (
            "(role: Entrance),",
            "",
            "plan.main_path[0]: the path must start with one Entrance, which has no door",
        ),
        ("(role: Exit, door: Plain),", "", "plan.main_path[7]: the path must end with one Exit"),
        (
            "Exit, door: Plain",
            "Exit, door: Challenge",
            "plan.main_path[8]: timed and challenge doors may only guard branches",
        ),
        (
            "(role: Entrance),",
            "(role: Entrance), (role: Passage, door: Trigger),",
            "plan.main_path[1]: its switch needs an earlier Combat room to branch from",
        ),
        ("count: (0, 1)", "count: (1, 0)", "plan.main_path[4]: (1, 0) must give the least first"),
        ("count: (0, 1)", "count: (0, 1000)", "plan: it may ask for 1024 rooms; the limit is 96"),
        ("[Elite]", "[]", "plan.branches[3]: it has no rooms"),
        ("[Elite]", "[Exit]", "plan.branches[3]: a level has only one Exit"),
        (
            "[Elite]",
            "[Elite], count: (3, 3), door: Trigger",
            "plan: it may ask for 5 trigger doors; the limit is 4",
        ),
        ("role: Elite", "role: Combat", "plan.branches[3]: no room has the role Elite"),
        (
            "Timed(120.0)",
            "Timed(NaN)",
            "plan.branches[0]: a timed door needs a positive number of seconds",
        ),
        ("shaft_length: (1,", "shaft_length: (0,", "plan.shaft_length: lengths run from 1 to 32"),
        ("cost: 1", "cost: 0", "enemy \"zombie\": its cost must be at least 1, and at most 100"),
        ("props: [", "props: [(Loot, -1.0),", "props[0]: -1 is not between 0 and 100"),
        ("size: (2, 3)", "size: (0, 3)", "scenery \"window\": each side must be 1 to 8 cells"),
        ("\"chapel\"", "\"well\"", "room \"well\": another room has this name"),
    ];
    for (old, new, message) in cases {
        assert_eq!(error_of(&edited(old, new)), message);
    }
}

#[test]
fn an_impossible_plan_names_the_node_that_would_not_fit() {
    // The only shop is entered by a hatch, and a door cannot stand in a shaft.
    let text = room_added("Merchant", "#III# #...# #...# #.M.# #####");
    let text = text.replace("\"black market\", role: Merchant", "\"black market\", role: Passage");
    let biome = read(&text);
    assert_eq!(
        generate(&biome, 0).unwrap_err().to_string(),
        "no room would fit the Merchant node of plan.branches[4] after 16 attempts: \
         no Merchant room has enough doorways (it needs 1, with 1 in walls for doors)"
    );
}

#[test]
fn a_plan_with_no_space_ends() {
    for extent in ["extent: (0, 0)", "extent: (120, 40)"] {
        let outcome = generate(&edited("extent: (400, 110)", extent), 0);
        let Err(GenerateError::NoFit { cause, .. }) = outcome else { panic!("{extent} fitted") };
        assert!(cause.starts_with("the rooms would spread beyond plan.extent"), "{cause}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn rooms_that_pass_validation_always_make_a_playable_level(
        slips in prop::collection::vec((any::<prop::sample::Index>(), "[#.=HT~b]"), 1..4),
        seed: u64,
        name in any_biome(),
    ) {
        let mut text = text_of(name).to_owned();
        let first_row = text.find("\"###").unwrap();
        let air: Vec<_> = text.match_indices("..").map(|(at, _)| at).filter(|&at| at > first_row).collect();
        for (index, symbol) in slips {
            let at = *index.get(&air);
            text.replace_range(at..=at, &symbol);
        }
        let outcome = generate(&read(&text), seed).map(drop);
        prop_assert!(matches!(outcome, Ok(()) | Err(GenerateError::Biome(_))), "{:?}", outcome);
    }
}
