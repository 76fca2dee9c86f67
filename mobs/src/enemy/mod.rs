//! Enemies: what all of them share. What tells them apart is in the bestiary and the minds.

mod bestiary;
mod minds;
mod sight;
mod think;

use std::sync::Arc;

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_levelgen::LockId;
use framelab_render_soft::Colour;
use framelab_sim::UnknownName;

pub use bestiary::Bestiary;
use bestiary::Kind;
pub use think::{MobFixedUpdate, MobThink};

use crate::body::Shape;
use crate::level::{Class, join, steps};
use crate::look::{Figure, Pose, cast_shadow, dress, layers};
use crate::props::Drops;
use crate::{Body, Health, Hurtbox, Position, Team};

const ELITE_LIFE: f32 = 4.0;
const ELITE_DAMAGE: f32 = 1.5;
const ELITE_TINT: Colour = Colour::rgb(255, 190, 90);
const POSES: [(Pose, &str); 5] = [
    (Pose::Idle, "idle"),
    (Pose::Run, "walk"),
    (Pose::WindUp, "windup"),
    (Pose::Attack, "strike"),
    (Pose::Hurt, "hurt"),
];

/// Where an enemy is in its round of looking, closing in and attacking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stance {
    /// It has no target, and stands.
    Resting,
    /// It has no target, and walks.
    Patrolling,
    /// Its mind is deciding what to do about its target.
    Engaging,
    /// Its target has got behind it, and it is turning round.
    Turning,
    /// It is about to attack, and shows it.
    WindingUp,
    /// It has attacked, and cannot act yet.
    Recovering,
    /// It has been hit, and cannot act yet.
    Reeling,
}

/// An enemy.
#[derive(Component, Debug)]
pub struct Mob {
    /// Whom it is after.
    pub target: Option<Entity>,
    /// What it is doing.
    pub stance: Stance,
    /// A locked mind notices nothing and wants nothing.
    pub is_mind_locked: bool,
    /// A mod sets its speed, so the ground does not slow it.
    pub is_steered: bool,
    /// Fixed steps until the stance ends.
    steps_left: u16,
    kind: Arc<Kind>,
    is_elite: bool,
    pub(crate) guards: Option<LockId>,
}

impl Mob {
    /// Its name in the [`Bestiary`].
    pub fn species(&self) -> &str {
        &self.kind.name
    }

    /// A hit interrupts whatever it was doing, unless it is an elite.
    pub(crate) fn reel(&mut self, figure: &mut Figure) {
        if !self.is_elite {
            self.take_stance(Stance::Reeling, steps(0.35));
            figure.set_pose(Pose::Hurt);
        }
    }

    /// Whether it stops a hit that would knock it towards `side`.
    pub(crate) fn blocks(&self, body: &Body, side: f32) -> bool {
        side * body.facing < 0.0 && self.kind.mind.guards_its_front(self.stance)
    }

    fn take_stance(&mut self, stance: Stance, steps: u16) {
        (self.stance, self.steps_left) = (stance, steps);
    }

    fn damage(&self) -> f32 {
        self.kind.damage * if self.is_elite { ELITE_DAMAGE } else { 1.0 }
    }
}

/// An enemy to spawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Enemy<'a> {
    /// Its kind in the [`Bestiary`].
    pub kind: &'a str,
    /// An elite has more life, hits harder and does not reel.
    pub is_elite: bool,
    /// Its life, if not that of its kind. It is at least 1.
    pub life: Option<f32>,
    /// See [`Mob::is_mind_locked`].
    pub is_mind_locked: bool,
    /// The challenge door that stays shut while it lives.
    pub guards: Option<LockId>,
}

/// Spawns `enemy` with its feet at `position`.
pub fn spawn_enemy(
    world: &mut World,
    enemy: Enemy,
    position: Position,
) -> Result<Entity, UnknownName> {
    let Enemy { kind, is_elite, life, is_mind_locked, guards } = enemy;
    let kind = world.resource::<Bestiary>().kind(kind)?;
    let life = life
        .map(|life| life.max(1.0))
        .unwrap_or(kind.life * if is_elite { ELITE_LIFE } else { 1.0 });
    let drops =
        Drops { gold: kind.gold, cells: if is_elite { 4 } else { 1 }, food: is_elite.into() };
    let clips = POSES.map(|(pose, name)| (pose, format!("{}.{name}", kind.name)));
    let mut figure = Figure::default();
    figure.tint = if is_elite { ELITE_TINT } else { Colour::WHITE };

    let stance = Stance::Resting;
    let mob = Mob {
        target: None,
        stance,
        is_mind_locked,
        is_steered: false,
        steps_left: 0,
        kind,
        is_elite,
        guards,
    };
    let fighter = (Health::new(life), Hurtbox::CREATURE, Team::Level, drops);
    let body = Body::new(position, Shape::CREATURE);
    let entity = join(world, Class::Mob, (mob, body, figure, fighter));
    cast_shadow(world, entity);
    dress(world, entity, layers::ENEMIES, &clips);
    Ok(entity)
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Bestiary>().init_resource::<think::Whims>();
}
