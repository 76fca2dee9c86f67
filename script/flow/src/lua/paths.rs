//! What is certain at each node, whichever way an event takes to it.

use std::collections::BTreeSet;

use crate::Fault;
use crate::graph::{Graph, Input, Node, NodeId};
use crate::kinds::Form;

/// The nodes that one event may run, leaving out loops and taking the shorter side of each branch.
const MOST_TURNS: u64 = 1_000_000;

pub(super) struct Paths {
    /// The nodes that an event leads to, each after all that lead to it.
    pub(super) order: Vec<NodeId>,
    /// For each of those, the nodes whose outputs are there on every way to it.
    pub(super) known: Vec<BTreeSet<NodeId>>,
    /// For each node, those whose outputs its turn leaves for the nodes after it.
    pub(super) left: Vec<BTreeSet<NodeId>>,
}

/// Whether what a node leads to is in a block of its own, whose outputs end with it.
pub(super) fn opens_a_block(node: &Node) -> bool {
    node.kind.form.has_otherwise() || node.kind.form == Form::ForEach
}

impl Paths {
    /// Fails if a node needs an output that may not be there, or an event would never end.
    pub(super) fn of(graph: &Graph) -> Result<Self, Fault> {
        let (nodes, mut order) = (&graph.nodes, Vec::new());
        let events = (0..nodes.len()).filter(|&id| nodes[id].kind.form.is_event());
        events.for_each(|id| add_after_its_followers(graph, id, &mut order));

        let (mut left, mut turns) = (vec![BTreeSet::new(); nodes.len()], vec![0; nodes.len()]);
        for &id in &order {
            let [then, otherwise] = nodes[id]
                .exits
                .each_ref()
                .map(|it| it.iter().map(|&next| turns[next]).sum::<u64>());
            turns[id] = 1 + if opens_a_block(&nodes[id]) { then.min(otherwise) } else { then };
            if turns[id] > MOST_TURNS {
                let cause = format!(
                    "what it leads to is too long: an event may run {MOST_TURNS} nodes, loops apart"
                );
                return Err(Fault { node: nodes[id].name.clone(), cause });
            }
            if !opens_a_block(&nodes[id]) {
                left[id] = nodes[id].exits[0]
                    .iter()
                    .flat_map(|&next| &left[next])
                    .copied()
                    .chain([id])
                    .collect();
            }
        }

        order.reverse();
        let mut known: Vec<Option<BTreeSet<NodeId>>> = vec![None; nodes.len()];
        for &id in &order {
            let here = known[id].clone().unwrap_or_default();
            check_inputs(graph, id, &mut here.clone())?;
            for (exit, own) in nodes[id].exits.iter().zip([Some(id), None]) {
                let mut here: BTreeSet<_> = here.iter().copied().chain(own).collect();
                for &next in exit {
                    known[next].get_or_insert_with(|| here.clone()).retain(|it| here.contains(it));
                    here.extend(&left[next]);
                }
            }
        }
        Ok(Self { order, known: known.into_iter().map(Option::unwrap_or_default).collect(), left })
    }
}

fn add_after_its_followers(graph: &Graph, id: NodeId, order: &mut Vec<NodeId>) {
    if !order.contains(&id) {
        for next in graph.nodes[id].exits.concat() {
            add_after_its_followers(graph, next, order);
        }
        order.push(id);
    }
}

fn check_inputs(graph: &Graph, id: NodeId, known: &mut BTreeSet<NodeId>) -> Result<(), Fault> {
    for input in &graph.nodes[id].inputs {
        let &Input::Wire(source, _) = input else { continue };
        match &graph.nodes[source].kind.form {
            form if form.keeps_state() || !known.insert(source) => {}
            form if form.is_pure() => check_inputs(graph, source, known)?,
            _ => return Err(has_not_run(graph, id, source)),
        }
    }
    Ok(())
}

pub(super) fn has_not_run(graph: &Graph, reader: NodeId, source: NodeId) -> Fault {
    let [node, name] = [reader, source].map(|id| graph.nodes[id].name.clone());
    Fault {
        node,
        cause: format!("it needs an output of `{name}`, which has not always run by then"),
    }
}
