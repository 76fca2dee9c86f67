//! The layers of sprites, from back to front.

use framelab_render_soft::Layer;

/// Scenery, which is behind the terrain.
pub(crate) const SCENERY: Layer = Layer(10);
/// Doors, chests and the like.
pub const PROPS: Layer = Layer(20);
/// Shadows, which are behind every creature.
pub(crate) const SHADOWS: Layer = Layer(30);
pub(crate) const ENEMIES: Layer = Layer(40);
/// The hero.
pub const HERO: Layer = Layer(50);
/// Shots and loot: the last layer that is lit.
pub(crate) const SHOTS: Layer = Layer(60);
/// The HUD, which is drawn after the lighting.
pub const HUD: Layer = Layer(u8::MAX);
