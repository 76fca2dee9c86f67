//! Inhaling, carrying and spitting.

use framelab_guest::*;

use crate::stage::{Stage, damage, flat, pixels, steps_in, walled};

fn inhales(level: fn(i32, i32) -> Ground, x: i32, y: i32) -> bool {
    let mut stage = Stage::new(level);
    stage.spawn(0, x, y);
    let log = stage.record(Keys::R, 60);
    let swallowed = log[59].enemies[0].hold() == Hold::InMouth;
    assert_eq!(swallowed, !steps_in(&log, 0, Hold::Pulled).is_empty());
    swallowed
}

#[test]
fn he_stands_while_he_inhales() {
    let mut stage = Stage::new(flat);
    stage.hold(Keys::RIGHT, 10);
    let stopped = stage.hold(Keys::RIGHT | Keys::R, 4).position;
    let hero = stage.hold(Keys::LEFT | Keys::A | Keys::R, 300);
    assert_eq!((hero.position, hero.facing(), hero.pose()), (stopped, Facing::Right, Pose::Inhale));
}

#[test]
fn he_pulls_in_the_nearest_enemy_and_no_other() {
    let mut stage = Stage::new(flat);
    stage.spawn(0, 90, 0);
    stage.spawn(30, 80, 0);
    let log = stage.record(Keys::R, 90);
    let pulled = steps_in(&log, 30, Hold::Pulled);
    assert!(pulled.len() > 10 && pulled.is_sorted_by(|a, b| a.position.x > b.position.x));
    assert_eq!((log[89].enemies[30].hold(), log[89].pose()), (Hold::InMouth, Pose::Full));
    assert_eq!((steps_in(&log, 0, Hold::Free).len(), damage(&log, 30)), (90, 0));
}

#[test]
fn the_wind_reaches_90_pixels_ahead_on_his_level() {
    assert!(inhales(flat, 12 + 90, 0));
    for (x, y) in [(12 + 91, 0), (-20, 0), (50, -48)] {
        assert!(!inhales(flat, x, y), "{x}, {y}");
    }
}

#[test]
fn a_wall_stops_the_wind_but_a_stair_or_a_pit_does_not() {
    assert!(!inhales(|column, row| if column == 2 { Ground::Solid } else { flat(0, row) }, 90, 0));
    assert!(inhales(|column, row| flat(0, row + i32::from(column >= 2)), 90, -24));
    assert!(inhales(|column, row| flat(0, row - i32::from(column >= 2)), 90, 24));
    assert!(inhales(|column, row| if column == 2 { Ground::Air } else { flat(0, row) }, 90, 0));
}

#[test]
fn letting_go_of_r_drops_a_pulled_enemy() {
    let mut stage = Stage::holding(Hold::Pulled);
    let hero = stage.hold(Keys::NONE, 1);
    assert_eq!((hero.enemies[0].hold(), hero.pose()), (Hold::Free, Pose::Idle));
}

#[test]
fn he_cannot_inhale_while_he_floats() {
    let mut stage = Stage::new(flat);
    stage.puff_up();
    assert_eq!(stage.hold(Keys::R, 10).pose(), Pose::Float);
}

#[test]
fn with_a_full_mouth_he_runs_slower_and_the_enemy_goes_with_him() {
    let log = Stage::holding(Hold::InMouth).record(Keys::RIGHT, 200);
    assert_eq!((pixels(log[199].velocity.x) * 59.826).round(), 165.0);
    assert!(log.iter().all(|hero| hero.enemies[0].position == hero.position));
    assert_eq!(steps_in(&log, 0, Hold::InMouth).len(), 200);
}

#[test]
fn with_a_full_mouth_he_jumps_but_cannot_float() {
    let mut stage = Stage::holding(Hold::InMouth);
    assert!(!stage.puff_up().on_ground());
    let hero = stage.hold(Keys::A, 30);
    assert_eq!((hero.jumps, hero.on_ground(), hero.pose()), (1, true, Pose::Full));
}

#[test]
fn r_or_b_spits_straight_ahead_at_420_pixels_a_second() {
    for key in [Keys::R, Keys::B] {
        let mut stage = Stage::holding(Hold::InMouth);
        stage.hold(Keys::LEFT, 1);
        let log = stage.tap(key, 60);
        assert_eq!((log[0].pose(), log[59].pose(), log[59].swings), (Pose::Spit, Pose::Idle, 0));
        let flight = steps_in(&log, 0, Hold::Spat);
        assert_eq!((flight.len(), flight[0].side()), (20, -1));
        assert!(flight.iter().all(|enemy| enemy.position.y == Fixed::ZERO && enemy.damage == 0));
        assert_eq!((pixels(flight[0].position.x - flight[1].position.x) * 59.826).round(), 420.0);
    }
}

#[test]
fn a_spat_enemy_is_hurt_when_it_stops_then_reels_and_is_free() {
    let log = Stage::holding(Hold::InMouth).tap(Keys::B, 60);
    let reeling = steps_in(&log, 0, Hold::Reeling);
    assert_eq!((reeling.len(), reeling[0].damage, damage(&log, 0)), (18, 45, 45));
    assert_eq!(log[59].enemies[0].hold(), Hold::Free);
}

#[test]
fn a_spat_enemy_hurts_each_enemy_in_its_way_once() {
    let mut stage = Stage::holding(Hold::InMouth);
    for (slot, x, y) in [(1, 60, 0), (2, 60, 0), (3, 150, 0), (4, 100, -48), (5, -30, 0)] {
        stage.spawn(slot, x, y);
    }
    let log = stage.tap(Keys::B, 60);
    assert_eq!([1, 2, 3, 4, 5].map(|slot| damage(&log, slot)), [45, 45, 45, 0, 0]);
    assert_eq!(steps_in(&log, 3, Hold::Reeling).len(), 18);
}

#[test]
fn a_wall_ends_the_flight() {
    let mut stage = Stage::holding(Hold::InMouth);
    stage.level = walled;
    stage.spawn(1, 110, 0);
    let log = stage.tap(Keys::B, 60);
    assert_eq!((steps_in(&log, 0, Hold::Spat).len(), damage(&log, 0), damage(&log, 1)), (7, 45, 0));
    assert_eq!(stage.mailbox.input.enemies[0].position, Vector::from_pixels(72 - 7, 0));
}

#[test]
fn the_same_enemy_can_be_spat_again() {
    let mut stage = Stage::holding(Hold::InMouth);
    stage.level = walled;
    stage.tap(Keys::B, 60);
    assert_eq!(stage.hold(Keys::R, 60).pose(), Pose::Full);
    assert_eq!(damage(&stage.tap(Keys::B, 60), 0), 45);
}
