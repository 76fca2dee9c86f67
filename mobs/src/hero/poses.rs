//! How the hero looks: his outfit, his pose, and the flame on his head.

use bevy_ecs::prelude::*;
use framelab_sim::{Nanos, ProcessTime, hook_point};
use glam::Vec2;

use crate::look::NewSprite;
use crate::state::{Abilities, Body, Figure, Hero, LevelClock, Particles, Pose, Weapons, layers};

const POSES: [(Pose, &str); 8] = [
    (Pose::Idle, "idle"),
    (Pose::Run, "run"),
    (Pose::Jump, "jump"),
    (Pose::Fall, "fall"),
    (Pose::Climb, "climb"),
    (Pose::Attack, "attack"),
    (Pose::Hurt, "hurt"),
    (Pose::Crouch, "crouch"),
];
const FLAME_HEIGHT: f32 = 47.0;
const CROUCHING_FLAME_HEIGHT: f32 = 36.0;
const FLAME_PERIOD: Nanos = Nanos::from_millis(20);

/// The hero's sprites, from back to front.
pub(super) fn sprites() -> impl Iterator<Item = NewSprite> {
    let outfit = ["body", "scarf", "head"].map(|part| {
        let clips = POSES.map(|(pose, name)| (pose, format!("hero.{part}.{name}")));
        NewSprite::new(layers::HERO, clips)
    });
    [NewSprite::shadow()].into_iter().chain(outfit)
}

pub(super) fn choose_pose(
    In((entity, stick)): In<(Entity, Vec2)>,
    mut heroes: Query<(&Hero, &Body, &Weapons, &mut Figure)>,
) {
    let Ok((hero, body, weapons, mut figure)) = heroes.get_mut(entity) else { return };
    figure.is_held = hero.is_climbing && stick.y == 0.0;
    figure.set_pose(match () {
        () if hero.staggering.is_running() => Pose::Hurt,
        () if hero.is_climbing => Pose::Climb,
        () if weapons.is_attacking() => Pose::Attack,
        () if !body.on_ground && body.velocity.y < 0.0 => Pose::Jump,
        () if !body.on_ground => Pose::Fall,
        () if stick.x != 0.0 => Pose::Run,
        () if stick.y > 0.0 => Pose::Crouch,
        () => Pose::Idle,
    });
}

hook_point! {
    /// Feeds the flame on the hero's head, which leans away from the stick's x.
    UpdateHeadFx = "HeroHead.updateHeadFx", update_head_fx((Entity, f32)) -> (),
    called by "Hero.postUpdate"
}

fn update_head_fx(
    In((hero, lean)): In<(Entity, f32)>,
    heroes: Query<(&Body, &Figure)>,
    abilities: Res<Abilities>,
    clock: Res<LevelClock>,
    time: Res<ProcessTime>,
    mut particles: ResMut<Particles>,
) {
    let Some((body, figure)) = heroes.get(hero).ok().filter(|_| abilities.flame) else { return };
    let height = if figure.pose() == Pose::Crouch { CROUCHING_FLAME_HEIGHT } else { FLAME_HEIGHT };
    let head = body.drawn_at(clock.drawn_fraction()) + Vec2::new(lean * 4.0, -height);
    for _ in 0..clock.ticks(FLAME_PERIOD, time.dt) {
        particles.flame(head, body.velocity.x * 0.8 - lean * 20.0);
    }
}
