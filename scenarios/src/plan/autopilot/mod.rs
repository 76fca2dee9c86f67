//! The autopilot: it plays to the exit of any level, with the keys.

mod fighting;
mod moves;
mod route;

use bevy_ecs::prelude::*;
use framelab_levelgen::nav::{Move, MoveKind, is_standing};
use framelab_levelgen::{Cell, TileMap};
use framelab_mobs::{CELL, CurrentLevel, Position, Progress};
use framelab_sim::{FrameTime, Nanos};
use glam::Vec2;

use super::pilot::{Pilot, Seen, Wish};
use fighting::Fighter;
use route::Route;

/// After a jump's key, he may stand for this long before the game acts on it.
const REACTION_TIME: Nanos = Nanos::from_millis(120);

#[derive(Default)]
pub(super) struct Autopilot {
    /// With the tick at which its level was entered.
    route: Option<(Route, u32)>,
    /// The move under way, and when its jump was pressed.
    current: Option<(Move, Option<Nanos>)>,
    deaths: u32,
    fighter: Fighter,
}

impl Pilot for Autopilot {
    fn steer(&mut self, world: &World) -> Wish {
        let (Some(hero), level) = (Seen::look(world), world.resource_ref::<CurrentLevel>()) else {
            return Wish::default();
        };
        let (entered, level) = (level.last_changed().get(), &level.into_inner().0);
        let now = world.resource::<FrameTime>().now();
        let deaths = world.resource::<Progress>().deaths;
        let is_new_level = self.route.take_if(|(_, tick)| *tick != entered).is_some();
        if is_new_level || std::mem::replace(&mut self.deaths, deaths) != deaths {
            self.current = None;
        }
        let (route, _) = self.route.get_or_insert_with(|| (Route::through(level), entered));

        let is_leaping =
            self.current.and_then(|(_, at)| at).is_some_and(|at| now < at + REACTION_TIME);
        if let Some(here) = footing(&hero, &level.tiles).filter(|_| !is_leaping) {
            self.current = route.next_move(level, here).map(|next| (next, None));
        }
        let Some((step, pressed_at)) = &mut self.current else { return Wish::default() };
        let wish = moves::make(*step, &hero, pressed_at.is_some(), &level.tiles);
        if wish.tap.is_some() && hero.on_ground {
            *pressed_at = Some(now);
        }
        let can_stop = step.kind == MoveKind::Walk && hero.on_ground;
        self.fighter.amend(wish, can_stop, &hero, world)
    }
}

/// The standing cell that carries him, which is a neighbour if only his toes are on it.
fn footing(hero: &Seen, tiles: &TileMap) -> Option<Cell> {
    let under = |offset: f32| Position::from_pixels(hero.feet + Vec2::X * offset * CELL).cell;
    let mut cells = [0.0, -0.3, 0.3].into_iter().map(under);
    cells.find(|&cell| hero.on_ground && is_standing(tiles, cell))
}
