//! Bringing a generated level to life, and clearing it away.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use framelab_levelgen::{Biome, Level, SpawnKind};
use framelab_sim::{Process, UnknownName, call_point};

use super::{Class, LevelClock, LevelPostUpdate, LevelUpdate, Roster, Terrain};
use crate::game::GameProcess;
use crate::props::Locks;
use crate::{Bestiary, Campaign, Gallery, Particles, Position, TheHero, hero, look, props};

/// Marks what goes when the level does.
#[derive(Component)]
pub(crate) struct OnLevel;

/// The level as it was generated. The resource changes each time that one is entered.
#[derive(Resource, Debug)]
pub struct CurrentLevel(pub Level);

/// The Level process, while there is one.
#[derive(Resource, Clone, Copy, Debug)]
pub(crate) struct LevelProcess(pub(crate) Entity);

/// Whether there is a level, and time passes in it.
pub fn level_is_running(world: &World) -> bool {
    world.get_resource::<LevelProcess>().is_some_and(|level| Process::is_running(world, level.0))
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
    look::set_stage(world, &level)?;
    bring_to_life(world, level)
}

/// What entering does once the level's picture is made: its entities and its process.
pub(crate) fn bring_to_life(world: &mut World, level: Level) -> Result<(), UnknownName> {
    world.insert_resource(Terrain { tiles: level.tiles.clone() });
    world.insert_resource(LevelClock::default());
    world.insert_resource(Locks::default());

    let hero = world.resource::<TheHero>().0;
    world.resource_mut::<Roster>().members = vec![(hero, Class::Hero)];
    hero::warp(world, Position::standing_in(level.entrance));
    let has_enemies = world.get_resource::<Campaign>().is_none_or(|campaign| campaign.has_enemies);
    for spawn in &level.spawns {
        if has_enemies || !matches!(spawn.kind, SpawnKind::Enemy { .. }) {
            props::spawn(world, spawn)?;
        }
    }
    world.insert_resource(CurrentLevel(level));

    let process = Process::new("Level").on_update(Update).on_post_update(PostUpdate);
    let process = world.spawn(process.on_dispose(Dispose)).id();
    // After the controller, whose input it uses, and before the camera, which follows it.
    let game = world.resource::<GameProcess>().0;
    world.entity_mut(game).insert_children(1, &[process]);
    world.insert_resource(LevelProcess(process));
    Ok(())
}

fn clear_away(
    entities: Query<Entity, With<OnLevel>>,
    mut roster: ResMut<Roster>,
    mut particles: ResMut<Particles>,
    mut commands: Commands,
) {
    commands.queue(look::strike_stage);
    roster.members.clear();
    particles.clear();
    entities.iter().for_each(|entity| commands.entity(entity).despawn());
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Update;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct PostUpdate;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Dispose;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, call_point::<LevelUpdate>)
        .add_systems(PostUpdate, call_point::<LevelPostUpdate>)
        .add_systems(Dispose, clear_away);
}
