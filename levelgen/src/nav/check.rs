//! The proof that a level can be finished, whatever the hero does first.
//!
//! It searches states: a standing cell together with the set of switches pressed so far.

use std::collections::VecDeque;

use super::MoveGraph;
use crate::{Cell, Level, Lock, SpawnKind};

/// Each switch doubles the states to search.
pub(crate) const MAX_SWITCHES: usize = 4;

/// Why a level cannot be played through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// Two rooms or passages share this cell.
    #[error("two rooms or passages overlap at {0}")]
    Overlap(Cell),
    /// The entrance, the exit, a door or a switch is not in a standing cell.
    #[error("the hero cannot stand at {0}")]
    NoFooting(Cell),
    /// No order of switches leads to the exit.
    #[error("the exit cannot be reached")]
    ExitUnreachable,
    /// No order of switches leads to this switch.
    #[error("the switch at {0} cannot be reached")]
    SwitchUnreachable(Cell),
    /// The hero can get to this cell, but not from it to the exit.
    #[error("the hero can get stuck at {0}")]
    Trap(Cell),
    /// There are too many switches to try every order.
    #[error("only {MAX_SWITCHES} switches can be checked")]
    TooManySwitches,
}

/// A way through a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The cells of the switches to press on the way to the exit, in an order that works.
    pub switches: Vec<Cell>,
    /// How many cells the check read or searched.
    pub cells_visited: u64,
}

/// Checks that no rooms overlap, that the exit and every switch can be reached, and that the hero
/// can never get stuck.
///
/// This must hold with the timed and challenge doors shut, and again with them open.
pub fn check(level: &Level) -> Result<Route, Flaw> {
    if let Some(cell) = first_overlap(level) {
        return Err(Flaw::Overlap(cell));
    }
    let graph = MoveGraph::of(&level.tiles);
    let mut route = StateSpace::new(level, &graph, false)?.solve()?;
    route.cells_visited += StateSpace::new(level, &graph, true)?.solve()?.cells_visited;
    route.cells_visited += level.tiles.area().cell_count();
    Ok(route)
}

/// Compares every pair of areas, so as not to rely on the R-tree that the fitting used.
fn first_overlap(level: &Level) -> Option<Cell> {
    let rooms = level.rooms.iter().map(|room| room.area);
    let areas: Vec<_> = rooms.chain(level.links.iter().map(|link| link.area)).collect();
    areas.iter().enumerate().find_map(|(index, area)| {
        let other = areas[..index].iter().find(|other| other.overlaps(*area))?;
        Some(Cell::new(area.min.x.max(other.min.x), area.min.y.max(other.min.y)))
    })
}

/// One bit for each switch.
type Switches = usize;

#[derive(Clone, Copy, PartialEq)]
struct State {
    cell: usize,
    pressed: Switches,
}

struct StateSpace<'a> {
    graph: &'a MoveGraph,
    entrance: usize,
    exit: usize,
    switch_cells: Vec<Cell>,
    /// By cell: the switches that stepping there presses.
    presses: Vec<Switches>,
    /// By cell: if there is a door, the switches that open it. Any one of them is enough.
    opened_by: Vec<Option<Switches>>,
}

impl<'a> StateSpace<'a> {
    fn new(level: &Level, graph: &'a MoveGraph, side_doors_open: bool) -> Result<Self, Flaw> {
        let number = |cell| graph.number(cell).ok_or(Flaw::NoFooting(cell));
        let mut presses = vec![0; graph.cells.len()];
        let (mut switch_cells, mut switch_ids) = (Vec::new(), Vec::new());
        for spawn in &level.spawns {
            if let SpawnKind::Switch(id) = spawn.kind {
                if switch_ids.len() == MAX_SWITCHES {
                    return Err(Flaw::TooManySwitches);
                }
                presses[number(spawn.cell)?] |= 1 << switch_ids.len();
                switch_cells.push(spawn.cell);
                switch_ids.push(id);
            }
        }
        let mut opened_by = vec![None; graph.cells.len()];
        for spawn in &level.spawns {
            if let SpawnKind::Door(lock) = spawn.kind {
                opened_by[number(spawn.cell)?] = match lock {
                    Lock::None => None,
                    Lock::Timed(_) | Lock::Challenge(_) => (!side_doors_open).then_some(0),
                    Lock::Trigger(id) => {
                        let bits =
                            switch_ids.iter().enumerate().filter(|&(_, &switch)| switch == id);
                        Some(bits.map(|(bit, _)| 1 << bit).sum())
                    }
                };
            }
        }
        let (entrance, exit) = (number(level.entrance)?, number(level.exit)?);
        Ok(Self { graph, entrance, exit, switch_cells, presses, opened_by })
    }

    fn solve(&self) -> Result<Route, Flaw> {
        let (reached, came_from) = self.explore();
        let arrival =
            reached.iter().find(|state| state.cell == self.exit).ok_or(Flaw::ExitUnreachable)?;
        let ever_pressed = reached.iter().fold(0, |all, state| all | state.pressed);
        for (bit, &cell) in self.switch_cells.iter().enumerate() {
            if ever_pressed & (1 << bit) == 0 {
                return Err(Flaw::SwitchUnreachable(cell));
            }
        }
        let can_finish = self.states_that_can_finish(&reached, &came_from);
        if let Some(stuck) = reached.iter().find(|&&state| !can_finish[self.index(state)]) {
            return Err(Flaw::Trap(self.graph.cells[stuck.cell]));
        }

        let mut switches = Vec::new();
        let mut state = *arrival;
        while let Some(previous) =
            came_from[self.index(state)].filter(|&previous| previous != state)
        {
            if previous.pressed != state.pressed {
                switches.insert(0, self.graph.cells[state.cell]);
            }
            state = previous;
        }
        // Each state was visited once forwards and once backwards.
        Ok(Route { switches, cells_visited: 2 * reached.len() as u64 })
    }

    /// The states that the hero can reach, nearest first, and by index the state before each.
    fn explore(&self) -> (Vec<State>, Vec<Option<State>>) {
        let start = State { cell: self.entrance, pressed: self.presses[self.entrance] };
        let mut came_from = vec![None; self.graph.cells.len() << self.switch_cells.len()];
        came_from[self.index(start)] = Some(start);
        let (mut reached, mut pending) = (Vec::new(), VecDeque::from([start]));
        while let Some(state) = pending.pop_front() {
            reached.push(state);
            for &cell in self.graph.forwards.of(state.cell) {
                if let Some(next) = self.step(state, cell)
                    && came_from[self.index(next)].is_none()
                {
                    came_from[self.index(next)] = Some(state);
                    pending.push_back(next);
                }
            }
        }
        (reached, came_from)
    }

    /// By index, whether a reached state still leads to the exit.
    fn states_that_can_finish(&self, reached: &[State], came_from: &[Option<State>]) -> Vec<bool> {
        let mut can_finish = vec![false; came_from.len()];
        let mut pending: Vec<_> =
            reached.iter().copied().filter(|state| state.cell == self.exit).collect();
        while let Some(state) = pending.pop() {
            if std::mem::replace(&mut can_finish[self.index(state)], true) {
                continue;
            }
            for &cell in self.graph.backwards.of(state.cell) {
                // He may have pressed this cell's switch by this very step, or long before.
                for pressed in [state.pressed, state.pressed & !self.presses[state.cell]] {
                    let previous = State { cell, pressed };
                    let index = self.index(previous);
                    if came_from[index].is_some()
                        && !can_finish[index]
                        && self.step(previous, state.cell) == Some(state)
                    {
                        pending.push(previous);
                    }
                }
            }
        }
        can_finish
    }

    /// The state after a move to `cell`, unless a door there is shut.
    fn step(&self, from: State, cell: usize) -> Option<State> {
        let is_open = self.opened_by[cell].is_none_or(|switches| switches & from.pressed != 0);
        is_open.then(|| State { cell, pressed: from.pressed | self.presses[cell] })
    }

    fn index(&self, state: State) -> usize {
        state.pressed * self.graph.cells.len() + state.cell
    }
}
