//! An entity's sprites: which pose they show, and where.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use framelab_art::{Clip, Glow};
use framelab_render_soft::{Colour, Layer, Sprite};
use framelab_sim::{ProcessTime, hook_point};

use super::{Gallery, layers};
use crate::Body;
use crate::level::LevelClock;

const FLASH_SECONDS: f32 = 0.08;

/// What an entity is seen to be doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Pose {
    #[default]
    Idle,
    Run,
    Jump,
    Fall,
    Climb,
    Crouch,
    WindUp,
    Attack,
    Hurt,
    /// A prop that is open, pressed or lit.
    Active,
}

const POSES: usize = Pose::Active as usize + 1;

/// The pose that an entity's sprites share.
#[derive(Component, Debug)]
pub(crate) struct Figure {
    pose: Pose,
    seconds_in_pose: f32,
    flash_seconds: f32,
    /// The animation stands still.
    pub(crate) is_held: bool,
    pub(crate) tint: Colour,
    /// The light that its present pose gives.
    pub(super) glow: Option<Glow>,
}

impl Default for Figure {
    fn default() -> Self {
        Self {
            pose: Pose::Idle,
            seconds_in_pose: 0.0,
            flash_seconds: 0.0,
            is_held: false,
            tint: Colour::WHITE,
            glow: None,
        }
    }
}

impl Figure {
    pub(crate) fn pose(&self) -> Pose {
        self.pose
    }

    pub(crate) fn set_pose(&mut self, pose: Pose) {
        if pose != self.pose {
            (self.pose, self.seconds_in_pose) = (pose, 0.0);
        }
    }

    pub(crate) fn flash(&mut self) {
        self.flash_seconds = FLASH_SECONDS;
    }
}

/// One sprite of a figure, as a child of its entity.
#[derive(Component)]
struct Part {
    clips: [Arc<Clip>; POSES],
    is_shadow: bool,
}

/// Gives `entity` one more sprite. A pose that `clips` lacks shows the first of them.
pub(crate) fn dress(
    world: &mut World,
    entity: Entity,
    layer: Layer,
    clips: &[(Pose, impl AsRef<str>)],
) {
    let mut gallery = world.resource_mut::<Gallery>();
    let Some(first) = clips.first().map(|(_, name)| gallery.clip(name.as_ref())) else { return };
    let is_shadow = layer == layers::SHADOWS;
    let mut part = Part { clips: std::array::from_fn(|_| first.clone()), is_shadow };
    for (pose, name) in clips {
        part.clips[*pose as usize] = gallery.clip(name.as_ref());
    }
    let feet = world.get::<Body>(entity).map(Body::feet).unwrap_or_default();
    let sprite = Sprite::new(world, first.frame_at(0.0), layer, feet.as_ivec2());
    world.entity_mut(entity).insert_if_new(Figure::default()).with_child((sprite, part));
}

pub(crate) fn cast_shadow(world: &mut World, entity: Entity) {
    dress(world, entity, layers::SHADOWS, &[(Pose::Idle, "shadow")]);
}

hook_point! {
    /// An entity's work in each frame, before any fixed step: the flash of a hit fades.
    EntityPreUpdate = "Entity.preUpdate", pre_update(Entity) -> (),
    called by "Level.update and Hero.preUpdate"
}

fn pre_update(In(entity): In<Entity>, mut figures: Query<&mut Figure>, time: Res<ProcessTime>) {
    if let Ok(mut figure) = figures.get_mut(entity) {
        figure.flash_seconds = (figure.flash_seconds - time.dt.seconds() as f32).max(0.0);
    }
}

hook_point! {
    /// An entity's work in each frame, after every update: its animation plays on.
    EntityPostUpdate = "Entity.postUpdate", post_update(Entity) -> (),
    called by "Level.postUpdate and Hero.postUpdate"
}

fn post_update(In(entity): In<Entity>, mut figures: Query<&mut Figure>, time: Res<ProcessTime>) {
    if let Ok(mut figure) = figures.get_mut(entity)
        && !figure.is_held
    {
        figure.seconds_in_pose += time.dt.seconds() as f32;
    }
}

hook_point! {
    /// Moves an entity's sprites to it, part of the way from its last fixed step to this one.
    EntitySpriteUpdate = "Entity.spriteUpdate", sprite_update(Entity) -> (),
    called by "Level.postUpdate"
}

fn sprite_update(
    In(entity): In<Entity>,
    mut figures: Query<(&Body, &mut Figure, &Children)>,
    mut parts: Query<(&mut Sprite, &Part)>,
    clock: Res<LevelClock>,
) {
    let Ok((body, mut figure, children)) = figures.get_mut(entity) else { return };
    let position = body.drawn_at(clock.accumulator.fraction()).round().as_ivec2();
    figure.glow = None;
    for &child in children {
        let Ok((mut sprite, part)) = parts.get_mut(child) else { continue };
        let clip = &part.clips[figure.pose as usize];
        (sprite.region, sprite.position) = (clip.frame_at(figure.seconds_in_pose), position);
        if part.is_shadow {
            sprite.visible = body.on_ground;
        } else {
            (sprite.mirrored, sprite.tint) = (body.facing < 0.0, figure.tint);
            sprite.flash = figure.flash_seconds > 0.0;
            figure.glow = figure.glow.or(clip.glow);
        }
    }
}
