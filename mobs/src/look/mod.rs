//! How the level looks. Nothing here changes the game, though a fixture's pose is also its state.

mod figure;
mod gallery;
mod lighting;
mod particles;
mod stage;
mod water;

use bevy_app::App;

pub use figure::{EntityPostUpdate, EntityPreUpdate, EntitySpriteUpdate};
pub(crate) use figure::{Figure, Pose, cast_shadow, dress};
pub use gallery::Gallery;
pub(crate) use lighting::draw_light;
pub use particles::Particles;
pub(crate) use particles::{draw_particles, move_particles};
pub(crate) use stage::{
    Set, animate_scenery, draw_backdrop, draw_terrain, look_named, set_stage, strike_stage,
};
pub(crate) use water::{draw_water, splash};

/// The layers of sprites, from back to front.
pub mod layers {
    use framelab_render_soft::Layer;

    /// Behind the terrain.
    pub(crate) const SCENERY: Layer = Layer(10);
    /// Doors, chests and the like.
    pub const PROPS: Layer = Layer(20);
    /// Under every creature.
    pub(crate) const SHADOWS: Layer = Layer(30);
    /// Enemies.
    pub(crate) const ENEMIES: Layer = Layer(40);
    /// The hero.
    pub const HERO: Layer = Layer(50);
    /// Shots and loot: the last layer that is lit.
    pub(crate) const SHOTS: Layer = Layer(60);
    /// Over the light.
    pub const HUD: Layer = Layer(u8::MAX);
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Gallery>().init_resource::<Particles>();
}
