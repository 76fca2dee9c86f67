use framelab_scenarios::Catalogue;
use framelab_sim::StateHash;

use crate::play;

/// Each scene, frames that reach all that its plan does, and the hash after them. A change here
/// means that every saved run of that scene no longer replays.
const PINNED: [(&str, u32, &str); 7] = [
    ("walk", 2_000, "66acbe551469746d"),
    ("crowd", 2_000, "4a2fd96a89d58b36"),
    ("wade", 1_000, "547d2e353b9c14b7"),
    ("arrival", 1_500, "64dccc3cf02d8bfb"),
    ("load", 3_000, "4a3b867d63a32c78"),
    ("explore", 3_000, "eab1a8266e33293d"),
    ("horde", 12, "5359a3bb2a1ba0bf"),
];

#[test]
fn every_built_in_scene_plays_as_it_always_has_on_any_machine() {
    let actual = Catalogue::Scenes.entries().into_iter().map(|scene| {
        let frames = PINNED.iter().find(|(name, ..)| *name == scene.name).expect(scene.name).1;
        let game = play(&format!("(based_on: {:?}, console: native)", scene.name), frames);
        (scene.name, format!("{:016x}", game.world().resource::<StateHash>().value()))
    });
    let pinned = PINNED.map(|(name, _, hash)| (name, hash.to_owned()));
    assert_eq!(actual.collect::<std::collections::BTreeMap<_, _>>(), pinned.into());
}
