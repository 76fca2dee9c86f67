//! The bestiary, and spawning enemies. Kinds differ only in their data and their minds.

mod minds;
mod think;
mod update;

use std::sync::Arc;

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_levelgen::LockId;
use framelab_render_soft::Colour;
use framelab_sim::{Ledger, Seed, UnknownName};

pub use think::{MobFixedUpdate, MobThink};
pub use update::{MobPostUpdate, MobPreUpdate};

use crate::look::NewSprite;
use crate::new_entity::NewEntity;
use crate::state::{
    Body, Camera, Class, Drops, Figure, Health, Hurtbox, Kind, LevelMeters, Mind, Mob, Pose,
    Position, Shape, Stance, Team, Timer, layers, level_is_running,
};

const ELITE_LIFE: f32 = 4.0;
const ELITE_TINT: Colour = Colour::rgb(255, 190, 90);
const POSES: [(Pose, &str); 5] = [
    (Pose::Idle, "idle"),
    (Pose::Run, "walk"),
    (Pose::WindUp, "windup"),
    (Pose::Attack, "strike"),
    (Pose::Hurt, "hurt"),
];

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
    #[doc(hidden)]
    pub guards: Option<LockId>,
}

/// Spawns `enemy` with its feet at `position`.
pub fn spawn_enemy(
    world: &mut World,
    enemy: Enemy,
    position: Position,
) -> Result<Entity, UnknownName> {
    let Enemy { kind, is_elite, life, is_mind_locked, guards } = enemy;
    let (kind, mind) = world.resource::<Bestiary>().kind(kind)?;
    let usual_life = kind.life * if is_elite { ELITE_LIFE } else { 1.0 };
    let life = life.map_or(usual_life, |life| life.max(1.0));
    let drops =
        Drops { gold: kind.gold, cells: if is_elite { 4 } else { 1 }, food: is_elite.into() };
    let clips = POSES.map(|(pose, name)| (pose, format!("{}.{name}", kind.name)));
    let mut figure = Figure::default();
    figure.tint = if is_elite { ELITE_TINT } else { Colour::WHITE };

    let mob = Mob {
        target: None,
        stance: Stance::Resting,
        is_mind_locked,
        is_steered: false,
        timer: Timer::default(),
        kind,
        mind,
        is_elite,
        guards,
    };
    let fighter = (Health::new(life), Hurtbox::CREATURE, Team::Level, drops);
    let body = Body::new(position, Shape::CREATURE);
    // The mobs that a level starts with are made behind its loading screen.
    if level_is_running(world) && world.resource::<Camera>().view().contains(body.feet()) {
        let meter = world.resource::<LevelMeters>().mob_appears;
        world.resource_mut::<Ledger>().count(meter, 1);
    }
    let entity = NewEntity::new(Class::Mob, (mob, body, figure, fighter));
    Ok(entity.with(NewSprite::shadow()).with(NewSprite::new(layers::ENEMIES, clips)).spawn(world))
}

pub(crate) fn plugin(app: &mut App) {
    let random = think::PatrolRandom(app.world().resource::<Seed>().stream("minds"));
    app.insert_resource(Bestiary::load()).insert_resource(random);
}

/// Every kind of enemy, with its mind.
#[derive(Resource, Debug)]
pub struct Bestiary(Vec<(Arc<Kind>, &'static dyn Mind)>);

impl Bestiary {
    fn load() -> Self {
        let entries = Kind::all().into_iter().map(|kind| {
            let mind =
                minds::named(&kind.mind).unwrap_or_else(|error| panic!("bestiary.ron: {error}"));
            (Arc::new(kind), mind)
        });
        Self(entries.collect())
    }

    /// The name of every kind.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(kind, _)| kind.name.as_str())
    }

    pub(crate) fn kind(&self, name: &str) -> Result<(Arc<Kind>, &'static dyn Mind), UnknownName> {
        UnknownName::choose("enemy", name, self.names().zip(&self.0)).cloned()
    }
}
