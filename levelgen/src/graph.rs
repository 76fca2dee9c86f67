//! From a plan to a tree of nodes, each of which will become a room.

use std::fmt;

use rand::seq::IndexedRandom;

use crate::biome::{DoorKind, Plan};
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

/// A list of the plan, by its name, and an index in it.
type PlanEntry = (&'static str, usize);

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (list, index) = self.asked_by;
        write!(f, "the {:?} node of plan.{list}[{index}]", self.role)
    }
}

/// Makes a random graph from a valid plan.
///
/// Side rooms directly follow the room they leave from, so that when one does not fit,
/// backtracking soon reaches the room that is in its way.
pub(crate) fn draw(plan: &Plan, random: Stream) -> Vec<Node> {
    let mut graph = GraphBuilder { path: Vec::new(), locks: 0, random };
    for (index, stretch) in plan.main_path.iter().enumerate() {
        let entry = ("main_path", index);
        for position in 0..stretch.count.draw(&mut graph.random) {
            let kind = if position == 0 { stretch.door } else { DoorKind::Absent };
            let door = graph.lock(kind, graph.path.len().saturating_sub(1), entry);
            let node = Node { door, on_main_path: true, ..side_node(stretch.role, entry) };
            graph.path.push(PathRoom { node, chains: Vec::new() });
        }
    }
    for (index, branch) in plan.branches.iter().enumerate() {
        let entry = ("branches", index);
        for _ in 0..branch.count.draw(&mut graph.random) {
            let fork = graph.choose_fork(graph.path.len() - 1);
            let chain = branch.rooms.iter().map(|&role| side_node(role, entry)).collect();
            // The chain goes in first, so that its own switch goes to a room with fewer branches.
            let place = graph.path[fork].chains.len();
            graph.path[fork].chains.push(chain);
            graph.path[fork].chains[place][0].door = graph.lock(branch.door, fork, entry);
        }
    }
    graph.into_nodes()
}

fn side_node(role: Role, asked_by: PlanEntry) -> Node {
    Node { role, parent: None, door: None, opens: None, on_main_path: false, asked_by }
}

/// A room of the main path, with the chains of side rooms that leave it.
struct PathRoom {
    node: Node,
    chains: Vec<Vec<Node>>,
}

struct GraphBuilder {
    path: Vec<PathRoom>,
    locks: u16,
    random: Stream,
}

impl GraphBuilder {
    /// A room to branch from: one of the combat rooms up to `last` that have the fewest branches. A
    /// valid plan always has one.
    fn choose_fork(&mut self, last: usize) -> usize {
        let mut forks: Vec<_> =
            (0..=last).filter(|&room| self.path[room].node.role == Role::Combat).collect();
        let fewest = forks.iter().map(|&room| self.path[room].chains.len()).min();
        forks.retain(|&room| Some(self.path[room].chains.len()) == fewest);
        forks.choose(&mut self.random).copied().unwrap_or(last)
    }

    /// The lock of a door that leads on from the room `before`. Also places what opens it.
    fn lock(&mut self, kind: DoorKind, before: usize, entry: PlanEntry) -> Option<Lock> {
        let id = LockId(self.locks);
        Some(match kind {
            DoorKind::Absent => return None,
            DoorKind::Plain => Lock::None,
            DoorKind::Timed(seconds) => Lock::Timed(seconds),
            DoorKind::Challenge => {
                self.locks += 1;
                // An enemy guards one id, so the challenge doors of one room share it.
                Lock::Challenge(*self.path[before].node.opens.get_or_insert(id))
            }
            DoorKind::Trigger => {
                self.locks += 1;
                let fork = self.choose_fork(before);
                let switch = Node { opens: Some(id), ..side_node(Role::Switch, entry) };
                self.path[fork].chains.push(vec![switch]);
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
        let mut last_room = None;
        for room in self.path {
            last_room = append(room.node, last_room);
            for chain in room.chains {
                chain.into_iter().fold(last_room, |parent, node| append(node, parent));
            }
        }
        nodes
    }
}
