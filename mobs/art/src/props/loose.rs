//! Small things that are picked up, or that fly.

use glam::{Vec2, vec2};

use crate::brush::palette::{
    AZURE, AZURE_LIGHT, BONE, CLAY, CRIMSON, FIRE, FIRELIGHT, GOLD, IRON, STEEL, WOOD,
};
use crate::brush::{Canvas, cycle, heading, wave};
use crate::clip::{ClipWriter, Timing::Loop};

pub(super) fn paint(writer: &mut ClipWriter) {
    writer.animation("prop.gold", Loop(10.0), cycle(6).map(coin)).glowing((0, -5), 24, FIRELIGHT);
    writer.animation("prop.cell", Loop(8.0), cycle(6).map(cell)).glowing((0, -8), 48, AZURE_LIGHT);
    writer.still("prop.food", food());
    writer.still("shot.arrow", arrow());
    let clip = writer.animation("shot.grenade", Loop(14.0), cycle(6).map(grenade));
    clip.glowing((0, 0), 36, FIRELIGHT);
}

fn coin(phase: f32) -> Canvas {
    let mut canvas = Canvas::standing(12, 12);
    let (centre, width) = (vec2(0.0, -5.0), 1.0 + 3.0 * wave(phase / 2.0 + 0.25).abs());
    canvas.ball(centre, vec2(width, 4.0), GOLD);
    canvas.rect(-1, -7, 1, 4, GOLD.shine);
    canvas.outlined()
}

fn cell(phase: f32) -> Canvas {
    let mut canvas = Canvas::standing(20, 20);
    let centre = vec2(0.0, (wave(phase) - 8.0).round());
    canvas.halo(centre, Vec2::splat(10.0), AZURE.base, 0.95);
    canvas.oval(centre, Vec2::splat(4.0), |offset| {
        AZURE.tone((5.0 - 2.8 * (offset + 0.25).length()) as i32)
    });
    canvas
}

fn food() -> Canvas {
    let mut canvas = Canvas::standing(22, 14);
    canvas.limb((vec2(0.0, -6.0), 1.1), (vec2(7.0, -9.0), 1.1), BONE);
    canvas.ball(vec2(7.5, -9.0), vec2(1.7, 2.4), BONE);
    canvas.limb((vec2(-4.0, -5.5), 4.4), (vec2(1.5, -7.0), 2.2), CLAY);
    canvas.rect(-6, -8, 2, 1, CLAY.shine);
    canvas.block(-9, -2, 17, 2, STEEL);
    canvas.outlined()
}

fn arrow() -> Canvas {
    const ARROW: &str = "
        CDD.............d...
        .CC3333333333333deee
        BBB.............c...";
    let mut canvas = Canvas::centred(24, 6);
    canvas.stamp(-10, -2, ARROW, &[WOOD, STEEL, CRIMSON]);
    canvas.outlined()
}

fn grenade(phase: f32) -> Canvas {
    let mut canvas = Canvas::centred(22, 22);
    let fuse = heading(phase * 360.0 - 70.0);
    canvas.line(Vec2::ZERO, fuse * 6.0, BONE.base);
    canvas.ball(Vec2::ZERO, Vec2::splat(4.0), IRON);
    let mut canvas = canvas.outlined();
    canvas.halo(fuse * 7.0, Vec2::splat(4.0), FIRE.base, 1.0);
    canvas.ball(fuse * 7.0, Vec2::splat(1.5), FIRE.brightened());
    canvas
}
