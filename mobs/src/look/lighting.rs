//! The lights in view.

use bevy_ecs::prelude::*;
use framelab_art::Glow;
use framelab_render_soft::{Colour, Light, Screen};
use glam::IVec2;

use crate::state::{Body, Camera, Figure, Hero, LevelArt, LevelClock, Nearby, phase_offset};

/// The hero always gives off this light, whatever his sprites are.
const HERO_GLOW: Glow = Glow { offset: (0, -30), radius: 150, colour: Colour::rgb(170, 140, 110) };
/// The share of its radius by which a flame's light grows and shrinks.
const FLICKER: f32 = 0.04;

pub(crate) fn draw_light(
    art: Res<LevelArt>,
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
    let lamps = art.lamps_reaching(camera.view()).map(|lamp| {
        let wave =
            if lamp.flickers { triangle(seconds * 2.3 + phase_offset(lamp.at)) } else { 0.0 };
        light(lamp.at, (lamp.glow.radius as f32 * (1.0 + FLICKER * wave)) as i32, lamp.glow.colour)
    });
    let carried = nearby.awake.iter().filter_map(|&entity| {
        let (body, figure, is_hero) = figures.get(entity).ok()?;
        let glow = if is_hero { HERO_GLOW } else { figure.glow? };
        let feet = body.drawn_at(clock.drawn_fraction()).round().as_ivec2();
        Some(light(feet + IVec2::from(glow.offset), glow.radius, glow.colour))
    });
    screen.list.light(art.stage.ambient, lamps.chain(carried));
}

/// A triangle wave between -1 and 1, with a period of 1.
fn triangle(phase: f32) -> f32 {
    (phase.fract() - 0.5).abs() * 4.0 - 1.0
}
