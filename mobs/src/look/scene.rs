//! The picture, from back to front.

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_art::{Glow, StageLayer};
use framelab_render_soft::{Colour, DrawSet, Light, Screen, draw_sprites_up_to};
use framelab_sim::Draw;
use glam::IVec2;

use super::stage::{Set, animate_scenery, out_of_step};
use super::{Figure, layers, particles, water};
use crate::game::Loading;
use crate::level::{LevelClock, Nearby};
use crate::{Body, Camera, Hero, hud};

/// The hero is never left in the dark, whatever he wears.
const HERO_GLOW: Glow = Glow { offset: (0, -30), radius: 150, colour: Colour::rgb(170, 140, 110) };
/// How much of its reach a flame's light gains and loses.
const FLICKER: f32 = 0.04;

pub(super) fn plugin(app: &mut App) {
    let level = (
        draw_backdrop,
        animate_scenery,
        draw_sprites_up_to(layers::SCENERY),
        draw_terrain,
        draw_sprites_up_to(layers::SHOTS),
        water::draw_water,
        draw_light,
        particles::draw_particles,
    );
    let hud = (hud::draw_enemy_bars, hud::draw_minimap, draw_sprites_up_to(layers::HUD));
    let over_hud = (hud::draw_life, hud::draw_caption);
    let scene = (level.chain(), hud.chain(), over_hud.chain()).chain();
    let is_playing =
        |set: Option<Res<Set>>, loading: Option<Res<Loading>>| set.is_some() && loading.is_none();
    app.add_systems(Draw, scene.in_set(DrawSet::Scene).run_if(is_playing));
}

fn draw_backdrop(set: Res<Set>, mut screen: ResMut<Screen>) {
    draw_tiles(&set.stage.behind, &mut screen);
}

fn draw_terrain(set: Res<Set>, mut screen: ResMut<Screen>) {
    draw_tiles(&set.stage.terrain, &mut screen);
}

fn draw_tiles(layers: &[StageLayer], screen: &mut Screen) {
    for layer in layers {
        let scroll = (screen.scroll.as_vec2() * layer.parallax).round().as_ivec2();
        screen.list.tiles(&layer.tiles, scroll.x, scroll.y);
    }
}

fn draw_light(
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
