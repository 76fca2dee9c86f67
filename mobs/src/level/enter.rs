//! Bringing a generated level to life, and clearing it away.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use framelab_art::Art;
use framelab_levelgen::{Cell, Level, Link, Room, SpawnKind};
use framelab_sim::{Ledger, Process, UnknownName, call_point};

use super::{Class, LevelClock, LevelPostUpdate, LevelUpdate, Roster, Terrain};
use crate::game::GameProcess;
use crate::props::Locks;
use crate::{Bestiary, Gallery, Particles, Position, TheHero, hero, look, props};

/// Marks what goes when the level does.
#[derive(Component)]
pub(crate) struct OnLevel;

/// The shape of the running level.
#[derive(Resource, Debug, Default)]
pub(crate) struct Layout {
    pub(crate) entrance: Cell,
    pub(crate) rooms: Vec<Room>,
    pub(crate) links: Vec<Link>,
}

/// The Level process, while there is one.
#[derive(Resource, Clone, Copy, Debug)]
pub(crate) struct LevelProcess(pub(crate) Entity);

/// Whether there is a level, and time passes in it.
pub fn level_is_running(world: &World) -> bool {
    world.get_resource::<LevelProcess>().is_some_and(|level| Process::is_running(world, level.0))
}

/// Checks that the game has the art and the enemies that `level` names.
fn check_level(world: &World, level: &Level) -> Result<(), UnknownName> {
    if !Art::LOOKS.contains(&level.look.as_str()) {
        return Err(UnknownName::new("look", &level.look, Art::LOOKS.iter().copied()));
    }
    for piece in &level.scenery {
        world.resource::<Gallery>().scenery(&piece.name)?;
    }
    for spawn in &level.spawns {
        if let SpawnKind::Enemy { kind, .. } = &spawn.kind {
            world.resource::<Bestiary>().kind(kind)?;
        }
    }
    Ok(())
}

/// Starts the Level process on `level`, with the hero at its entrance.
pub fn enter_level(world: &mut World, level: Level) -> Result<(), UnknownName> {
    check_level(world, &level)?;
    look::set_stage(world, &level)?;
    let Level { tiles, entrance, spawns, rooms, links, .. } = level;
    world.insert_resource(Terrain { tiles });
    world.insert_resource(Layout { entrance, rooms, links });
    world.insert_resource(LevelClock::default());
    world.insert_resource(Locks::default());

    let hero = world.resource::<TheHero>().0;
    world.resource_mut::<Roster>().members = vec![(hero, Class::Hero)];
    hero::warp(world, Position::standing_in(entrance));
    for spawn in &spawns {
        props::spawn(world, spawn)?;
    }

    let process = Process::new("Level").on_update(Update).on_post_update(PostUpdate);
    let process = world.spawn(process.on_dispose(Dispose)).id();
    // After the controller, whose input it uses, and before the camera, which follows it.
    let game = world.resource::<GameProcess>().0;
    world.entity_mut(game).insert_children(1, &[process]);
    world.insert_resource(LevelProcess(process));

    // The only collection that the game ever asks for.
    world.resource_mut::<Ledger>().collect_host_heap();
    Ok(())
}

fn clear_away(
    entities: Query<Entity, With<OnLevel>>,
    mut roster: ResMut<Roster>,
    mut particles: ResMut<Particles>,
    mut commands: Commands,
) {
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
