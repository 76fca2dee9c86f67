use std::collections::BTreeMap;

use framelab_scenarios::Catalogue;
use framelab_sim::{MODEL_VERSION, StateHash};

use crate::play;

/// Each scene, frames that reach all that its plan does, and the hash after them.
type Pinned = [(&'static str, u32, &'static str); 7];

/// As release 1 played them at 100 frames a second. A change here means that saved runs no longer replay.
const AT_A_FIXED_PACE: Pinned = [
    ("walk", 2_000, "e6854dd83ba6d51c"),
    ("crowd", 2_000, "0b7db7cfacef0117"),
    ("wade", 1_000, "921a982a43edc91a"),
    ("arrival", 1_500, "9f9484e349689d28"),
    ("load", 3_000, "6a84099dc4e34292"),
    ("explore", 3_000, "e1ec29101dc75095"),
    ("horde", 12, "b3f1e77858cdb829"),
];

/// A change here needs a new `MODEL_VERSION`, once this one has been released.
const AT_A_FREE_PACE: (u32, Pinned) = (
    2,
    [
        ("walk", 1_000, "931e543cf448ace4"),
        ("crowd", 1_000, "11ebd539612e91a1"),
        ("wade", 500, "6d06e4814ba6c902"),
        ("arrival", 750, "738dd6ff815140fc"),
        ("load", 1_500, "507aae4a180c91bd"),
        ("explore", 1_500, "d29b814ddda02e7f"),
        ("horde", 12, "cdf0573a6f22b5e1"),
    ],
);

fn check(pace: &str, pinned: Pinned) {
    let actual = Catalogue::Scenes.entries().into_iter().map(|scene| {
        let frames = pinned.iter().find(|(name, ..)| *name == scene.name).expect(scene.name).1;
        let game =
            play(&format!("(based_on: {:?}, console: native, pace: {pace})", scene.name), frames);
        (scene.name, format!("{:016x}", game.world().resource::<StateHash>().value()))
    });
    let pinned = pinned.map(|(name, _, hash)| (name, hash.to_owned()));
    assert_eq!(actual.collect::<BTreeMap<_, _>>(), pinned.into());
}

#[test]
fn at_equal_dts_every_built_in_scene_plays_as_it_always_has() {
    check("100", AT_A_FIXED_PACE);
}

#[test]
fn one_model_plays_every_built_in_scene_alike_on_any_machine() {
    assert_eq!(AT_A_FREE_PACE.0, MODEL_VERSION);
    check("free", AT_A_FREE_PACE.1);
}
