//! The hero's poses.

use glam::vec2;

use super::skeleton::{Move, Pose};
use crate::brush::{cycle, wave};
use crate::clip::Timing::{Loop, Once};

pub(super) fn all() -> [Move; 8] {
    [
        Move::new("idle", Loop(7.0), cycle(8).map(idle)),
        Move::new("run", Loop(16.0), cycle(8).map(run)),
        Move::new("jump", Once(12.0), jump()),
        Move::new("fall", Loop(14.0), cycle(4).map(fall)),
        Move::new("climb", Loop(12.0), cycle(6).map(climb)),
        // Six frames at this rate last the 0.3 s of the game's swing.
        Move::new("attack", Once(20.0), attack()),
        Move::new("hurt", Once(10.0), hurt()),
        Move::new("crouch", Loop(5.0), cycle(4).map(crouch)),
    ]
}

fn idle(phase: f32) -> Pose {
    let hands = [vec2(4.0, 11.0), vec2(1.5, 12.5)];
    Pose { hands, ..Pose::breathing(phase) }.aiming(28.0).blown(0.15, 0.0, phase)
}

fn run(phase: f32) -> Pose {
    let swing = wave(phase);
    Pose {
        hip: vec2(0.0, -20.5 + 1.3 * wave(2.0 * phase + 0.2)),
        lean: 19.0,
        feet: Pose::stepping(phase, 13.0, 11.0).map(|foot| foot - vec2(1.5, 0.0)),
        hands: [
            vec2(2.0 + 8.0 * swing, 8.0 - 2.5 * swing),
            vec2(-8.0 - 3.0 * swing, 9.5 - 1.5 * swing),
        ],
        ..Pose::STANDING
    }
    .aiming(164.0 + 7.0 * swing)
    .blown(1.0, 0.0, 2.0 * phase)
}

#[rustfmt::skip]
fn jump() -> [Pose; 3] {
    [
        Pose::key((0, -23),  6, [(5, -6),  (-4, 0)],  [(8, -4), (-6, 11)]).aiming(135.0).blown(0.1, 0.0, 0.0),
        Pose::key((0, -23),  9, [(6, -10), (-6, -2)], [(9, -2), (-8, 9)]).aiming(148.0).blown(0.3, 0.0, 0.3),
        Pose::key((0, -23), 13, [(5, -11), (-5, -7)], [(9, 2),  (-9, 7)]).aiming(162.0).blown(0.6, 0.1, 0.6),
    ]
}

fn fall(phase: f32) -> Pose {
    Pose::key((0, -23), 4, [(6, -5), (-4, -2)], [(11, -2), (-11, 3)])
        .aiming(172.0 + 3.0 * wave(phase))
        .blown(0.25, 0.9, phase)
}

fn climb(phase: f32) -> Pose {
    let reach = wave(phase + 0.08);
    Pose {
        hip: vec2(0.7 * reach, -22.0),
        lean: -2.0 * reach,
        feet: [vec2(3.5, -4.5 + 4.5 * reach), vec2(-3.5, -4.5 - 4.5 * reach)],
        hands: [vec2(3.5, -8.0 - 5.0 * reach), vec2(-3.5, -8.0 + 5.0 * reach)],
        flutter: phase,
        turned_away: true,
        ..Pose::STANDING
    }
}

#[rustfmt::skip]
fn attack() -> [Pose; 6] {
    let lunge = [(12, 0), (-10, 0)];
    [
        Pose::key((-2, -21), -8, [(7, 0), (-7, 0)], [(9, 5), (-6, -9)]).aiming(-150.0).blown(0.2, 0.0, 0.0),
        Pose::key((1, -20),  10, lunge, [(2, 10),  (11, -8)]).aiming(-38.0).blown(0.6, 0.0, 0.2).sweeping(-118.0, -15.0),
        Pose::key((4, -18),  24, lunge, [(-9, 6),  (14, 4)]).aiming(18.0).blown(1.0, 0.1, 0.4).sweeping(-95.0, 50.0),
        Pose::key((4, -17),  28, lunge, [(-11, 4), (10, 10)]).aiming(40.0).blown(0.9, 0.2, 0.6).sweeping(-15.0, 66.0),
        Pose::key((3, -18),  22, lunge, [(-7, 8),  (8, 11)]).aiming(42.0).blown(0.6, 0.1, 0.8).sweeping(30.0, 68.0),
        Pose::key((1, -20),  10, [(8, 0), (-7, 0)], [(0, 11), (4, 12)]).aiming(33.0).blown(0.3, 0.0, 1.0),
    ]
}

#[rustfmt::skip]
fn hurt() -> [Pose; 3] {
    [
        Pose::key((-1, -22), -24, [(8, -4), (-4, 0)], [(11, -2), (8, 6)]).aiming(-35.0).blown(0.0, 0.4, 0.0),
        Pose::key((-3, -20), -14, [(6, -2), (-7, 0)], [(10, 4),  (6, 9)]).aiming(-8.0).blown(0.2, 0.2, 0.3),
        Pose::key((-2, -20),   8, [(5, 0),  (-7, 0)], [(4, 8),   (3, 12)]).aiming(22.0).blown(0.2, 0.0, 0.6),
    ]
}

fn crouch(phase: f32) -> Pose {
    Pose::key((-4, -10), 32, [(6, 0), (-6, 0)], [(6, 9), (2, 9)])
        .aiming(8.0)
        .blown(0.35, 0.0, phase)
}
