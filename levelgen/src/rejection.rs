//! Why rooms were rejected at the node where a fitting got stuck.

use std::collections::BTreeMap;

use crate::graph::Node;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rejection {
    /// No room of the role has the doorways for the node's own links, wherever it is put.
    TooFewDoorways {
        doorways: usize,
        in_walls: usize,
    },
    NoFreeDoorway,
    NoMatchingDoorway,
    Overlap,
    Extent,
    Calm,
}

impl Rejection {
    fn describe(self, node: &Node) -> String {
        let role = node.role;
        let in_wall = if node.door.is_some() { " in a wall, which a door needs" } else { "" };
        match self {
            Self::TooFewDoorways { doorways, in_walls } => format!(
                "no {role:?} room has enough doorways (it needs {doorways}, with {in_walls} in walls for doors)"
            ),
            Self::NoFreeDoorway => format!("its parent has no free doorway out{in_wall}"),
            Self::NoMatchingDoorway => {
                format!(
                    "no {role:?} room has a way in that faces a free doorway of its parent{in_wall}"
                )
            }
            Self::Overlap => "it would overlap another room or a passage".to_owned(),
            Self::Extent => "the rooms would spread beyond plan.extent".to_owned(),
            Self::Calm => "its door or marks would be within plan.calm of the entrance".to_owned(),
        }
    }
}

/// The rejections at one node, each with its count and the parent's room at its first occurrence.
#[derive(Default)]
pub(crate) struct RejectionCounts(BTreeMap<Rejection, (usize, Option<String>)>);

impl RejectionCounts {
    pub(crate) fn add(&mut self, rejection: Rejection, count: usize, parent_room: Option<&str>) {
        self.0.entry(rejection).or_insert_with(|| (0, parent_room.map(str::to_owned))).0 += count;
    }

    /// The commonest rejection at the node `stuck`, and the other nodes that wanted its doorways:
    /// the node that comes last is not always the one to blame.
    pub(crate) fn explain(&self, nodes: &[Node], stuck: usize) -> String {
        let commonest = self.0.iter().max_by_key(|(_, (count, _))| count);
        let Some((rejection, (_, parent_room))) = commonest else {
            return "the attempt's tries were spent on the nodes before it".to_owned();
        };
        let cause = rejection.describe(&nodes[stuck]);
        let children_of = |parent| {
            let others = nodes.iter().enumerate().filter(|&(index, _)| index != stuck);
            let children = others.filter(|(_, node)| node.parent == parent);
            children.map(|(_, node)| with_door(node)).collect::<Vec<_>>().join(" and ")
        };
        let (place, link, children) = match (rejection, parent_room) {
            (Rejection::TooFewDoorways { .. }, _) => {
                (cause, "; it leads", children_of(Some(stuck)))
            }
            (_, Some(room)) => (
                format!("{cause}; the parent is room {room:?}"),
                ", which also leads",
                children_of(nodes[stuck].parent),
            ),
            (_, None) => return cause,
        };
        if children.is_empty() { place } else { format!("{place}{link} to {children}") }
    }
}

fn with_door(node: &Node) -> String {
    if node.door.is_some() { format!("{node} (by a door)") } else { node.to_string() }
}
