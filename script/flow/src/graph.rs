//! A graph with every name looked up, and no cycle, wrong type or missing input.

use framelab_sim::{PointInfo, UnknownName, same_name};

use super::Fault;
use super::file::{Constant, Given, WrittenNode};
use super::kinds::{Form, Kind, Port, Type};

/// A node's index among the file's nodes.
pub(super) type NodeId = usize;

#[derive(Clone)]
pub(super) enum Input {
    /// An optional input that is left out.
    Nothing,
    Constant(Constant),
    /// A node, and the index of one of its outputs.
    Wire(NodeId, usize),
}

#[derive(Clone)]
pub(super) struct Node {
    pub(super) name: String,
    pub(super) kind: Kind,
    /// One for each input of the node's kind.
    pub(super) inputs: Vec<Input>,
    /// The nodes that its `then` leads to, and its `otherwise`.
    pub(super) exits: [Vec<NodeId>; 2],
    /// The hook point of a hook's node, or of the hook that this node ends.
    pub(super) point: Option<PointInfo>,
}

pub(super) struct Graph {
    pub(super) about: String,
    pub(super) nodes: Vec<Node>,
}

impl Graph {
    pub(super) fn check(
        about: String,
        written: Vec<(String, WrittenNode)>,
        kinds: &[Kind],
        points: &[PointInfo],
    ) -> Result<Self, Fault> {
        let mut checker = Checker {
            written: &written,
            kinds,
            points,
            exits: Vec::new(),
            nodes: vec![None; written.len()],
            path: Vec::new(),
        };
        checker.exits = (0..written.len())
            .map(|id| checker.exits_of(id).map_err(checker.blame(id)))
            .collect::<Result<_, _>>()?;
        let mut is_cleared = vec![false; written.len()];
        (0..written.len()).try_for_each(|id| checker.refuse_loops(id, &mut is_cleared))?;
        (0..written.len()).try_for_each(|id| checker.resolve(id))?;
        Ok(Self { about, nodes: checker.nodes.into_iter().flatten().collect() })
    }

    /// The node that a `Reset` names.
    pub(super) fn reset_by(&self, node: &Node) -> Option<NodeId> {
        let [Input::Constant(Constant::Text(name))] = &node.inputs[..] else { return None };
        self.nodes.iter().position(|it| same_name(&it.name, name) && it.kind.form.keeps_state())
    }
}

struct Checker<'a> {
    written: &'a [(String, WrittenNode)],
    kinds: &'a [Kind],
    points: &'a [PointInfo],
    exits: Vec<[Vec<NodeId>; 2]>,
    nodes: Vec<Option<Node>>,
    /// The nodes that are being followed, outermost first.
    path: Vec<NodeId>,
}

impl<'a> Checker<'a> {
    fn blame(&self, id: NodeId) -> impl Fn(String) -> Fault + use<'a> {
        let name = &self.written[id].0;
        move |cause| Fault { node: name.clone(), cause }
    }

    fn node_named(&self, name: &str) -> Result<NodeId, String> {
        let all = self.written.iter().map(|(name, _)| name.as_str()).zip(0..);
        UnknownName::choose("node", name, all).map_err(|unknown| unknown.to_string())
    }

    /// The first kind with the node's name. All kinds of one name have the same form.
    fn first_kind(&self, id: NodeId) -> Result<&'a Kind, String> {
        let is = &self.written[id].1.is;
        if is.is_empty() {
            Err("say what it is, as in `is: \"Frame\"`; `framelab flow --nodes` lists the kinds")?;
        }
        let all = self.kinds.iter().map(|kind| (kind.name.as_str(), kind));
        UnknownName::choose("kind of node", is, all).map_err(|unknown| unknown.to_string())
    }

    fn exits_of(&self, id: NodeId) -> Result<[Vec<NodeId>; 2], String> {
        let (node, kind) = (&self.written[id].1, self.first_kind(id)?);
        let follow = |name: &String| match self.node_named(name)? {
            next if self.first_kind(next).is_ok_and(|it| it.form.is_event()) => {
                Err(format!("`{name}` is an event, and nothing leads to one"))
            }
            next => Ok(next),
        };
        let [then, otherwise] = [&node.then, &node.otherwise]
            .map(|it| it.as_list().iter().map(follow).collect::<Result<Vec<_>, _>>());
        let exits = [then?, otherwise?];
        match kind.form {
            _ if !kind.form.has_otherwise() && !exits[1].is_empty() => {
                Err(format!("a {} has no `otherwise`", kind.name))
            }
            Form::Return | Form::CallOriginal if !exits[0].is_empty() => {
                Err("it ends its hook, so nothing can follow it".to_owned())
            }
            _ => Ok(exits),
        }
    }

    /// Adds `id` to the nodes that are being followed, unless that closes a cycle.
    fn enter(&mut self, id: NodeId, link: &str) -> Result<(), Fault> {
        if let Some(start) = self.path.iter().position(|&it| it == id) {
            let cycle = self.path[start..].iter().chain([&id]);
            let names: Vec<_> = cycle.map(|&it| format!("`{}`", self.written[it].0)).collect();
            return Err(self.blame(id)(format!("it is in a cycle: {}", names.join(link))));
        }
        self.path.push(id);
        Ok(())
    }

    fn refuse_loops(&mut self, id: NodeId, is_cleared: &mut [bool]) -> Result<(), Fault> {
        if !is_cleared[id] {
            self.enter(id, " leads to ")?;
            for next in self.exits[id].concat() {
                self.refuse_loops(next, is_cleared)?;
            }
            self.path.pop();
            is_cleared[id] = true;
        }
        Ok(())
    }

    /// The one event that leads to `id`.
    fn event_of(&self, id: NodeId) -> Option<NodeId> {
        let (mut above, mut next) = (vec![id], 0);
        while let Some(&node) = above.get(next) {
            let parents = (0..self.exits.len())
                .filter(|&it| self.exits[it].iter().any(|exit| exit.contains(&node)));
            let new: Vec<_> = parents.filter(|it| !above.contains(it)).collect();
            (_, next) = (above.extend(new), next + 1);
        }
        above.retain(|&it| self.first_kind(it).is_ok_and(|kind| kind.form.is_event()));
        if let [event] = above[..] { Some(event) } else { None }
    }

    /// The kinds that the node may be. A hook's kinds take their ports from its hook point.
    fn candidates(&self, id: NodeId) -> Result<(Vec<Kind>, Option<PointInfo>), String> {
        let first = self.first_kind(id)?;
        let is_hook = |id: &NodeId| {
            self.first_kind(*id).is_ok_and(|it| matches!(it.form, Form::Hook | Form::AfterHook))
        };
        let hook = match first.form {
            Form::Hook | Form::AfterHook => id,
            _ if self.written[id].1.point.is_some() => {
                return Err(format!("a {} has no `point`", first.name));
            }
            Form::Return | Form::CallOriginal => self
                .event_of(id)
                .filter(is_hook)
                .ok_or("exactly one hook, and no other event, must lead to it")?,
            _ => {
                let namesakes = self.kinds.iter().filter(|it| it.name == first.name);
                return Ok((namesakes.cloned().collect(), None));
            }
        };
        let name = self.written[hook].1.point.as_ref();
        let name = name.ok_or("a hook needs a `point`; `framelab list hooks` has them")?;
        let all = self.points.iter().map(|point| (point.name, *point));
        let point =
            UnknownName::choose("hook point", name, all).map_err(|unknown| unknown.to_string())?;
        let mut letters = ["a", "b", "c"].into_iter();
        let arguments = point.arguments.iter().map(|&kind| {
            Port::new(if kind == "Unit" { "unit" } else { letters.next().unwrap_or("d") }, kind)
        });
        let results = Port::each(&["result", "result2", "result3"], point.results);
        let mut kind = first.clone();
        match first.form {
            Form::Hook => kind.outputs = arguments.collect(),
            Form::AfterHook => kind.outputs = arguments.chain(results).collect(),
            Form::Return => kind.inputs = results.collect(),
            _ if self.first_kind(hook)?.form == Form::AfterHook => {
                return Err("after an AfterHook, the call has been made already".to_owned());
            }
            _ => {
                kind.inputs =
                    arguments.map(|it| Port::new(&it.name, &format!("{}?", it.kind.0))).collect()
            }
        }
        Ok((vec![kind], Some(point)))
    }

    fn resolve(&mut self, id: NodeId) -> Result<(), Fault> {
        if self.nodes[id].is_some() {
            return Ok(());
        }
        self.enter(id, " needs ")?;
        let ((name, written), blame) = (&self.written[id], self.blame(id));
        let (candidates, point) = self.candidates(id).map_err(&blame)?;
        let mut given: Vec<Option<(Input, Type)>> = vec![None; candidates[0].inputs.len()];
        for (port, value) in &written.with.0 {
            let ports = candidates[0].inputs.iter().map(|it| it.name.as_str()).zip(0..);
            let index: usize = UnknownName::choose("input", port, ports).map_err(|unknown| {
                match candidates[0].inputs.len() {
                    0 => blame(format!("a {} has no inputs", candidates[0].name)),
                    _ => blame(unknown.to_string()),
                }
            })?;
            let input = match value {
                Given::Constant(constant) => (Input::Constant(constant.clone()), type_of(constant)),
                Given::From(source) => self.wire(source, &blame)?,
            };
            given[index] = Some(input);
        }
        let misfits = |kind: &Kind| {
            let types = given.iter().map(|it| it.as_ref().map(|(_, kind)| kind));
            kind.inputs
                .iter()
                .zip(types)
                .filter_map(|(port, it)| misfit(port, it))
                .collect::<Vec<_>>()
        };
        let best = candidates.iter().min_by_key(|kind| misfits(kind).len());
        let kind = best.unwrap_or(&candidates[0]).clone();
        if let Some(cause) = misfits(&kind).into_iter().next() {
            return Err(blame(cause));
        }
        let inputs = given.into_iter().map(|it| it.map_or(Input::Nothing, |it| it.0)).collect();
        self.nodes[id] =
            Some(Node { name: name.clone(), kind, inputs, exits: self.exits[id].clone(), point });
        self.path.pop();
        Ok(())
    }

    fn wire(
        &mut self,
        source: &str,
        blame: &impl Fn(String) -> Fault,
    ) -> Result<(Input, Type), Fault> {
        let (id, output) = match (self.node_named(source), source.rsplit_once('.')) {
            (Err(_), Some((node, output))) => (self.node_named(node).map_err(blame)?, Some(output)),
            (whole, _) => (whole.map_err(blame)?, None),
        };
        // A node's state exists before the node runs, so reading it closes no cycle.
        let kept = self.first_kind(id).ok().filter(|kind| kind.form.keeps_state());
        if kept.is_none() {
            self.resolve(id)?;
        }
        let outputs = kept
            .or(self.nodes[id].as_ref().map(|node| &node.kind))
            .map_or(&[][..], |kind| &kind.outputs);
        let (name, names) = (&self.written[id].0, outputs.iter().map(|it| it.name.as_str()));
        let index = match (output, outputs.len()) {
            (_, 0) => return Err(blame(format!("`{name}` has no output"))),
            (None, 1) => 0,
            (None, _) => {
                let names = names.collect::<Vec<_>>().join(", ");
                return Err(blame(format!("say which output of `{name}`, after a dot: {names}")));
            }
            (Some(output), _) => UnknownName::choose("output", output, names.zip(0..))
                .map_err(|it| blame(it.to_string()))?,
        };
        Ok((Input::Wire(id, index), outputs[index].kind.clone()))
    }
}

fn type_of(constant: &Constant) -> Type {
    let name = match constant {
        Constant::Bool(_) => "boolean",
        Constant::Number(_) => "number",
        Constant::Text(_) => "string",
        Constant::Vector(_) => "Vector3",
    };
    Type(name.to_owned())
}

/// Why `given` does not fit `port`, if it does not.
fn misfit(Port { name, kind }: &Port, given: Option<&Type>) -> Option<String> {
    match given {
        None => (!kind.is_optional())
            .then(|| format!("its input `{name}`, of type {}, is missing", kind.0)),
        Some(given) if kind.accepts(given) => None,
        Some(given) if kind.accepts(&Type(given.bare().to_owned())) => Some(format!(
            "its input `{name}` may be given nothing; pass that through an Exists node first"
        )),
        Some(given) => Some(format!(
            "its input `{name}` takes the type {}, and is given {}",
            kind.bare(),
            given.0
        )),
    }
}
