//! Running, jumping and floating against each kind of ground.

use framelab_guest::*;

use crate::stage::{Stage, flat, pixels};

fn running_speed(level: fn(i32, i32) -> Ground) -> f64 {
    let mut stage = Stage::new(level);
    let start = stage.hold(Keys::RIGHT, 10).position.x;
    pixels(stage.hold(Keys::RIGHT, 60).position.x - start) * 59.826 / 60.0
}

/// The height of a jump in pixels, and the step of its peak.
fn jump(stage: &mut Stage, steps_held: u32) -> (f64, u32) {
    let (y, step) = (1..=60)
        .map(|step| {
            let keys = if step <= steps_held { Keys::A } else { Keys::NONE };
            (stage.hold(keys, 1).position.y, step)
        })
        .min()
        .expect("some steps were played");
    (-pixels(y), step)
}

fn shaft(column: i32, row: i32) -> Ground {
    if column == 0 { flat(column, row) } else { Ground::Solid }
}

fn shelf(column: i32, row: i32) -> Ground {
    if row == -3 { Ground::Platform } else { flat(column, row) }
}

fn pond(column: i32, row: i32) -> Ground {
    if (-2..0).contains(&row) { Ground::Water } else { flat(column, row) }
}

#[test]
fn he_runs_at_200_pixels_a_second() {
    assert!((running_speed(flat) - 200.0).abs() < 1.0);
}

#[test]
fn he_stops_and_keeps_facing_the_way_he_ran() {
    let mut stage = Stage::new(flat);
    assert_eq!(stage.hold(Keys::LEFT, 10).pose(), Pose::Run);
    let hero = stage.hold(Keys::NONE, 4);
    assert_eq!(
        (hero.pose(), hero.facing(), hero.velocity),
        (Pose::Idle, Facing::Left, Vector::ZERO)
    );
}

#[test]
fn a_jump_peaks_at_3_3_cells_after_a_quarter_second() {
    let (height, step) = jump(&mut Stage::new(flat), 60);
    assert!((height / 24.0 - 3.3).abs() < 0.01, "{height}");
    assert_eq!(step, 15);
}

#[test]
fn a_one_step_tap_jumps_once_and_as_high_as_a_hold() {
    let (mut tapped, mut held) = (Stage::new(flat), Stage::new(flat));
    assert_eq!(jump(&mut tapped, 1), jump(&mut held, 60));
    assert_eq!(tapped.mailbox.output, held.mailbox.output);
    assert_eq!(tapped.mailbox.output.jumps, 1);
    assert!(tapped.mailbox.output.on_ground());
}

#[test]
fn a_press_just_past_a_ledge_still_jumps() {
    for (steps_late, pose) in [(3, Pose::Jump), (4, Pose::Float)] {
        let mut stage =
            Stage::new(|column, row| if column > 0 { Ground::Air } else { flat(column, row) });
        assert!((0..20).any(|_| !stage.hold(Keys::RIGHT, 1).on_ground()));
        stage.hold(Keys::RIGHT, steps_late);
        assert_eq!(stage.hold(Keys::A, 1).pose(), pose);
    }
}

#[test]
fn holding_a_or_up_floats_him_up_a_shaft_without_limit() {
    for key in [Keys::A, Keys::UP] {
        let mut stage = Stage::new(shaft);
        stage.puff_up();
        let hero = stage.hold(key, 1200);
        assert_eq!((hero.pose(), hero.jumps), (Pose::Float, 1));
        assert!(hero.position.y.pixels() < -100 * 24);
    }
}

#[test]
fn each_tap_flaps_him_higher() {
    let mut stage = Stage::new(shaft);
    let mut before = stage.puff_up().position.y;
    for _ in 0..20 {
        stage.hold(Keys::NONE, 20);
        let now = stage.hold(Keys::A, 1).position.y;
        assert!(now < before);
        before = now;
    }
}

#[test]
fn left_alone_he_drifts_down_and_lands() {
    let mut stage = Stage::new(flat);
    stage.puff_up();
    let drifting = stage.hold(Keys::NONE, 60);
    assert_eq!(drifting.pose(), Pose::Float);
    assert!((1.0..1.5).contains(&pixels(drifting.velocity.y)));
    assert_eq!(stage.hold(Keys::NONE, 120).pose(), Pose::Idle);
}

#[test]
fn b_or_down_stops_floating() {
    for key in [Keys::B, Keys::DOWN] {
        let mut stage = Stage::new(flat);
        stage.puff_up();
        stage.hold(key, 1);
        assert_eq!(stage.hold(Keys::NONE, 8).pose(), Pose::Fall);
    }
}

#[test]
fn walls_stop_him_flush() {
    let mut stage = Stage::new(shaft);
    assert_eq!(stage.hold(Keys::RIGHT, 30).position, Vector::from_pixels(17, 0));
    assert_eq!(stage.hold(Keys::LEFT, 30).position, Vector::from_pixels(7, 0));
}

#[test]
fn a_ceiling_cuts_a_jump_short() {
    let mut stage =
        Stage::new(|column, row| if row == -4 { Ground::Solid } else { flat(column, row) });
    assert_eq!(jump(&mut stage, 1).0, 72.0 - 46.0);
}

#[test]
fn he_fits_under_two_cells_but_not_one() {
    let mut stage = Stage::new(|column, row| match (column, row) {
        (2.., -3) | (5.., -2) => Ground::Solid,
        _ => flat(column, row),
    });
    assert_eq!(stage.hold(Keys::RIGHT, 90).position, Vector::from_pixels(5 * 24 - 7, 0));
}

#[test]
fn he_jumps_up_through_a_platform_and_drops_back_through_it() {
    let mut stage = Stage::new(shelf);
    stage.hold(Keys::A, 1);
    let above = stage.hold(Keys::DOWN, 60);
    assert_eq!((above.position.y.pixels(), above.on_ground()), (-72, true));
    stage.hold(Keys::DOWN | Keys::A, 1);
    let below = stage.hold(Keys::NONE, 60);
    assert_eq!((below.position.y, below.jumps), (Fixed::ZERO, 1));
}

#[test]
fn a_drop_stops_at_the_next_platform() {
    let mut stage = Stage::new(|_, _| Ground::Platform);
    assert_eq!(stage.hold(Keys::DOWN | Keys::A, 60).position.y, Fixed::from_pixels(24));
}

#[test]
fn down_and_a_on_rock_is_a_jump() {
    assert_eq!(Stage::new(flat).hold(Keys::DOWN | Keys::A, 1).pose(), Pose::Jump);
}

#[test]
fn water_slows_his_run_but_not_his_jump() {
    assert!((running_speed(pond) - 120.0).abs() < 1.0);
    assert_eq!(jump(&mut Stage::new(pond), 1), jump(&mut Stage::new(flat), 1));
}

#[test]
fn a_door_that_shuts_on_him_pushes_him_out_of_the_nearer_side() {
    let mut stage = Stage::new(flat);
    stage.place(20, 0);
    stage.level = |column, row| {
        if column == 0 { Ground::Solid } else { flat(column, row) }
    };
    assert_eq!(stage.hold(Keys::NONE, 1).position, Vector::from_pixels(31, 0));
}

#[test]
fn deep_in_rock_he_waits() {
    let hero = Stage::new(|_, _| Ground::Solid).hold(Keys::RIGHT | Keys::A, 30);
    assert_eq!((hero.position, hero.velocity), (Vector::from_pixels(12, 0), Vector::ZERO));
}
