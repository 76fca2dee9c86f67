//! The leaf-blade, and the reeling that it causes.

use framelab_guest::*;

use crate::stage::{Stage, damage, flat, pixels, steps_in, walled};

/// The damage that one tap of B does to an enemy at a position.
fn cut(stage: &mut Stage, x: i32, y: i32) -> u16 {
    stage.spawn(0, x, y);
    damage(&stage.tap(Keys::B, 40), 0)
}

#[test]
fn a_tap_or_a_hold_swings_once_for_18_steps() {
    for log in [Stage::new(flat).tap(Keys::B, 60), Stage::new(flat).record(Keys::B, 60)] {
        assert_eq!(log.iter().filter(|hero| hero.pose() == Pose::Swing).count(), 18);
        assert_eq!((log[0].swings, log[59].swings), (1, 1));
    }
}

#[test]
fn a_swing_hits_every_enemy_in_the_arc_once() {
    let mut stage = Stage::new(flat);
    (0..ENEMY_SLOTS).for_each(|slot| stage.spawn(slot, 20 + slot as i32, 0));
    let log = stage.tap(Keys::B, 40);
    assert!((0..ENEMY_SLOTS).all(|slot| damage(&log, slot) == 30));
}

#[test]
fn the_arc_reaches_56_pixels_ahead_to_the_edge_of_an_enemy() {
    assert_eq!(cut(&mut Stage::new(flat), 12 + 56 + 9, 0), 30);
    assert_eq!(cut(&mut Stage::new(flat), 12 + 56 + 10, 0), 0);
}

#[test]
fn the_arc_misses_what_is_behind_high_above_or_under_the_floor() {
    for (x, y) in [(-2, 0), (30, -72), (30, 72)] {
        assert_eq!(cut(&mut Stage::new(flat), x, y), 0, "{x}, {y}");
    }
}

#[test]
fn a_wall_stops_the_blade_but_a_stair_does_not() {
    for (level, damage) in [(flat as fn(i32, i32) -> Ground, 30), (walled, 0)] {
        for (key, hero, enemy) in [(Keys::RIGHT, 64, 104), (Keys::LEFT, 104, 64)] {
            let mut stage = Stage::new(level);
            stage.place(hero, 0);
            stage.hold(key, 1);
            assert_eq!(cut(&mut stage, enemy, 0), damage, "from {hero}");
        }
    }
    let up = |column, row| flat(0, row + i32::from(column >= 2));
    let down = |column, row| flat(0, row - i32::from(column >= 2));
    assert_eq!((cut(&mut Stage::new(up), 60, -24), cut(&mut Stage::new(down), 60, 24)), (30, 30));
}

#[test]
fn in_mid_jump_he_cuts_an_enemy_under_a_lintel() {
    let mut stage = Stage::new(
        |column, row| if column >= 2 && row < -2 { Ground::Solid } else { flat(0, row) },
    );
    stage.spawn(0, 60, 0);
    let log = stage.tap(Keys::A | Keys::B, 11);
    assert_eq!(damage(&log, 0), 30);
    assert!(log[3..].iter().all(|hero| hero.position.y.pixels() < -2));
}

#[test]
fn an_empty_slot_is_never_hit() {
    assert_eq!(damage(&Stage::new(flat).tap(Keys::LEFT | Keys::B, 40), 0), 0);
}

#[test]
fn a_hit_enemy_hops_back_30_pixels_in_18_steps() {
    for (key, side) in [(Keys::LEFT, -1), (Keys::RIGHT, 1)] {
        let mut stage = Stage::new(flat);
        stage.spawn(0, 12 + 40 * side, 0);
        let log = stage.tap(key | Keys::B, 40);
        let reeling = steps_in(&log, 0, Hold::Reeling);
        assert_eq!((reeling.len(), reeling[0].damage, reeling[0].side()), (18, 30, side));
        let thrown = pixels(reeling[17].position.x) - f64::from(12 + 40 * side);
        assert!((thrown - f64::from(30 * side)).abs() < 0.5, "{thrown}");
        assert_eq!(reeling.iter().map(|enemy| enemy.position.y.pixels()).min(), Some(-12));
        assert_eq!((reeling[17].position.y, log[39].enemies[0].hold()), (Fixed::ZERO, Hold::Free));
    }
}

#[test]
fn a_wall_stops_a_reeling_enemy() {
    let mut stage = Stage::new(walled);
    cut(&mut stage, 55, 0);
    assert_eq!(stage.mailbox.input.enemies[0].position, Vector::from_pixels(72 - 7, 0));
}

#[test]
fn each_swing_hits_anew() {
    let mut stage = Stage::new(walled);
    stage.spawn(0, 55, 0);
    let log = [stage.tap(Keys::B, 18), stage.tap(Keys::B, 18)].concat();
    assert_eq!((damage(&log, 0), log[35].swings), (60, 2));
}

#[test]
fn he_runs_and_jumps_through_a_swing_as_without_one() {
    let keys = Keys::RIGHT | Keys::A;
    let path = |keys| Stage::new(flat).record(keys, 40).into_iter().map(|hero| hero.position);
    assert!(path(keys | Keys::B).eq(path(keys)));
}

#[test]
fn while_he_floats_b_only_lets_the_air_out() {
    let mut stage = Stage::new(flat);
    stage.puff_up();
    assert_eq!(stage.hold(Keys::B, 30).swings, 0);
}

#[test]
fn puffing_up_ends_a_swing() {
    let mut stage = Stage::new(flat);
    assert_eq!(stage.tap(Keys::A | Keys::B, 8)[7].pose(), Pose::Swing);
    assert_eq!(stage.hold(Keys::A, 1).pose(), Pose::Float);
}
