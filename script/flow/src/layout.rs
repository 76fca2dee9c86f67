//! Where each node of a graph is drawn: in columns, each to the right of what leads to it or feeds it.

use glam::IVec2;

use super::graph::{Graph, Input, Node, NodeId};

pub(super) const WIDTH: i32 = 176;
pub(super) const HEADING: i32 = 38;
pub(super) const ROW: i32 = 17;
pub(super) const MARGIN: i32 = 24;
const GAP: IVec2 = IVec2::new(56, 22);

/// Whether the node is drawn below the line of `then` links.
fn only_feeds(node: &Node) -> bool {
    node.kind.form.is_pure() && node.exits[0].is_empty()
}

/// The rows above its inputs and outputs: one for `then`, and one for `otherwise`.
pub(super) fn exit_rows(node: &Node) -> i32 {
    i32::from(!only_feeds(node)) + i32::from(node.kind.form.has_otherwise())
}

pub(super) fn height(node: &Node) -> i32 {
    HEADING + ROW * (exit_rows(node) + (node.inputs.len() + node.kind.outputs.len()) as i32) + 6
}

/// Each node's top left corner.
pub(super) fn corners(graph: &Graph) -> Vec<IVec2> {
    let (links, count) = (links(graph), graph.nodes.len());
    let mut columns = vec![0; count];
    for _ in 0..count {
        for &(from, to) in &links {
            columns[to] = columns[to].max(columns[from] + 1).min(count);
        }
    }
    // A pure node stands just before the first that needs it.
    for _ in 0..count {
        for id in (0..count).filter(|&id| only_feeds(&graph.nodes[id])) {
            let readers = links.iter().filter(|(from, _)| *from == id).map(|&(_, to)| columns[to]);
            columns[id] = readers.min().map_or(columns[id], |first| first.saturating_sub(1));
        }
    }

    // Parts that nothing joins go one under another, and in a column those that act come first.
    let mut parts: Vec<NodeId> = (0..count).collect();
    for _ in 0..count {
        for &(a, b) in &links {
            (parts[a], parts[b]) = (parts[a].min(parts[b]), parts[a].min(parts[b]));
        }
    }
    let mut order: Vec<NodeId> = (0..count).collect();
    order.sort_by_key(|&id| (parts[id], only_feeds(&graph.nodes[id])));
    let (mut corners, mut bottoms) = (vec![IVec2::ZERO; count], vec![2 * MARGIN; count + 1]);
    for part in order.chunk_by(|&a, &b| parts[a] == parts[b]) {
        let top = bottoms.iter().copied().max().unwrap_or_default();
        bottoms.fill(top);
        for &id in part {
            if only_feeds(&graph.nodes[id]) && bottoms[columns[id]] == top {
                // Under the line of `then` links, which may pass through this column.
                bottoms[columns[id]] += HEADING + 2 * ROW + GAP.y;
            }
            corners[id] =
                IVec2::new(MARGIN + columns[id] as i32 * (WIDTH + GAP.x), bottoms[columns[id]]);
            bottoms[columns[id]] += height(&graph.nodes[id]) + GAP.y;
        }
    }
    corners
}

/// Each link's two nodes. A link that reads a node's state before the node runs is left out.
fn links(graph: &Graph) -> Vec<(NodeId, NodeId)> {
    let (mut links, mut of_state) = (Vec::new(), Vec::new());
    for (id, node) in graph.nodes.iter().enumerate() {
        for input in &node.inputs {
            let &Input::Wire(source, _) = input else { continue };
            let keeps_state = graph.nodes[source].kind.form.keeps_state();
            let list = if keeps_state { &mut of_state } else { &mut links };
            list.push((source, id));
        }
        links.extend(node.exits.iter().flatten().map(|&next| (id, next)));
    }
    for (keeper, reader) in of_state {
        let (mut is_after, mut pending) = (vec![false; graph.nodes.len()], vec![reader]);
        while let Some(id) = pending.pop() {
            if !std::mem::replace(&mut is_after[id], true) {
                pending.extend(links.iter().filter(|(from, _)| *from == id).map(|&(_, to)| to));
            }
        }
        links.extend((!is_after[keeper]).then_some((keeper, reader)));
    }
    links
}
