//! The sprite decoder, and the hero as it draws him.

use std::collections::HashSet;

use framelab_guest::*;

use crate::stage::{Stage, flat};

const WIDE: u16 = 1 << 14;
const FLIP_X: u16 = 1 << 12;
const FLIP_Y: u16 = 1 << 13;

/// The opaque pixels, from the pivot, of objects over two tiles with one dot each.
fn dots(objects: &[Object]) -> Vec<(i32, i32, u16)> {
    let mut tiles = [0; 64];
    tiles[0] = 0x01;
    tiles[32 + 4] = 0x20;
    let palette: Vec<u16> = (0..32).collect();
    let mut picture = [0xFFFF; PICTURE_SIZE * PICTURE_SIZE];
    draw_picture(objects, &tiles, &palette, &mut picture);
    (0..)
        .zip(picture)
        .filter(|&(_, pixel)| pixel != 0)
        .map(|(at, pixel)| (at % 64 - PICTURE_PIVOT.0, at / 64 - PICTURE_PIVOT.1, pixel ^ OPAQUE))
        .collect()
}

/// A 16 x 8 object with its corner `ahead` of the feet.
fn wide(ahead: i32, flips: u16, tile_and_palette: u16) -> Object {
    [SCREEN_FEET.1 as u16 | WIDE, (SCREEN_FEET.0 + ahead) as u16 | flips, tile_and_palette]
}

#[test]
fn a_flip_mirrors_the_whole_object() {
    assert_eq!(dots(&[wide(0, 0, 0)]), [(0, 0, 1), (9, 1, 2)]);
    assert_eq!(dots(&[wide(0, FLIP_X, 0)]), [(15, 0, 1), (6, 1, 2)]);
    assert_eq!(dots(&[wide(0, FLIP_Y, 0)]), [(9, 6, 2), (0, 7, 1)]);
}

#[test]
fn earlier_objects_cover_later_ones_each_in_its_palette() {
    assert_eq!(dots(&[wide(0, 0, 1 << 12), wide(0, 0, 0)]), [(0, 0, 17), (9, 1, 18)]);
}

#[test]
fn objects_are_clipped_at_the_edges() {
    assert_eq!(dots(&[wide(-41, 0, 0)]), [(-32, 1, 2)]);
    assert_eq!(dots(&[wide(31, 0, 0)]), [(31, 0, 1)]);
}

#[test]
fn hidden_objects_and_missing_tiles_or_colours_draw_nothing() {
    let mut hidden = wide(0, 0, 0);
    hidden[0] |= 1 << 9;
    assert_eq!(dots(&[hidden, wide(0, 0, 2), wide(0, 0, 2 << 12)]), []);
}

#[test]
fn facing_left_mirrors_the_hero_about_his_feet() {
    let (mut left, mut right) = (Stage::new(flat), Stage::new(flat));
    left.hold(Keys::LEFT, 5);
    right.hold(Keys::RIGHT, 5);
    let mut mirrored = right.picture();
    mirrored.chunks_mut(PICTURE_SIZE).for_each(<[u16]>::reverse);
    assert_eq!(left.picture(), mirrored);
    assert_ne!(left.picture(), right.picture());
}

#[test]
fn his_soles_rest_on_the_pivot() {
    let last = Stage::new(flat).picture().iter().rposition(|&pixel| pixel != 0);
    assert_eq!(last.map(|at| (at / PICTURE_SIZE) as i32), Some(PICTURE_PIVOT.1 - 1));
}

#[test]
fn every_pose_has_frames_of_its_own() {
    let mut stage = Stage::new(flat);
    let mut seen = HashSet::new();
    stage.mailbox.input.knock.send(Vector::ZERO);
    for (keys, steps) in
        [(Keys::NONE, 200), (Keys::RIGHT, 30), (Keys::A, 28), (Keys::NONE, 1), (Keys::A, 30)]
    {
        for _ in 0..steps {
            seen.insert((stage.hold(keys, 1).pose(), stage.picture()));
        }
    }
    let frames = [Pose::Idle, Pose::Run, Pose::Jump, Pose::Fall, Pose::Float, Pose::Hurt]
        .map(|pose| seen.iter().filter(|(seen, _)| *seen == pose).count());
    assert_eq!(frames, [3, 4, 1, 2, 3, 2]);
    let pictures: HashSet<_> = seen.iter().map(|(_, picture)| picture).collect();
    assert_eq!(pictures.len(), seen.len());
}

#[test]
fn every_attack_has_frames_of_its_own() {
    let mut stage = Stage::new(flat);
    stage.spawn(0, 100, 0);
    let mut seen = HashSet::new();
    for (keys, steps) in
        [(Keys::B, 20), (Keys::R, 90), (Keys::RIGHT, 30), (Keys::NONE, 5), (Keys::B, 12)]
    {
        for _ in 0..steps {
            seen.insert((stage.hold(keys, 1).pose(), stage.picture()));
        }
    }
    let frames = [Pose::Swing, Pose::Inhale, Pose::Full, Pose::Spit]
        .map(|pose| seen.iter().filter(|(seen, _)| *seen == pose).count());
    assert_eq!(frames, [4, 3, 2 + 4, 2]);
    let pictures: HashSet<_> = seen.iter().map(|(_, picture)| picture).collect();
    assert_eq!(pictures.len(), seen.len());
}

#[test]
fn his_feet_keep_running_through_a_swing() {
    let (mut running, mut standing) = (Stage::new(flat), Stage::new(flat));
    running.hold(Keys::B | Keys::RIGHT, 5);
    standing.hold(Keys::B, 5);
    assert_ne!(running.picture(), standing.picture());
}
