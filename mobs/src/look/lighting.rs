//! The lights in view.

use bevy_ecs::prelude::*;
use framelab_art::Glow;
use framelab_render_soft::{Colour, Light, Screen};
use glam::IVec2;

use super::Figure;
use super::stage::{Set, out_of_step};
use crate::level::{LevelClock, Nearby};
use crate::{Body, Camera, Hero};

/// The hero is never left in the dark, whatever he wears.
const HERO_GLOW: Glow = Glow { offset: (0, -30), radius: 150, colour: Colour::rgb(170, 140, 110) };
/// How much of its reach a flame's light gains and loses.
const FLICKER: f32 = 0.04;

pub(crate) fn draw_light(
    set: Res<Set>,
    camera: Res<Camera>,
    clock: Res<LevelClock>,
    nearby: Res<Nearby>,
    figures: Query<(&Body, &Figure, Has<Hero>)>,
    mut screen: ResMut<Screen>,
) {
    let (seconds, scroll) = (clock.elapsed.seconds() as f32, screen.scroll);
    let light = |at: IVec2, radius: i32, colour: Colour| {
        let IVec2 { x, y } = at - scroll;
        Light { x, y, radius, colour }
    };
    let lamps = set.lamps_reaching(camera.view()).map(|lamp| {
        let wave = if lamp.flickers { triangle(seconds * 2.3 + out_of_step(lamp.at)) } else { 0.0 };
        light(lamp.at, (lamp.glow.radius as f32 * (1.0 + FLICKER * wave)) as i32, lamp.glow.colour)
    });
    let carried = nearby.awake.iter().filter_map(|&entity| {
        let (body, figure, is_hero) = figures.get(entity).ok()?;
        let glow = if is_hero { HERO_GLOW } else { figure.glow? };
        let feet = body.drawn_at(clock.accumulator.fraction()).round().as_ivec2();
        Some(light(feet + IVec2::from(glow.offset), glow.radius, glow.colour))
    });
    screen.list.light(set.stage.ambient, lamps.chain(carried));
}

/// A wave from -1 to 1 and back, once for each whole number.
fn triangle(phase: f32) -> f32 {
    (phase.fract() - 0.5).abs() * 4.0 - 1.0
}
