//! The order in which a frame is drawn, from back to front.

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_render_soft::{DrawSet, draw_sprites_up_to};
use framelab_sim::Draw;

use crate::state::{LevelArt, Loading, layers};
use crate::{hud, look};

pub(super) fn plugin(app: &mut App) {
    let level = (
        look::draw_backdrop,
        look::animate_scenery,
        draw_sprites_up_to(layers::SCENERY),
        look::draw_terrain,
        draw_sprites_up_to(layers::SHOTS),
        look::draw_water,
        look::draw_light,
        look::draw_particles,
    );
    let hud = (hud::draw_enemy_bars, hud::draw_minimap, draw_sprites_up_to(layers::HUD));
    let over_hud = (hud::draw_life, hud::draw_caption);
    let scene = (level.chain(), hud.chain(), over_hud.chain()).chain();
    let is_playing = |art: Option<Res<LevelArt>>, loading: Option<Res<Loading>>| {
        art.is_some() && loading.is_none()
    };
    app.add_systems(Draw, scene.in_set(DrawSet::Scene).run_if(is_playing));
}
