//! The Level process: starting it on a generated level, and despawning the level when it ends.

mod can_update;
mod crowding;
mod culling;
mod hashing;
mod update;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use framelab_levelgen::{Biome, Level, SpawnKind, TileMap};
use framelab_sim::{Process, UnknownName, call_point};

pub use can_update::{EntityCanUpdate, MobCanUpdate};
pub use update::{LevelPostUpdate, LevelUpdate};

use crate::enemy::Bestiary;
use crate::state::{
    Campaign, Class, CurrentLevel, Gallery, GameProcess, LevelArt, LevelClock, LevelMeters,
    LevelProcess, Locks, Nearby, OnLevel, Particles, Position, Roster, Terrain, TheHero,
};
use crate::{hero, look, props, run_now};

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Terrain { tiles: TileMap::solid(0, 0) })
        .init_resource::<LevelClock>()
        .init_resource::<LevelMeters>()
        .init_resource::<Nearby>()
        .init_resource::<Roster>()
        .add_plugins(update::plugin)
        .add_systems(OnUpdate, call_point::<LevelUpdate>)
        .add_systems(OnPostUpdate, call_point::<LevelPostUpdate>)
        .add_systems(OnDispose, despawn_level);
}

/// Checks that the game has all the art and the enemies that any level of `biome` may name.
pub fn check_biome(world: &World, biome: &Biome) -> Result<(), UnknownName> {
    look::look_named(biome.look())?;
    biome
        .scenery_names()
        .try_for_each(|name| world.resource::<Gallery>().scenery(name).map(drop))?;
    biome.enemy_kinds().try_for_each(|kind| world.resource::<Bestiary>().kind(kind).map(drop))
}

/// Starts the Level process on `level`, with the hero at its entrance.
pub fn enter_level(world: &mut World, level: Level) -> Result<(), UnknownName> {
    run_now(world, look::build_level_art, &level)?;
    start_level(world, level)
}

/// Spawns the level's entities and its process. Its art must have been built.
pub(crate) fn start_level(world: &mut World, level: Level) -> Result<(), UnknownName> {
    world.insert_resource(Terrain { tiles: level.tiles.clone() });
    world.resource_mut::<LevelClock>().begin_level();
    world.insert_resource(Locks::default());

    let hero = world.resource::<TheHero>().0;
    world.resource_mut::<Roster>().members = vec![(hero, Class::Hero)];
    run_now(world, hero::warp, Position::standing_in(level.entrance));
    let has_enemies = world.get_resource::<Campaign>().is_none_or(|campaign| campaign.has_enemies);
    for spawn in &level.spawns {
        if has_enemies || !matches!(spawn.kind, SpawnKind::Enemy { .. }) {
            props::spawn(world, spawn)?;
        }
    }
    world.insert_resource(CurrentLevel(level));

    let process = Process::new("Level").on_update(OnUpdate).on_post_update(OnPostUpdate);
    let process = world.spawn(process.on_dispose(OnDispose)).id();
    // After the controller, whose input it uses, and before the camera, which follows it.
    let game = world.resource::<GameProcess>().0;
    world.entity_mut(game).insert_children(1, &[process]);
    world.insert_resource(LevelProcess(process));
    Ok(())
}

fn despawn_level(
    entities: Query<Entity, With<OnLevel>>,
    mut roster: ResMut<Roster>,
    mut particles: ResMut<Particles>,
    mut commands: Commands,
) {
    commands.remove_resource::<LevelArt>();
    roster.members.clear();
    particles.live.clear();
    entities.iter().for_each(|entity| commands.entity(entity).despawn());
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct OnUpdate;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct OnPostUpdate;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct OnDispose;
