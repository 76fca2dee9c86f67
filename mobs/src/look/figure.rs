//! An entity's sprites: which pose they show, and where.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use framelab_art::Clip;
use framelab_render_soft::{Layer, RegionId, Sprite};
use framelab_sim::{ProcessTime, hook_point};
use glam::IVec2;

use crate::state::{Body, Figure, Gallery, LevelClock, Pose, layers};

const POSES: usize = Pose::Active as usize + 1;

/// One sprite of a figure, as a child of its entity.
#[derive(Component)]
struct Part {
    clips: [Arc<Clip>; POSES],
    is_shadow: bool,
}

/// A sprite that is yet to be added to an entity.
pub(crate) struct NewSprite {
    layer: Layer,
    clips: Vec<(Pose, String)>,
}

impl NewSprite {
    /// `clips` names the clip for each pose. A pose that it lacks shows the first clip.
    pub(crate) fn new<const N: usize>(layer: Layer, clips: [(Pose, impl Into<String>); N]) -> Self {
        Self { layer, clips: clips.map(|(pose, name)| (pose, name.into())).into() }
    }

    pub(crate) fn shadow() -> Self {
        Self::new(layers::SHADOWS, [(Pose::Idle, "shadow")])
    }

    pub(crate) fn add_to(self, world: &mut World, entity: Entity) {
        let mut gallery = world.resource_mut::<Gallery>();
        let Some(first) = self.clips.first().map(|(_, name)| gallery.clip(name)) else { return };
        let is_shadow = self.layer == layers::SHADOWS;
        let mut part = Part { clips: std::array::from_fn(|_| first.clone()), is_shadow };
        for (pose, name) in self.clips {
            part.clips[pose as usize] = gallery.clip(&name);
        }
        let feet = world.get::<Body>(entity).map(Body::feet).unwrap_or_default();
        let sprite = Sprite::new(world, first.frame_at(0.0), self.layer, feet.as_ivec2());
        world.entity_mut(entity).insert_if_new(Figure::default()).with_child((sprite, part));
    }
}

/// A command that inserts a sprite, once `adjust` has set its other fields. It is a command because
/// `Sprite::new` needs the world, to number sprites in spawn order.
pub(crate) fn insert_sprite(
    region: RegionId,
    layer: Layer,
    at: IVec2,
    adjust: impl FnOnce(&mut Sprite) + Send + 'static,
) -> impl EntityCommand {
    move |mut entity: EntityWorldMut| {
        let mut sprite = entity.world_scope(|world| Sprite::new(world, region, layer, at));
        adjust(&mut sprite);
        entity.insert(sprite);
    }
}

hook_point! {
    /// An entity's work in each frame, before any fixed step: the flash of a hit fades.
    EntityPreUpdate = "Entity.preUpdate", pre_update(Entity) -> (),
    called by "Level.update, Hero.preUpdate and Mob.preUpdate"
}

fn pre_update(In(entity): In<Entity>, mut figures: Query<&mut Figure>, time: Res<ProcessTime>) {
    if let Ok(mut figure) = figures.get_mut(entity) {
        figure.flash_seconds = (figure.flash_seconds - time.dt.seconds() as f32).max(0.0);
    }
}

hook_point! {
    /// An entity's work in each frame, after every update: its animation plays on.
    EntityPostUpdate = "Entity.postUpdate", post_update(Entity) -> (),
    called by "Level.postUpdate, Hero.postUpdate and Mob.postUpdate"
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
    let position = body.drawn_at(clock.drawn_fraction()).round().as_ivec2();
    figure.glow = None;
    for &child in children {
        let Ok((mut sprite, part)) = parts.get_mut(child) else { continue };
        let clip = &part.clips[figure.pose() as usize];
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
