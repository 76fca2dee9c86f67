//! Writing a graph with a function for each node, which no limit of Lua's stands in the way of.
//!
//! What the other way knows as it writes, this one looks up as it runs. `v._changes` counts the nodes
//! that have acted. `v._since` has that count for each computed value, or else `v._event` if a `then`
//! led to it.

use indexmap::IndexSet;

use super::Writer;
use super::paths::{Paths, opens_a_block};
use crate::Fault;
use crate::graph::{Graph, NodeId};
use crate::names::Names;

pub(super) struct Parts {
    paths: Paths,
    /// The name of each node's functions.
    names: Vec<String>,
    /// The pure nodes that others read.
    needed: IndexSet<NodeId>,
}

impl Parts {
    pub(super) fn of(graph: &Graph) -> Result<Self, Fault> {
        let mut names = Names::default();
        let names = graph.nodes.iter().map(|node| names.like(&node.name)).collect();
        Ok(Self { paths: Paths::of(graph)?, names, needed: IndexSet::new() })
    }
}

impl Writer<'_> {
    /// Writes the functions of all nodes but the events.
    pub(super) fn write_parts(&mut self) -> Result<(), Fault> {
        let Some(Parts { paths, names, .. }) = &self.parts else { return Ok(()) };
        let (nodes, names) = (&self.graph.nodes, names.clone());
        let event_of =
            |id: NodeId| paths.known[id].iter().copied().find(|&it| nodes[it].kind.form.is_event());
        let turns = paths.order.iter().filter(|&&id| !nodes[id].kind.form.is_event());
        let turns: Vec<_> = turns.map(|&id| (id, event_of(id).unwrap_or_default())).collect();
        self.line("");
        include_str!("parts.lua").lines().for_each(|line| self.line(line));
        for (id, event) in turns {
            self.event = event;
            self.function(id, &format!("turn.{}", names[id]), |writer| writer.take_turn(id))?;
        }
        // Writing one may add more.
        for index in 0.. {
            let Some(&id) = self.parts.as_ref().and_then(|it| it.needed.get_index(index)) else {
                break;
            };
            let since = format!("v._since.{}", names[id]);
            self.function(id, &format!("work_out.{}", names[id]), |writer| {
                writer.line_of(
                    id,
                    format!("if {since} == v._changes or {since} == v._event then return end"),
                );
                writer
                    .evaluate(id, None)
                    .map(|()| writer.line_of(id, format!("{since} = v._changes")))
            })?;
        }
        Ok(())
    }

    fn function(
        &mut self,
        id: NodeId,
        name: &str,
        body: impl FnOnce(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.line("");
        self.line_of(id, format!("function {name}(v)"));
        self.block(body).map(|()| self.line("end"))
    }

    /// Begins the function of an event, whose `parameters` are named as their outputs are.
    pub(super) fn borrow_values(&mut self, parameters: &[String]) {
        if self.parts.is_some() {
            self.line("local v <close> = borrow()");
            for name in parameters.iter().map(|it| it.trim_start_matches("v.")) {
                self.line(format!("v.{name} = {name}"));
            }
        }
    }

    pub(super) fn begin_event_in_parts(&mut self, id: NodeId) {
        self.note_change(id);
        self.line_of(id, "v._event = -v._changes");
        self.call_turns(id, 0, &self.results_of(id).join(", "));
    }

    /// Calls what an exit of `id` leads to. If one ends the hook, the function returns `results`.
    pub(super) fn call_turns(&mut self, id: NodeId, exit: usize, results: &str) {
        let Some(Parts { paths, names, .. }) = &self.parts else { return };
        let (nodes, followers) = (&self.graph.nodes, &self.graph.nodes[id].exits[exit]);
        let calls = followers
            .iter()
            .map(|&next| format!("if turn.{}(v) then return {results} end", names[next]));
        let left = followers
            .iter()
            .flat_map(|&next| &paths.left[next])
            .filter(|_| opens_a_block(&nodes[id]));
        let ended: IndexSet<_> = left
            .filter(|&it| nodes[*it].kind.form.is_pure() && !paths.known[id].contains(it))
            .collect();
        let lines: Vec<_> =
            calls.chain(ended.iter().map(|&&it| format!("v._since.{} = 0", names[it]))).collect();
        lines.into_iter().for_each(|line| self.line_of(id, line));
    }

    /// Makes sure that the outputs of `source` are there for `reader`.
    pub(super) fn ask_for(&mut self, reader: NodeId, source: NodeId) {
        let Some(parts) =
            self.parts.as_mut().filter(|_| self.graph.nodes[source].kind.form.is_pure())
        else {
            return;
        };
        parts.needed.insert(source);
        let line = format!("work_out.{}(v)", parts.names[source]);
        self.line_of(reader, line);
    }

    /// Keeps the value of a pure node that a `then` has led to.
    pub(super) fn pin(&mut self, id: NodeId) {
        if let Some(Parts { names, .. }) = &self.parts {
            self.line_of(id, format!("v._since.{} = v._event", names[id]));
        }
    }

    /// From here on, pure nodes have to be computed again.
    pub(super) fn note_change(&mut self, id: NodeId) {
        self.changes += 1;
        if self.parts.is_some() {
            self.line_of(id, "v._changes = v._changes + 1");
        }
    }

    /// The statement with which `id` ends its hook, with `results`.
    pub(super) fn ending(&self, id: NodeId, results: &str) -> String {
        match self.parts {
            None => format!("do return {results} end"),
            Some(_) => {
                format!("do {} return true end", self.assignment(&self.results_of(id), results))
            }
        }
    }

    /// Where the results of the hook of `id` are kept.
    fn results_of(&self, id: NodeId) -> Vec<String> {
        let count = self.graph.nodes[id].point.map_or(0, |point| point.results.len());
        (1..=count).map(|number| format!("v._result_{number}")).collect()
    }

    /// The Lua for what an event has under `name`.
    pub(super) fn held(&self, name: &str) -> String {
        if self.parts.is_some() { format!("v.{name}") } else { name.to_owned() }
    }
}
