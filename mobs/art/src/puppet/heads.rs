//! Heads, drawn pixel by pixel: at this size a face cannot be left to shading.

use glam::Vec2;

use crate::Head;
use crate::brush::palette::{FIRE, GOLD};
use crate::brush::{Canvas, Ramp};

const LANTERN: &str = "
    ....343....
    ...23321...
    .233433211.
    33332222110
    .1bc2cddc1.
    .2cd2deed1.
    .2cd2e#e#1.
    .2cd2e#e#1.
    .1bc1cddc0.
    .233322110.
    ..1111100..";

const LANTERN_FROM_BEHIND: &str = "
    ....343....
    ...23321...
    .233433211.
    33332222110
    .2bc232cb1.
    .2cd232dc1.
    .2cd232dc1.
    .2cd221dc1.
    .1bc121cb0.
    .233322110.
    ..1111100..";

const BARE: &str = "
    ...23332....
    ..2344332...
    .233333332..
    .2332200201.
    .12220DE0D..
    .12211002121
    ..121222221.
    ..011#4#4#..
    ...01####...
    ...012#4#4..
    ....112221..";

const HELM: &str = "
    ..bcddc.....
    .bcddccb....
    bcb.3432....
    bb.344322...
    b.23433221..
    a.23332221..
    ..2321#####.
    ..2321#ED#D.
    ..232222#21.
    ..122212#21.
    ..122121#10.
    .0111111000.";

const HOOD: &str = "
    ....2333....
    ..22333332..
    .2333333322.
    233222211122
    22.22210###1
    1.12210####.
    ..1221#ED#D.
    ..1211#####.
    ..11210#bcb.
    .1222210bb..
    122332211...";

const BEAK: &str = "
    ....bccb.......
    ...bddccb......
    ...bcccbb......
    ...a1221a......
    bcddddcccccba..
    ..a01100000....
    ...123#ED#3....
    ...123#DC#443..
    ...1222##233332
    ...011221111122
    ....0110......1";

/// Paints the hero's helm, sitting on `neck`.
pub(super) fn lantern(canvas: &mut Canvas, neck: Vec2, turned_away: bool) {
    let art = if turned_away { LANTERN_FROM_BEHIND } else { LANTERN };
    place(canvas, neck, art, &[GOLD.dimmed(), FIRE]);
}

/// The materials that an enemy's head may use.
pub(super) struct HeadMaterials {
    pub(super) skin: Ramp,
    pub(super) cloth: Ramp,
    pub(super) trim: Ramp,
    pub(super) eyes: Ramp,
}

/// Paints an enemy's head, sitting on `neck`.
pub(super) fn enemy(canvas: &mut Canvas, neck: Vec2, head: Head, head_materials: &HeadMaterials) {
    let HeadMaterials { skin, cloth, trim, eyes } = *head_materials;
    match head {
        Head::Bare => place(canvas, neck + Vec2::new(2.0, 2.0), BARE, &[skin, skin, eyes]),
        Head::Helm => place(canvas, neck + Vec2::Y, HELM, &[trim, cloth, eyes]),
        Head::Hood => place(canvas, neck + Vec2::Y, HOOD, &[cloth, skin, eyes]),
        Head::Beak => place(canvas, neck + Vec2::Y, BEAK, &[skin, trim, eyes]),
    }
}

fn place(canvas: &mut Canvas, neck: Vec2, art: &str, ramps: &[Ramp]) {
    let (neck, rows) = (neck.round(), art.split_whitespace().count() as i32);
    canvas.stamp(neck.x as i32 - 5, neck.y as i32 - rows, art, ramps);
}
