//! Where the autopilot is going: to each switch that it needs, and then to the exit.

use framelab_levelgen::nav::{Move, check, find_path};
use framelab_levelgen::{Cell, Level, Lock, LockId, SpawnKind};

pub(super) struct Route {
    /// The next goal is last.
    goals: Vec<Cell>,
    /// The locks whose switches have been pressed.
    released: Vec<LockId>,
    /// The path to the next goal, from where the hero was when it was found.
    path: Vec<Move>,
    /// The cell from which no path was found, so that the search is not repeated in every frame.
    lost_at: Option<Cell>,
}

impl Route {
    pub(super) fn through(level: &Level) -> Self {
        let switches = check(level).map(|route| route.switches).unwrap_or_default();
        let goals = [level.exit].into_iter().chain(switches.into_iter().rev()).collect();
        Self { goals, released: Vec::new(), path: Vec::new(), lost_at: None }
    }

    pub(super) fn next_move(&mut self, level: &Level, here: Cell) -> Option<Move> {
        if self.goals.len() > 1 && self.goals.pop_if(|goal| *goal == here).is_some() {
            let switches = level.spawns.iter().filter(|spawn| spawn.cell == here);
            self.released.extend(switches.filter_map(|spawn| match spawn.kind {
                SpawnKind::Switch(lock) => Some(lock),
                _ => None,
            }));
            self.path.clear();
        }
        let from_here = |path: &[Move]| path.iter().find(|step| step.from == here).copied();
        if from_here(&self.path).is_none() && self.lost_at != Some(here) {
            let shut = self.shut_doors(level);
            let path = find_path(&level.tiles, here, *self.goals.last()?, |it| shut.contains(&it));
            self.path = path.unwrap_or_default();
            self.lost_at = self.path.is_empty().then_some(here);
        }
        from_here(&self.path)
    }

    fn shut_doors(&self, level: &Level) -> Vec<Cell> {
        let is_shut = |kind: &SpawnKind| match kind {
            SpawnKind::Door(Lock::Trigger(lock)) => !self.released.contains(lock),
            SpawnKind::Door(lock) => *lock != Lock::None,
            _ => false,
        };
        level.spawns.iter().filter(|spawn| is_shut(&spawn.kind)).map(|spawn| spawn.cell).collect()
    }
}
