//! How the level looks. Nothing here changes the game.

mod figure;
mod gallery;
mod particles;
mod scene;
mod stage;
mod water;

use bevy_app::App;

pub use figure::{EntityPostUpdate, EntityPreUpdate, EntitySpriteUpdate};
pub(crate) use figure::{Figure, Pose, cast_shadow, dress};
pub use gallery::Gallery;
pub use particles::Particles;
pub(crate) use particles::move_particles;
pub(crate) use stage::{set_stage, strike_stage};
pub(crate) use water::splash;

/// The layers of sprites, from back to front.
pub mod layers {
    use framelab_render_soft::Layer;

    /// Behind the terrain.
    pub const SCENERY: Layer = Layer(10);
    /// Doors, chests and the like.
    pub const PROPS: Layer = Layer(20);
    /// Under every creature.
    pub const SHADOWS: Layer = Layer(30);
    /// Enemies.
    pub const ENEMIES: Layer = Layer(40);
    /// The hero.
    pub const HERO: Layer = Layer(50);
    /// Shots and loot: the last layer that is lit.
    pub const SHOTS: Layer = Layer(60);
    /// Over the light.
    pub const HUD: Layer = Layer(u8::MAX);
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Gallery>().init_resource::<Particles>().add_plugins(scene::plugin);
}
