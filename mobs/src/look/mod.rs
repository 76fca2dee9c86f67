//! How the level looks. Nothing here changes the game, though a fixture's pose is also its state.

mod figure;
mod lighting;
mod particles;
mod scenery;
mod water;

use bevy_app::App;

pub use figure::{EntityPostUpdate, EntityPreUpdate, EntitySpriteUpdate};
pub(crate) use figure::{NewSprite, insert_sprite};
pub(crate) use lighting::draw_light;
pub(crate) use particles::{draw_particles, move_particles};
pub(crate) use scenery::{
    animate_scenery, build_level_art, draw_backdrop, draw_terrain, look_named,
};
pub(crate) use water::{draw_water, splash};

use crate::state::{Gallery, Particles};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Gallery>().init_resource::<Particles>();
}
