//! Doors, and what opens them.

use bevy_ecs::prelude::*;
use framelab_levelgen::{Cell, Lock, Tile};
use framelab_render_soft::Colour;
use framelab_sim::hook_point;
use glam::Vec2;

use crate::look::NewSprite;
use crate::new_entity::NewEntity;
use crate::state::{
    Body, CELL, Class, Figure, LevelClock, Locks, Mob, Pose, Presence, Terrain, TheHero, layers,
};

const HEIGHT_CELLS: i32 = 3;
/// The hero is at a door when his feet are this near to its foot.
const WITHIN_REACH: Vec2 = Vec2::new(2.5 * CELL, 3.0 * CELL);

/// A door. While it is shut, the cells that it stands in are solid.
#[derive(Component, Debug)]
pub struct Door {
    lock: Lock,
    is_open: bool,
    /// A timed door that the hero has reached stays open, or it would shut him in.
    was_reached: bool,
}

/// A new door, whose cells are set in `terrain` at once.
pub(super) fn new(body: Body, lock: Lock, terrain: &mut Terrain) -> NewEntity<impl Bundle + use<>> {
    let mut figure = Figure::default();
    figure.tint = match lock {
        Lock::None => Colour::WHITE,
        Lock::Trigger(_) => Colour::rgb(130, 190, 255),
        Lock::Timed(_) => Colour::rgb(255, 215, 110),
        Lock::Challenge(_) => Colour::rgb(255, 120, 120),
    };
    let mut door = Door { lock, is_open: false, was_reached: false };
    let is_open = matches!(lock, Lock::Timed(_));
    door.set_open(is_open, &body, &mut figure, terrain);
    let clips = [(Pose::Idle, "prop.door.shut"), (Pose::Active, "prop.door.open")];
    NewEntity::new(Class::Door, (door, body, figure)).with(NewSprite::new(layers::PROPS, clips))
}

fn doorway(body: &Body) -> impl Iterator<Item = Cell> {
    (0..HEIGHT_CELLS).map(|row| body.position.cell.offset(0, -row))
}

impl Door {
    fn set_open(&mut self, is_open: bool, body: &Body, figure: &mut Figure, terrain: &mut Terrain) {
        self.is_open = is_open;
        figure.set_pose(if is_open { Pose::Active } else { Pose::Idle });
        let tile = if is_open { Tile::Air } else { Tile::Solid };
        doorway(body).for_each(|cell| terrain.tiles.set(cell, tile));
    }
}

hook_point! {
    /// One fixed step of a door, which opens or shuts as its lock says.
    DoorFixedUpdate = "Door.fixedUpdate", fixed_update(Entity) -> (), called by "Level.update"
}

fn fixed_update(
    In(entity): In<Entity>,
    mut doors: Query<(&mut Door, &Body, &mut Figure)>,
    others: Query<(&Body, &Presence, Option<&Mob>), Without<Door>>,
    hero: Res<TheHero>,
    locks: Res<Locks>,
    clock: Res<LevelClock>,
    mut terrain: ResMut<Terrain>,
) {
    let Ok((mut door, body, mut figure)) = doors.get_mut(entity) else { return };
    let is_near = |other: &Body| (other.feet() - body.feet()).abs().cmple(WITHIN_REACH).all();
    let hero_is_near = others.get(hero.0).is_ok_and(|(hero, ..)| is_near(hero));
    door.was_reached |= door.is_open && hero_is_near;

    let is_guarded = |lock| {
        others
            .iter()
            .any(|(_, it, mob)| it.in_game && mob.is_some_and(|mob| mob.guards == Some(lock)))
    };
    let is_in_the_way = |other: &Body| other.cells().any(|cell| doorway(body).any(|it| it == cell));
    let should_be_open = match (door.lock, door.is_open) {
        (Lock::Timed(seconds), true) => {
            door.was_reached
                || clock.stepped_seconds() < seconds
                || others.iter().any(|(other, ..)| is_in_the_way(other))
        }
        (_, true) => true,
        (Lock::Timed(_), false) => false,
        (Lock::None, false) => hero_is_near,
        (Lock::Trigger(lock), false) => locks.released.contains(&lock),
        (Lock::Challenge(lock), false) => !is_guarded(lock),
    };
    if should_be_open != door.is_open {
        door.set_open(should_be_open, body, &mut figure, &mut terrain);
    }
}
