//! The hero: a lamplighter in a pale coat, with a lantern for a helm.

use glam::{Vec2, vec2};

use super::body::BodyMaterials;
use super::skeleton::{NEAR, Skeleton};
use super::{gear, heads, hero_moves};
use crate::Build;
use crate::brush::palette::{AZURE, LEATHER, TEAL};
use crate::brush::{Canvas, Ramp, heading, wave};
use crate::clip::ClipWriter;

const COAT: Ramp = Ramp::of(222, 210, 184);
const WARDROBE: BodyMaterials = BodyMaterials {
    tunic: COAT,
    sleeves: COAT,
    forearms: LEATHER,
    hands: Ramp::of(160, 106, 72),
    belt: LEATHER,
    thighs: Ramp::of(78, 84, 132),
    shins: Ramp::of(140, 88, 62),
    shoulder_guard: None,
    skirt: 11.0,
    ragged: false,
};

pub(crate) fn paint(writer: &mut ClipWriter) {
    for movement in hero_moves::all() {
        let poses = movement.poses.iter();
        let skeletons: Vec<_> = poses.map(|&pose| Skeleton::new(pose, Build::default())).collect();
        let (name, timing) = (movement.name, movement.timing);
        writer.animation(&format!("hero.body.{name}"), timing, skeletons.iter().map(body));
        writer.animation(&format!("hero.scarf.{name}"), timing, skeletons.iter().map(scarf));
        writer.animation(&format!("hero.head.{name}"), timing, skeletons.iter().map(head));
    }
}

fn body(skeleton: &Skeleton) -> Canvas {
    let mut canvas = skeleton.canvas();
    WARDROBE.paint_body(&mut canvas, skeleton);
    if skeleton.pose.turned_away {
        WARDROBE.paint_arm(&mut canvas, skeleton, NEAR);
        gear::sword(&mut canvas, skeleton.chest + vec2(4.0, -3.0), 115.0);
    } else {
        gear::sword(&mut canvas, skeleton.arms[NEAR].end, skeleton.pose.aim);
        WARDROBE.paint_arm(&mut canvas, skeleton, NEAR);
    }
    let mut canvas = canvas.outlined();
    if let Some(sweep) = skeleton.pose.sweep {
        gear::trail(&mut canvas, vec2(6.0, -28.0), vec2(38.0, 27.0), sweep, AZURE.light);
    }
    canvas
}

fn scarf(skeleton: &Skeleton) -> Canvas {
    let mut canvas = skeleton.canvas();
    let (collar, forward) = (skeleton.neck + vec2(0.0, 0.8), skeleton.up.perp());
    let knot = collar - forward * 3.5;
    scarf_tail(&mut canvas, skeleton, knot, 4, 0.35, TEAL.dimmed());
    scarf_tail(&mut canvas, skeleton, knot, 7, 0.0, TEAL);
    canvas.limb((knot, 2.1), (collar + forward * 3.0 + vec2(0.0, 0.4), 1.9), TEAL);
    canvas.outlined()
}

/// A wave runs down the tail, growing towards its free end. `lag` sets one tail off from another.
fn scarf_tail(
    canvas: &mut Canvas,
    skeleton: &Skeleton,
    knot: Vec2,
    links: i32,
    lag: f32,
    ramp: Ramp,
) {
    let (wind, flutter) = (skeleton.pose.wind, skeleton.pose.flutter);
    let mut point = knot;
    for link in 0..links {
        let along = link as f32 / 6.0;
        let ripple =
            wave(flutter - along * 0.9 - lag) * (12.0 + 26.0 * wind.length()) * (0.4 + along);
        let droop = (1.0 - wind.length()).max(0.0) * (42.0 - 52.0 * along.min(0.6));
        let next = point
            + heading(98.0 + 80.0 * wind.x + 125.0 * wind.y + droop + ripple - lag * 40.0) * 2.9;
        canvas.limb((point, 1.8 - along * 0.4), (next, 1.7 - along * 0.5), ramp);
        point = next;
    }
}

fn head(skeleton: &Skeleton) -> Canvas {
    let mut canvas = skeleton.canvas();
    heads::lantern(&mut canvas, skeleton.neck - vec2(0.0, 1.0), skeleton.pose.turned_away);
    canvas.outlined()
}
