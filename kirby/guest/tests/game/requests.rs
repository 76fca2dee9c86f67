//! Placements and knocks.

use framelab_guest::*;

use crate::stage::{Stage, flat};

#[test]
fn there_is_no_hero_before_the_first_placement() {
    let mut stage = Stage { guest: Guest::new(), mailbox: Mailbox::default(), level: flat };
    stage.mailbox.input.knock.send(Vector::from_pixels(5, -5));
    assert_eq!(stage.hold(Keys::RIGHT | Keys::A, 5), Output::default());
    assert_eq!(stage.mailbox.output.pose(), Pose::Absent);
    assert!(stage.picture().iter().all(|&pixel| pixel == 0));
    assert_eq!(stage.place(0, 0).pose(), Pose::Idle, "the early knock is forgotten");
}

#[test]
fn a_placement_puts_him_there_at_rest_once() {
    let mut stage = Stage::new(flat);
    stage.puff_up();
    stage.hold(Keys::LEFT, 5);
    let hero = stage.place(5000, 0);
    assert_eq!((hero.position, hero.velocity), (Vector::from_pixels(5000, 0), Vector::ZERO));
    assert_eq!((hero.pose(), hero.facing(), hero.jumps), (Pose::Idle, Facing::Left, 1));
    assert!(stage.hold(Keys::RIGHT, 30).position.x.pixels() > 5050);
}

#[test]
fn after_a_teleport_he_waits_for_the_window_to_follow() {
    let mut stage = Stage::new(flat);
    let just_outside = Vector::from_pixels(8 * 24 + 12, 0);
    stage.mailbox.input.placement.send(just_outside);
    assert_eq!(stage.hold(Keys::NONE, 1).position, just_outside);
    assert!(stage.hold(Keys::NONE, 1).on_ground());
}

#[test]
fn a_knock_throws_him_against_the_keys_and_wears_off() {
    let mut stage = Stage::new(flat);
    stage.mailbox.input.knock.send(Vector::from_pixels(-4, -5));
    let thrown = stage.hold(Keys::RIGHT, 8);
    assert_eq!(thrown.pose(), Pose::Hurt);
    assert!(thrown.position.x.pixels() < -10 && thrown.position.y.pixels() < -15);
    assert_eq!(stage.hold(Keys::RIGHT, 30).pose(), Pose::Run);
}

#[test]
fn the_hardest_knock_does_not_throw_him_through_a_wall() {
    let mut stage =
        Stage::new(|column, row| if column == 2 { Ground::Solid } else { flat(column, row) });
    stage.mailbox.input.knock.send(Vector::from_pixels(i32::MAX, i32::MAX));
    assert_eq!(stage.hold(Keys::NONE, 30).position, Vector::from_pixels(41, 0));
}
