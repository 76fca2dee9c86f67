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

use super::pilot::{Controls, HeroState, Pilot};
use fighting::Fighter;
use route::Route;

/// After the jump key is pressed, the hero may stand for this long before he jumps.
const REACTION_TIME: Nanos = Nanos::from_millis(120);

#[derive(Default)]
pub(super) struct Autopilot {
    /// The route, and the ECS change tick at which its level was entered.
    route: Option<(Route, u32)>,
    /// The move under way, and when its jump was pressed.
    current: Option<(Move, Option<Nanos>)>,
    deaths: u32,
    fighter: Fighter,
}

impl Pilot for Autopilot {
    fn steer(&mut self, world: &World) -> Controls {
        let (Some(hero), level) = (HeroState::of(world), world.resource_ref::<CurrentLevel>())
        else {
            return Controls::default();
        };
        let (entered, level) = (level.last_changed().get(), &level.into_inner().0);
        let now = world.resource::<FrameTime>().now();
        let deaths = world.resource::<Progress>().deaths;
        let is_new_level = self.route.take_if(|(_, tick)| *tick != entered).is_some();
        if is_new_level || std::mem::replace(&mut self.deaths, deaths) != deaths {
            self.current = None;
        }
        let (route, _) = self.route.get_or_insert_with(|| (Route::through(level), entered));

        let is_jumping =
            self.current.and_then(|(_, at)| at).is_some_and(|at| now < at + REACTION_TIME);
        if let Some(here) = footing(&hero, &level.tiles).filter(|_| !is_jumping) {
            self.current = route.next_move(level, here).map(|next| (next, None));
        }
        let Some((step, pressed_at)) = &mut self.current else { return Controls::default() };
        let controls = moves::make(*step, &hero, pressed_at.is_some(), &level.tiles);
        if controls.tap.is_some() && hero.on_ground {
            *pressed_at = Some(now);
        }
        let can_stop = step.kind == MoveKind::Walk && hero.on_ground;
        self.fighter.amend(controls, can_stop, &hero, world)
    }
}

/// The cell that the hero stands in. It is the next cell if only his toes are on the floor.
fn footing(hero: &HeroState, tiles: &TileMap) -> Option<Cell> {
    let under = |offset: f32| Position::from_pixels(hero.feet + Vec2::X * offset * CELL).cell;
    let mut cells = [0.0, -0.3, 0.3].into_iter().map(under);
    cells.find(|&cell| hero.on_ground && is_standing(tiles, cell))
}
