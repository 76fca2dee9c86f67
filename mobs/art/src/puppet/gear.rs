//! What characters hold, and the trails that it leaves.

use framelab_render_soft::Colour;
use glam::{Vec2, vec2};

use super::skeleton::Limb;
use crate::brush::palette::{BONE, FIRE, GOLD, INK, IRON, LEATHER, STEEL, WOOD};
use crate::brush::{Canvas, Ramp, heading, mix};

pub(crate) fn sword(canvas: &mut Canvas, hand: Vec2, aim: f32) {
    let along = heading(aim);
    let (guard, tip) = (hand + along * 3.0, hand + along * 22.0);
    canvas.limb((hand - along * 3.5, 1.2), (guard, 1.0), LEATHER);
    canvas.contour((guard, 1.5), (tip, 0.8), INK.faded(150));
    canvas.limb((guard, 1.7), (tip - along * 4.0, 1.4), STEEL);
    canvas.line(guard, tip, STEEL.shine);
    canvas.limb((guard - along.perp() * 3.0, 1.0), (guard + along.perp() * 3.0, 1.0), GOLD);
}

/// A crescent about `centre` between two angles, thickest near the end that it moves towards.
pub(super) fn trail(
    canvas: &mut Canvas,
    centre: Vec2,
    radii: Vec2,
    sweep: (f32, f32),
    edge: Colour,
) {
    let (from, to) = sweep;
    canvas.oval(centre, radii, |offset| {
        const THICKEST: f32 = 0.36;
        let inwards = 1.0 - offset.length();
        if inwards > THICKEST || offset.x < -0.5 {
            return Colour::CLEAR;
        }
        let along = (libm::atan2f(offset.y, offset.x).to_degrees() - from) / (to - from);
        let thickness = THICKEST * along.min((1.0 - along) * 5.0) * (to - from).min(150.0) / 125.0;
        match inwards / thickness.max(f32::MIN_POSITIVE) {
            ..0.35 => Colour::WHITE.faded(245),
            ..0.65 => mix(edge, Colour::WHITE, 50).faded(200),
            ..1.0 => edge.faded(110),
            _ => Colour::CLEAR,
        }
    });
}

pub(super) fn claws(canvas: &mut Canvas, arm: Limb, scale: f32, ramp: Ramp) {
    let along = (arm.end - arm.joint).normalize_or_zero();
    for spread in [-38.0, 0.0, 38.0] {
        let finger = heading(spread).rotate(along);
        let knuckle = arm.end + finger * 4.0 * scale;
        canvas.line(arm.end + finger * 1.5, knuckle, ramp.base);
        canvas.line(knuckle, knuckle + heading(30.0).rotate(finger) * 2.5 * scale, ramp.shine);
    }
}

pub(super) fn shield(canvas: &mut Canvas, hand: Vec2, scale: f32, rim: Ramp, face: Ramp) {
    let centre = (hand + vec2(2.0, 1.0)).round();
    let outline = |width: f32, height: f32| {
        [(-1.0, -0.85), (0.0, -1.0), (1.0, -0.85), (1.0, 0.45), (0.0, 1.0), (-1.0, 0.45)]
            .map(|(x, y)| centre + vec2(x * width, y * height))
    };
    let (width, height) = ((6.0 * scale).round(), 15.0 * scale);
    let (middle_x, middle_y) = (centre.x as i32, centre.y as i32);
    canvas.polygon(&outline(width + 1.0, height + 1.0), |_, _| INK);
    canvas.polygon(&outline(width, height), |x, _| if x < middle_x { rim.shine } else { rim.base });
    canvas.polygon(&outline(width - 1.5, height - 2.0), |x, y| {
        let chevron = (y - middle_y + (2 * (x - middle_x) + 1).abs() / 2).rem_euclid(14) < 3;
        (if chevron { GOLD } else { face }).tone(if x < middle_x { 2 } else { 1 })
    });
    canvas.ball(centre - vec2(0.0, 5.0), vec2(2.4, 2.4), rim);
}

pub(super) fn bomb(canvas: &mut Canvas, centre: Vec2, lit: bool) {
    canvas.contour((centre, 3.4), (centre, 3.4), INK);
    canvas.ball(centre, vec2(3.6, 3.6), IRON);
    canvas.line(centre + vec2(0.0, -4.0), centre + vec2(1.0, -6.0), BONE.base);
    if lit {
        let spark = (centre + vec2(0.0, -8.0)).floor();
        canvas.stamp(spark.x as i32, spark.y as i32, ".2. 242 .3.", &[FIRE]);
    }
}

/// A bow gripped at `hand`. If it is drawn, `nock` is where the string is held.
pub(crate) fn bow(canvas: &mut Canvas, hand: Vec2, aim: f32, scale: f32, nock: Option<Vec2>) {
    let (forward, across) = (heading(aim), heading(aim + 90.0));
    let flex = if nock.is_some() { 7.0 } else { 5.0 };
    let point = |t: f32| hand + (across * t * 14.0 + forward * (1.0 - flex * t * t)) * scale;
    for segment in -4..4 {
        let [from, to] = [segment, segment + 1].map(|end| end as f32 / 4.0);
        canvas.limb((point(from), 1.5 - from.abs() * 0.6), (point(to), 1.5 - to.abs() * 0.6), WOOD);
    }
    // The string is not quite opaque, which spares it an outline.
    let held = nock.unwrap_or(point(-1.0).midpoint(point(1.0)));
    canvas.line(point(-1.0), held, BONE.light.faded(220));
    canvas.line(point(1.0), held, BONE.light.faded(220));
    if nock.is_some() {
        let tip = held + forward * 23.0 * scale;
        canvas.line(held, tip, BONE.base);
        canvas.limb((tip - forward * 2.5, 1.6), (tip, 0.6), STEEL);
    }
}

pub(super) fn quiver(canvas: &mut Canvas, chest: Vec2, up: Vec2, girth: f32) {
    let back = chest - up.perp() * 5.0 * girth;
    let slant = heading(-18.0).rotate(up);
    for offset in [-1.2, 1.2] {
        let shaft = back + slant.perp() * offset;
        canvas.limb((shaft + slant * 5.0, 0.7), (shaft + slant * (9.0 + offset), 1.1), BONE);
    }
    canvas.limb((back - slant * 6.0, 2.0), (back + slant * 3.0, 2.5), LEATHER);
}
