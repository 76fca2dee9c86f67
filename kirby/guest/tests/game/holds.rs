//! What every kind of hold has in common, and what ends one early.

use framelab_guest::*;

use crate::stage::{Stage, walled};

const HOLDS: [Hold; 4] = [Hold::Reeling, Hold::Pulled, Hold::InMouth, Hold::Spat];

/// The keys that let a hold go on.
fn keeping(hold: Hold) -> Keys {
    if hold == Hold::Pulled { Keys::R } else { Keys::NONE }
}

#[test]
fn the_hosts_position_for_a_held_enemy_is_ignored() {
    for hold in HOLDS {
        let (mut moved, mut left_alone) = (Stage::holding(hold), Stage::holding(hold));
        moved.mailbox.input.enemies[0].position = Vector::from_pixels(-80, -80);
        assert_eq!(moved.hold(keeping(hold), 1), left_alone.hold(keeping(hold), 1));
        assert_eq!(moved.mailbox.output.enemies[0].hold(), hold);
    }
}

#[test]
fn a_new_id_or_an_emptied_slot_ends_any_hold() {
    for (hold, id) in HOLDS.into_iter().flat_map(|hold| [(hold, 0), (hold, 99)]) {
        let mut stage = Stage::holding(hold);
        stage.mailbox.input.enemies[0] = Enemy { id, position: Vector::from_pixels(-80, 0) };
        let hero = stage.hold(keeping(hold), 1);
        assert_eq!((hero.enemies[0].hold(), hero.enemies[0].damage), (Hold::Free, 0));
        assert_ne!(hero.pose(), Pose::Full);
    }
}

#[test]
fn a_knock_frees_all_but_reeling_enemies() {
    for hold in HOLDS {
        let mut stage = Stage::holding(hold);
        stage.mailbox.input.knock.send(Vector::ZERO);
        let hero = stage.hold(Keys::R, 1);
        let left = if hold == Hold::Reeling { hold } else { Hold::Free };
        assert_eq!((hero.enemies[0].hold(), hero.pose()), (left, Pose::Hurt));
    }
}

#[test]
fn a_placement_frees_every_enemy_where_it_was() {
    for (hold, x) in HOLDS.into_iter().flat_map(|hold| [(hold, 0), (hold, 5000)]) {
        let mut stage = Stage::holding(hold);
        let before = stage.mailbox.output.enemies[0].position;
        stage.mailbox.input.placement.send(Vector::from_pixels(x, 0));
        let enemy = stage.hold(keeping(hold), 1).enemies[0];
        assert_eq!((enemy.hold(), enemy.position), (Hold::Free, before));
    }
}

#[test]
fn outside_the_window_an_enemy_stays_put_and_is_freed() {
    for hold in HOLDS {
        let Stage { mut guest, mut mailbox, .. } = Stage::holding(hold);
        let before = mailbox.output.enemies[0].position;
        mailbox.input.terrain = Terrain::new(100, 100);
        guest.step(keeping(hold), &mut mailbox);
        let enemy = mailbox.output.enemies[0];
        assert_eq!((enemy.hold(), enemy.position), (Hold::Free, before));
    }
}

#[test]
fn an_enemy_hit_in_a_wall_reels_out_of_it() {
    let mut stage = Stage::new(walled);
    stage.spawn(0, 70, 0);
    let enemy = stage.hold(Keys::B, 4).enemies[0];
    assert_eq!((enemy.hold(), enemy.position.x), (Hold::Reeling, Fixed::from_pixels(72 - 7)));
}

#[test]
fn an_enemy_with_no_room_to_reel_is_left_free() {
    let mut stage = Stage::holding(Hold::Reeling);
    stage.level = |_, _| Ground::Solid;
    assert_eq!(stage.hold(Keys::NONE, 1).enemies[0].hold(), Hold::Free);
}
