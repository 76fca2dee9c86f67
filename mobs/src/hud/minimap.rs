//! The minimap: the rooms that the hero has been in, and the ways out of them.

use bevy_ecs::prelude::*;
use framelab_levelgen::{Area, Cell, Lock};
use framelab_render_soft::{Colour, Rect, Screen};

use super::panel::MAP_FRAME;
use crate::state::{Body, CurrentLevel, Hero, TheHero};

const WINDOW: Rect = Rect::new(MAP_FRAME.x + 2, MAP_FRAME.y + 2, 96, 56);
const CELLS_PER_PIXEL: i32 = 2;
const BACKGROUND: Colour = Colour::rgba(8, 8, 18, 190);
const ROOM: Colour = Colour::rgb(70, 92, 140);
const PASSAGE: Colour = Colour::rgb(132, 152, 196);
const LOCKED_PASSAGE: Colour = Colour::rgb(226, 160, 80);
const HERO: Colour = Colour::rgb(255, 244, 190);

/// For each room of the level, whether the hero has been in it.
#[derive(Resource, Debug, Default)]
pub(crate) struct Explored(Vec<bool>);

pub(super) fn explore(
    level: Res<CurrentLevel>,
    hero: Res<TheHero>,
    bodies: Query<&Body>,
    mut explored: ResMut<Explored>,
) {
    if level.is_changed() {
        explored.0 = vec![false; level.0.rooms.len()];
    }
    let Ok(body) = bodies.get(hero.0) else { return };
    for (is_explored, room) in explored.0.iter_mut().zip(&level.0.rooms) {
        *is_explored |= room.area.contains(body.position.cell);
    }
}

pub(crate) fn draw_minimap(
    level: Res<CurrentLevel>,
    explored: Res<Explored>,
    hero: Res<TheHero>,
    heroes: Query<&Hero>,
    mut screen: ResMut<Screen>,
) {
    let Ok(centre) = heroes.get(hero.0).map(|hero| hero.footing) else { return };
    let is_explored = |room: usize| explored.0.get(room) == Some(&true);
    screen.list.fill(WINDOW, BACKGROUND);
    let mut mark = |area: Area, colour: Colour| {
        if let Some(rect) = on_map(area, centre).intersection(WINDOW) {
            screen.list.fill(rect, colour);
        }
    };
    for link in level.0.links.iter().filter(|link| is_explored(link.from) || is_explored(link.to)) {
        let is_unlocked = matches!(link.door, None | Some(Lock::None));
        mark(link.area, if is_unlocked { PASSAGE } else { LOCKED_PASSAGE });
    }
    for (_, room) in level.0.rooms.iter().enumerate().filter(|&(index, _)| is_explored(index)) {
        mark(room.area, ROOM);
    }
    mark(Area::around(centre.offset(0, -1), 1, 2), HERO);
}

fn on_map(area: Area, centre: Cell) -> Rect {
    let pixel = |cells: i32| cells.div_euclid(CELLS_PER_PIXEL);
    Rect::new(
        WINDOW.x + WINDOW.width / 2 + pixel(area.min.x) - pixel(centre.x),
        WINDOW.y + WINDOW.height / 2 + pixel(area.min.y) - pixel(centre.y),
        pixel(area.max.x) - pixel(area.min.x) + 1,
        pixel(area.max.y) - pixel(area.min.y) + 1,
    )
}
