use std::ffi::c_int;

use bevy_ecs::prelude::*;
use framelab_levelgen::Tile;
use framelab_mobs::{
    Bestiary, Body, Enemy, MOST_ENTITIES, Missile, Position, Presence, Roster, Team, Terrain,
    TheHero, level_is_running, shoot, spawn_enemy, within_level,
};
use framelab_sim::UnknownName;
use glam::Vec2;

use super::unit::{KINDS, name_of};
use crate::binding::{Object, Returned, Table, Tag, TheCamera, Unit, Vector, bindings, typed};
use crate::vm::{Error, Stack};

const MISSILES: [(&str, Missile); 2] = [("arrow", Missile::Arrow), ("grenade", Missile::Grenade)];

bindings! {
    /// The level. A `kind` is one that `Unit.kind` returns, and a search without one finds every kind. A search
    /// fills the table `into` if it is given one, and so makes no garbage.
    mod World;

    /// The hero, who lives on from level to level.
    fn hero(stack) -> Unit {
        Unit(stack.with_world(|world| world.resource::<TheHero>().0)?)
    }

    /// The camera.
    fn camera(_) -> TheCamera {
        TheCamera(())
    }

    /// Whether there is a level, and not the loading screen. When a level ends, its units die.
    fn is_running(stack) -> bool {
        stack.with_world(|world| level_is_running(world))?
    }

    /// Whether a place is inside a wall or a shut door.
    fn is_solid(stack, position: Vector) -> bool {
        let cell = Position::from_pixels(position.flat()?).cell;
        stack.with_world(|world| world.resource::<Terrain>().tiles.get(cell) == Tile::Solid)?
    }

    /// Spawns an enemy with its feet at `position`. Its `species` is `"zombie"`, `"archer"` or any
    /// other of the bestiary.
    fn spawn(stack, species: &str, position: Vector, life: Option<f32>) -> Unit {
        let position = position.flat()?;
        stack.with_world(|world| {
            let names = world.resource::<Bestiary>().names().map(|name| (name, ()));
            UnknownName::choose("species", species, names).map_err(|unknown| unknown.to_string())?;
            let position = Position::from_pixels(room_at(world, position)?);
            let enemy = Enemy { kind: species, life, ..Enemy::default() };
            spawn_enemy(world, enemy, position).map(Unit).map_err(|unknown| unknown.to_string())
        })??
    }

    /// Fires one of the hero's missiles. An `"arrow"` flies for 1.5 s or until it hits, and a
    /// `"grenade"` falls and then bursts.
    fn shoot(stack, missile: &str, position: Vector, velocity: Vector, damage: f32) -> Unit {
        let missile = UnknownName::choose("missile", missile, MISSILES).map_err(|it| it.to_string())?;
        let (position, velocity) = (position.flat()?, velocity.flat()?);
        stack.with_world(|world| {
            room_at(world, position).map(|from| Unit(shoot(world, missile, Team::Hero, damage, from, velocity)))
        })??
    }

    /// Removes a unit, with no death and no loot. The hero, doors and sprites cannot be removed.
    fn destroy(stack, unit: Unit) {
        stack.with_world(|world| {
            use framelab_mobs::Class;
            let class = world.get::<Class>(unit.0).copied().filter(|it| !matches!(it, Class::Hero | Class::Door));
            class.and(world.get_mut::<Presence>(unit.0)).map(|mut presence| presence.in_game = false)
        })?
        .ok_or("the hero, doors and sprites cannot be destroyed")?
    }

    /// Every unit of the level, oldest first.
    fn units(stack, kind: Option<&str>, into: Option<Table>) -> Found {
        search(stack, Vec2::ZERO, f32::INFINITY, kind)?;
        Found(into)
    }

    /// The units whose feet are within `radius` of `position`, oldest first.
    fn units_near(stack, position: Vector, radius: f32, kind: Option<&str>, into: Option<Table>) -> Found {
        search(stack, position.flat()?, radius, kind)?;
        Found(into)
    }

    /// The nearest unit within `radius` of `position`, if there is one.
    fn nearest(stack, position: Vector, radius: f32, kind: Option<&str>) -> Option<Unit> {
        search(stack, position.flat()?, radius, kind)?
    }
}

fn room_at(world: &World, position: Vec2) -> Result<Vec2, String> {
    if !level_is_running(world) {
        Err("a level is loading; ask World.is_running first".to_owned())
    } else if world.resource::<Roster>().members().len() >= MOST_ENTITIES {
        Err(format!("a level holds at most {MOST_ENTITIES} units"))
    } else {
        Ok(within_level(world, position))
    }
}

/// Leaves what it finds in the script's `found`, and returns the nearest.
fn search(
    stack: Stack,
    centre: Vec2,
    radius: f32,
    kind: Option<&str>,
) -> Result<Option<Unit>, String> {
    let kind = kind.map(|kind| UnknownName::choose("kind", kind, KINDS.map(|it| (it, it))));
    let kind = kind.transpose().map_err(|unknown| unknown.to_string())?;
    stack.with_world(|world| {
        let (found, mut nearest) = (&mut stack.script.units.borrow_mut().found, None);
        found.clear();
        let members = world.resource::<Roster>().members().iter();
        let mut scanned = 0;
        for &(entity, _) in members.filter(|it| kind.is_none_or(|kind| kind == name_of(it.1))) {
            scanned += 1;
            let unit = world.get_entity(entity).ok();
            let parts = unit.and_then(|it| it.get_components::<(&Body, &Presence)>().ok());
            let distance =
                parts.filter(|(_, it)| it.in_game).map(|(body, _)| body.feet().distance(centre));
            if let Some(distance) = distance.filter(|&distance| distance <= radius) {
                found.push(entity);
                nearest =
                    nearest.filter(|&(least, _)| least <= distance).or(Some((distance, entity)));
            }
        }
        stack.script.bill.count_scanned(scanned);
        nearest.map(|(_, entity)| Unit(entity))
    })
}

/// What the last search found, as a list in this table or in a new one.
struct Found(Option<Table>);

typed! { Found => "Unit[]"; }

impl Returned for Found {
    fn push(self, stack: Stack) -> Result<c_int, Error> {
        let entity = |index: usize| stack.script.units.borrow().found.get(index).copied();
        let id = |entity| stack.script.units.borrow_mut().id_of(entity);
        fill_list(stack, self.0, |index| {
            entity(index).map(|it| Object { tag: Tag::Unit, id: id(it) })
        })
    }
}

/// Pushes `table`, or a new one, with the objects that `at` returns from 0 on and no others.
pub(super) fn fill_list(
    stack: Stack,
    table: Option<Table>,
    at: impl Fn(usize) -> Option<Object>,
) -> Result<c_int, Error> {
    match table {
        Some(Table(index)) => stack.push_copy(index),
        None => stack.push_table()?,
    }
    let (old_length, mut length) = (stack.length_of(-1) as i64, 0);
    while let Some(object) = at(length as usize) {
        length += 1;
        object.push(stack)?;
        stack.set_element(-2, length)?;
    }
    // A sparse table can have any length, and still few elements.
    for stale in length + 1..=old_length.min(MOST_ENTITIES as i64) {
        stack.push_nil();
        stack.set_element(-2, stale)?;
    }
    Ok(1)
}
