//! Enemies' poses. All walk alike; their gear decides what their hands do.

use glam::{Vec2, vec2};

use super::skeleton::{Move, Pose};
use crate::Gear;
use crate::brush::{cycle, wave};
use crate::clip::Timing::{Loop, Once};

pub(super) const WINDUP: &str = "windup";
pub(super) const STRIKE: &str = "strike";

pub(super) fn all(gear: Gear) -> [Move; 5] {
    let [windup, strike] = attack(gear);
    [
        Move::new("idle", Loop(5.0), cycle(6).map(|phase| carrying(Pose::breathing(phase), gear))),
        Move::new("walk", Loop(10.0), cycle(8).map(|phase| carrying(walk(phase), gear))),
        Move::new(WINDUP, Once(9.0), windup),
        Move::new(STRIKE, Once(14.0), strike),
        Move::new("hurt", Once(10.0), hurt()),
    ]
}

fn walk(phase: f32) -> Pose {
    Pose {
        hip: vec2(0.0, -21.5 - 0.8 * wave(2.0 * phase + 0.25)),
        lean: 5.0 + 2.0 * wave(phase),
        feet: Pose::stepping(phase, 7.5, 4.0),
        ..Pose::STANDING
    }
    .blown(0.2, 0.0, phase)
}

/// `pose` with the hands at rest on their gear.
fn carrying(pose: Pose, gear: Gear) -> Pose {
    let sway = wave(pose.flutter);
    let ([far, near], swing): ([Vec2; 2], f32) = match gear {
        Gear::Claws => ([vec2(10.0, 8.0), vec2(4.0, 13.0)], 1.6),
        Gear::Shield => ([vec2(6.0, 9.0), vec2(1.0, 11.0)], 0.5),
        Gear::Bombs => ([vec2(4.0, 11.0), vec2(8.0, 9.0)], 0.8),
        Gear::Bow => ([vec2(7.0, 10.0), vec2(0.0, 13.0)], 1.0),
    };
    let swing = vec2(sway * swing, 0.0);
    Pose { hands: [far + swing, near - swing], ..pose }.aiming(22.0)
}

/// The wind-up, then the strike.
#[rustfmt::skip]
fn attack(gear: Gear) -> [[Pose; 3]; 2] {
    let (braced, lunge) = ([(6, 0), (-7, 0)], [(12, 0), (-9, 0)]);
    match gear {
        Gear::Claws => [
            [
                Pose::key((-1, -21), -12, braced, [(11, 0),  (8, 2)]),
                Pose::key((-2, -22), -26, braced, [(9, -9),  (0, -12)]),
                Pose::key((-3, -21), -34, braced, [(7, -12), (-7, -12)]),
            ],
            [
                Pose::key((4, -20), 10, lunge, [(13, -5), (14, -2)]).sweeping(-85.0, 10.0),
                Pose::key((6, -18), 22, lunge, [(13, 6),  (11, 10)]).sweeping(-45.0, 65.0),
                Pose::key((4, -19), 14, lunge, [(7, 12),  (2, 14)]),
            ],
        ],
        Gear::Shield => [
            [
                Pose::key((-2, -21),  -2, braced, [(5, 8), (-2, 10)]),
                Pose::key((-4, -20),  -8, braced, [(4, 7), (-5, 8)]),
                Pose::key((-5, -18), -10, braced, [(3, 6), (-7, 6)]),
            ],
            [
                Pose::key((4, -19), 20, lunge, [(12, 4), (-6, 8)]).blown(0.8, 0.0, 0.0),
                Pose::key((6, -18), 26, lunge, [(14, 3), (-9, 6)]).blown(1.0, 0.0, 0.4),
                Pose::key((3, -20), 12, lunge, [(9, 7),  (-3, 10)]).blown(0.4, 0.0, 0.8),
            ],
        ],
        Gear::Bombs => [
            [
                Pose::key((-1, -21),  -8, braced, [(7, 7),   (3, 4)]),
                Pose::key((-2, -21), -20, braced, [(11, 1),  (-8, -3)]),
                Pose::key((-3, -20), -30, braced, [(12, -4), (-11, -7)]),
            ],
            [
                Pose::key((1, -21),  2, braced, [(4, 9),   (8, -12)]),
                Pose::key((3, -20), 16, lunge,  [(-5, 9),  (14, -2)]),
                Pose::key((2, -20), 12, lunge,  [(-2, 11), (9, 10)]),
            ],
        ],
        Gear::Bow => [
            [
                Pose::key((0, -21),   0, braced, [(12, 3), (12, 3)]).aiming(8.0),
                Pose::key((-1, -21), -4, braced, [(14, 0), (8, 0)]),
                Pose::key((-1, -21), -7, braced, [(14, 0), (3, 0)]),
            ],
            [
                Pose::key((-2, -21), -9, braced, [(14, 0), (-6, -2)]).aiming(-4.0),
                Pose::key((-1, -21), -5, braced, [(14, 1), (-8, 3)]),
                Pose::key((-1, -21),  0, braced, [(11, 6), (-4, 10)]).aiming(12.0),
            ],
        ],
    }
}

#[rustfmt::skip]
fn hurt() -> [Pose; 2] {
    [
        Pose::key((-1, -22), -34, [(8, -3), (-5, 0)], [(11, 1), (8, 6)]).aiming(-20.0),
        Pose::key((-3, -20), -18, [(6, 0),  (-7, 0)], [(9, 6),  (5, 10)]),
    ]
}
