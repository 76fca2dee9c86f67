//! From a plan to a tree of nodes, each of which will become a room.

use std::fmt;

use rand::seq::IndexedRandom;

use crate::biome::{Gate, Plan};
use crate::random::Stream;
use crate::{Lock, LockId, Role};

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) role: Role,
    /// Always an earlier node. Only the entrance has none.
    pub(crate) parent: Option<usize>,
    /// The door between the parent and this node.
    pub(crate) door: Option<Lock>,
    /// What this room's switch, or the death of its enemies, opens.
    pub(crate) opens: Option<LockId>,
    pub(crate) on_main_path: bool,
    asked_by: PlanEntry,
}

#[derive(Clone, Copy, Debug)]
enum PlanEntry {
    MainPath(usize),
    Branch(usize),
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (list, index) = match self.asked_by {
            PlanEntry::MainPath(index) => ("main_path", index),
            PlanEntry::Branch(index) => ("branches", index),
        };
        write!(f, "the {:?} node of plan.{list}[{index}]", self.role)
    }
}

/// Draws a graph from a valid plan.
///
/// Side rooms directly follow the room they leave from, so that when one does not fit,
/// backtracking soon reaches the room that is in its way.
pub(crate) fn draw(plan: &Plan, random: Stream) -> Vec<Node> {
    let mut sketch = Sketch { path: Vec::new(), locks: 0, random };
    for (index, stretch) in plan.main_path.iter().enumerate() {
        let entry = PlanEntry::MainPath(index);
        for position in 0..stretch.count.draw(&mut sketch.random) {
            let gate = if position == 0 { stretch.door } else { Gate::Absent };
            let door = sketch.lock(gate, sketch.path.len().saturating_sub(1), entry);
            let node = Node { door, on_main_path: true, ..side_node(stretch.role, entry) };
            sketch.path.push(Stop { node, chains: Vec::new() });
        }
    }
    for (index, branch) in plan.branches.iter().enumerate() {
        let entry = PlanEntry::Branch(index);
        for _ in 0..branch.count.draw(&mut sketch.random) {
            let host = sketch.choose_host(sketch.path.len() - 1);
            let chain = branch.rooms.iter().map(|&role| side_node(role, entry)).collect();
            // The chain goes in first, so that its own switch is steered to a less busy room.
            let place = sketch.path[host].chains.len();
            sketch.path[host].chains.push(chain);
            sketch.path[host].chains[place][0].door = sketch.lock(branch.door, host, entry);
        }
    }
    sketch.into_nodes()
}

fn side_node(role: Role, asked_by: PlanEntry) -> Node {
    Node { role, parent: None, door: None, opens: None, on_main_path: false, asked_by }
}

/// A room of the main path, with the chains of side rooms that leave it.
struct Stop {
    node: Node,
    chains: Vec<Vec<Node>>,
}

struct Sketch {
    path: Vec<Stop>,
    locks: u16,
    random: Stream,
}

impl Sketch {
    /// One of the least busy combat rooms up to the stop `last`. A valid plan always has one.
    fn choose_host(&mut self, last: usize) -> usize {
        let mut hosts: Vec<_> =
            (0..=last).filter(|&stop| self.path[stop].node.role == Role::Combat).collect();
        let fewest = hosts.iter().map(|&stop| self.path[stop].chains.len()).min();
        hosts.retain(|&stop| Some(self.path[stop].chains.len()) == fewest);
        hosts.choose(&mut self.random).copied().unwrap_or(last)
    }

    /// The lock of a door that leads on from the stop `before`. Also places what opens it.
    fn lock(&mut self, gate: Gate, before: usize, entry: PlanEntry) -> Option<Lock> {
        let id = LockId(self.locks);
        Some(match gate {
            Gate::Absent => return None,
            Gate::Plain => Lock::None,
            Gate::Timed(seconds) => Lock::Timed(seconds),
            Gate::Challenge => {
                self.locks += 1;
                // An enemy guards one id, so the challenge doors of one room share it.
                Lock::Challenge(*self.path[before].node.opens.get_or_insert(id))
            }
            Gate::Trigger => {
                self.locks += 1;
                let host = self.choose_host(before);
                self.path[host]
                    .chains
                    .push(vec![Node { opens: Some(id), ..side_node(Role::Switch, entry) }]);
                Lock::Trigger(id)
            }
        })
    }

    fn into_nodes(self) -> Vec<Node> {
        let mut nodes = Vec::new();
        let mut append = |node, parent| {
            nodes.push(Node { parent, ..node });
            Some(nodes.len() - 1)
        };
        let mut last_stop = None;
        for stop in self.path {
            last_stop = append(stop.node, last_stop);
            for chain in stop.chains {
                chain.into_iter().fold(last_stop, |parent, node| append(node, parent));
            }
        }
        nodes
    }
}
