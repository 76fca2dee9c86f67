//! A graph as Lua that a person could have written: a function for each event, a line for each node.
//!
//! A graph that is too large for that is written in parts instead.

mod parts;
mod paths;

use std::collections::BTreeMap;

use framelab_script::{Translation, syntax_error_in};

use super::Fault;
use super::file::Constant;
use super::graph::{Graph, Input, Node, NodeId};
use super::kinds::Form;
use super::names::{self, Names, comment, string};
use parts::Parts;

/// Past these, a graph is written in parts. They stay within Lua's own limits, of 200 each.
const MOST_LOCALS: usize = 180;
const DEEPEST: usize = 80;
/// A node that two branches lead to is written twice, so a small graph could make endless code.
const MOST_LINES: usize = 20_000;
/// A placeholder, which is filled in at the end, when the number of lists is known.
const NO_LISTS: &str = "local lists = {}";

/// The locals that are in scope at one place in the code.
#[derive(Clone, Default)]
struct Scope {
    /// The nodes whose outputs are in locals. A pure node's are valid only while `changes` has this value.
    known: BTreeMap<NodeId, Option<u32>>,
    locals: usize,
}

struct Writer<'a> {
    graph: &'a Graph,
    file: &'a str,
    /// The local for each output of each node.
    outputs: Vec<Vec<String>>,
    /// The local for each declared kind's function.
    functions: BTreeMap<&'a str, String>,
    /// The lines so far, each with the name that an error gives it.
    lines: Vec<(String, String)>,
    depth: usize,
    scope: Scope,
    /// How many nodes have been written that may change a pure node's result.
    changes: u32,
    event: NodeId,
    lists: usize,
    is_written: Vec<bool>,
    /// `None` unless each node is a function of its own.
    parts: Option<Parts>,
}

pub(super) fn write(graph: &Graph, file: &str) -> Result<Translation, Fault> {
    // Both ways find the same mistakes in a graph, and only this one has limits of its own.
    let inline = write_as(graph, file, None).ok().filter(|it| syntax_error_in(&it.lua).is_none());
    inline.map_or_else(|| write_as(graph, file, Some(Parts::of(graph)?)), Ok)
}

fn write_as(graph: &Graph, file: &str, parts: Option<Parts>) -> Result<Translation, Fault> {
    let holder = if parts.is_some() { "v." } else { "" };
    let mut names = Names::default();
    let outputs = graph.nodes.iter().map(|Node { name, kind, .. }| {
        let of_output = |output: &str| match (&kind.form, kind.outputs.len()) {
            (Form::Frame, _) => None,
            (Form::Hook | Form::AfterHook, _) | (_, 2..) => Some(format!("{name} {output}")),
            _ => Some(name.clone()),
        };
        let texts = kind.outputs.iter().map(|it| of_output(&it.name));
        let locals = texts.map(|text| text.map_or("dt".to_owned(), |text| names.like(&text)));
        locals.map(|local| format!("{holder}{local}")).collect()
    });
    let (outputs, is_written) = (outputs.collect(), vec![false; graph.nodes.len()]);
    let (functions, lines, scope) = Default::default();
    let mut writer = Writer {
        graph,
        file,
        outputs,
        functions,
        lines,
        depth: 0,
        scope,
        changes: 0,
        event: 0,
        lists: 0,
        is_written,
        parts,
    };
    writer.opening(&mut names);
    writer.write_parts()?;
    writer.callback("init()", &Form::Start)?;
    writer.callback("update(dt)", &Form::Frame)?;
    for id in writer.each(|form| matches!(form, Form::Hook | Form::AfterHook)) {
        writer.hook(id)?;
    }
    writer.closing();
    let (lines, line_names): (Vec<_>, _) = writer.lines.into_iter().unzip();
    Ok(Translation { lua: lines.join("\n") + "\n", line_names })
}

impl<'a> Writer<'a> {
    fn each(&self, has: impl Fn(&Form) -> bool) -> Vec<NodeId> {
        (0..self.graph.nodes.len()).filter(|&id| has(&self.graph.nodes[id].kind.form)).collect()
    }

    fn line(&mut self, code: impl AsRef<str>) {
        self.lines.push(("    ".repeat(self.depth) + code.as_ref(), self.file.to_owned()));
    }

    fn line_of(&mut self, id: NodeId, code: impl AsRef<str>) {
        self.is_written[id] = true;
        let name = format!("{}: node `{}`", self.file, self.graph.nodes[id].name);
        self.lines.push(("    ".repeat(self.depth) + code.as_ref(), name));
    }

    fn fault(&self, id: NodeId, cause: impl Into<String>) -> Fault {
        Fault { node: self.graph.nodes[id].name.clone(), cause: cause.into() }
    }

    /// The Lua for a node's state. The key holds the node's kind, so a reload that changes the kind resets it.
    fn state_of(&self, id: NodeId) -> String {
        let Node { name, kind, .. } = &self.graph.nodes[id];
        match format!("{}_{name}", kind.name.to_lowercase()) {
            key if names::is_identifier(&key) => format!("state.{key}"),
            key => format!("state[{}]", string(&key)),
        }
    }

    fn opening(&mut self, names: &mut Names) {
        let graph = self.graph;
        self.line(comment(&format!("Compiled from {}. {}", self.file, graph.about)).trim_end());
        if !self.each(Form::keeps_state).is_empty() {
            self.line("");
            self.line("-- A global, so that it lives through a reload.");
            self.line("flow_state = flow_state or {}");
            self.line("local state = flow_state");
        }
        for id in self.each(|form| matches!(form, Form::Counter | Form::Timer)) {
            self.line_of(id, format!("{0} = {0} or 0", self.state_of(id)));
        }
        if self.parts.is_some() {
            self.line("local declared = {}");
        } else if !self
            .each(|form| matches!(form, Form::Call { fills_a_list: true, .. }))
            .is_empty()
        {
            self.line("");
            self.line("-- Each search fills one of these, and so makes no garbage.");
            self.line(NO_LISTS);
        }
        for kind in graph.nodes.iter().map(|node| &node.kind) {
            let Form::Declared { file, lua, .. } = &kind.form else { continue };
            if self.functions.contains_key(&*kind.name) {
                continue;
            }
            let (local, holder) =
                if self.parts.is_some() { ("", "declared.") } else { ("local ", "") };
            let function = format!("{holder}{}", names.like(&kind.name));
            let parameters: Vec<&str> = kind.inputs.iter().map(|it| &*it.name).collect();
            let heading = format!("{local}function {function}({})", parameters.join(", "));
            self.functions.insert(&kind.name, function);
            self.line("");
            self.line(heading);
            // Lua counts a lone CR as a line too.
            for (number, line) in (1..).zip(textwrap::dedent(&lua.replace('\r', "")).trim().lines())
            {
                let name = format!("{file}: line {number} of `{}`", kind.name);
                self.lines.push((format!("    {line}"), name));
            }
            self.lines.push(("end".to_owned(), format!("{file}: the end of `{}`", kind.name)));
        }
        self.is_written.fill(false);
    }

    fn closing(&mut self) {
        if let Some((line, _)) = self.lines.iter_mut().find(|(line, _)| line == NO_LISTS) {
            *line = format!("local lists = {{ {} }}", vec!["{}"; self.lists].join(", "));
        }
        let idle =
            self.graph.nodes.iter().zip(&self.is_written).filter(|(_, is_written)| !**is_written);
        let idle: Vec<_> = idle.map(|(node, _)| format!("`{}`", node.name)).collect();
        if !idle.is_empty() {
            self.line("");
            let warning =
                format!("no event leads to these nodes, or needs them: {}", idle.join(", "));
            self.line(format!("warn({})", string(&warning)));
        }
    }

    fn callback(&mut self, heading: &str, form: &Form) -> Result<(), Fault> {
        let events = self.each(|it| it == form);
        if events.is_empty() {
            return Ok(());
        }
        self.line("");
        self.line(format!("function {heading}"));
        self.block(|writer| {
            writer.borrow_values(&writer.outputs[events[0]].clone());
            events.into_iter().try_for_each(|id| {
                writer.scope.known.clear();
                writer.line_of(id, comment(&writer.graph.nodes[id].name));
                writer.begin_event(id)
            })
        })?;
        self.line("end");
        Ok(())
    }

    fn hook(&mut self, id: NodeId) -> Result<(), Fault> {
        let (node, outputs) = (&self.graph.nodes[id], self.outputs[id].clone());
        let Some(point) = node.point else { return Ok(()) };
        let (arguments, results) = outputs.split_at(point.arguments.len());
        let call = format!("orig({})", arguments.join(", "));
        let parameters = [&["orig".to_owned()], arguments].concat();
        self.line("");
        self.line_of(
            id,
            format!(
                "Hook.add({}, function({})",
                string(point.name),
                parameters.join(", ").replace("v.", "")
            ),
        );
        self.block(|writer| {
            writer.borrow_values(&parameters);
            if node.kind.form == Form::AfterHook {
                writer.line_of(id, writer.assignment(results, &call));
            }
            writer.begin_event(id)?;
            match (&node.kind.form, results) {
                (Form::Hook, _) => writer.line_of(id, format!("return {call}")),
                (_, []) => {}
                (_, results) => writer.line_of(id, format!("return {}", results.join(", "))),
            }
            Ok(())
        })?;
        self.line("end)");
        Ok(())
    }

    fn begin_event(&mut self, id: NodeId) -> Result<(), Fault> {
        self.event = id;
        self.scope.known.insert(id, None);
        if self.parts.is_some() {
            self.begin_event_in_parts(id);
            return Ok(());
        }
        self.follow(id, 0)
    }

    fn block(&mut self, inside: impl FnOnce(&mut Self) -> Result<(), Fault>) -> Result<(), Fault> {
        let outer = self.scope.clone();
        self.depth += 1;
        inside(self)?;
        (self.scope, self.depth) = (outer, self.depth - 1);
        Ok(())
    }

    fn follow(&mut self, id: NodeId, exit: usize) -> Result<(), Fault> {
        if self.parts.is_some() {
            self.call_turns(id, exit, "true");
            return Ok(());
        }
        self.graph.nodes[id].exits[exit].iter().try_for_each(|&next| self.take_turn(next))
    }

    /// The Lua for each of a node's inputs, after writing any lines that they need.
    fn inputs(&mut self, id: NodeId) -> Result<Vec<String>, Fault> {
        let is_too_large = self.scope.locals > MOST_LOCALS
            || self.depth > DEEPEST
            || self.lines.len() > MOST_LINES;
        if is_too_large && self.parts.is_none() {
            return Err(self.fault(id, "by here its event is too large for one function of Lua"));
        }
        let is_arithmetic = matches!(self.graph.nodes[id].kind.form, Form::Formula(_));
        let values = self.graph.nodes[id].inputs.iter().map(|input| match *input {
            // Lua's integers would wrap round, and refuse to be divided by 0.
            Input::Constant(Constant::Number(number)) if is_arithmetic => Ok(format!("{number:?}")),
            Input::Nothing => Ok("nil".to_owned()),
            Input::Constant(ref constant) => Ok(names::constant(constant)),
            Input::Wire(source, output) => self.read(id, source, output),
        });
        values.collect()
    }

    fn read(&mut self, reader: NodeId, source: NodeId, output: usize) -> Result<String, Fault> {
        let kind = &self.graph.nodes[source].kind;
        match self.scope.known.get(&source) {
            _ if kind.form.keeps_state() => return Ok(self.state_of(source)),
            _ if self.parts.is_some() => self.ask_for(reader, source),
            Some(since) if since.is_none_or(|changes| changes == self.changes) => {}
            _ if kind.form.is_pure() => self.evaluate(source, Some(self.changes))?,
            _ => return Err(paths::has_not_run(self.graph, reader, source)),
        }
        Ok(self.outputs[source][output].clone())
    }

    /// Writes a node that is one expression or call.
    fn evaluate(&mut self, id: NodeId, since: Option<u32>) -> Result<(), Fault> {
        let (kind, mut inputs) = (&self.graph.nodes[id].kind, self.inputs(id)?);
        let expression = if let Form::Formula(formula) = kind.form {
            let mut values = inputs.iter().map(String::as_str);
            formula.split('$').flat_map(|part| [part, values.next().unwrap_or_default()]).collect()
        } else {
            if matches!(kind.form, Form::Call { fills_a_list: true, .. }) {
                // Each place in the code gets its own table: a loop may still be walking an earlier answer.
                inputs.push(self.new_list());
            }
            while inputs.pop_if(|last| last == "nil").is_some() {}
            let function = self.functions.get(&*kind.name).unwrap_or(&kind.name);
            format!("{function}({})", inputs.join(", "))
        };
        self.line_of(id, self.assignment(&self.outputs[id], &expression));
        self.scope.known.insert(id, since);
        self.scope.locals += kind.outputs.len();
        Ok(())
    }

    /// Writes a node that `then` leads to, and all that follows it.
    fn take_turn(&mut self, id: NodeId) -> Result<(), Fault> {
        let (node, state) = (&self.graph.nodes[id], self.state_of(id));
        if let Form::Formula(_) | Form::Call { .. } | Form::Declared { .. } = node.kind.form {
            self.evaluate(id, None)?;
            if node.kind.form.is_pure() {
                self.pin(id)
            } else {
                self.note_change(id)
            }
            return self.follow(id, 0);
        }
        let inputs = self.inputs(id)?;
        let (first, own) =
            (inputs.first().map_or("nil", String::as_str), self.outputs[id].concat());
        let statement = match node.kind.form {
            Form::Branch => return self.branch(id, first, None),
            Form::Timer => {
                let is_due = format!("Application.time() - {state} >= {first}");
                return self.branch(id, &is_due, Some(format!("{state} = Application.time()")));
            }
            Form::Exists => {
                self.line_of(id, self.assignment(&self.outputs[id], first));
                self.scope.locals += 1;
                return self.branch(id, &own, None);
            }
            Form::ForEach => return self.repeat(id, &own, first),
            Form::Counter => format!("{state} = {state} + {}", self.or_else(id, 0, first, "1")),
            Form::Remember => format!("{state} = {first}"),
            Form::Reset => self.reset(id)?,
            Form::Return => self.ending(id, &inputs.join(", ")),
            _ => {
                let unchanged = self.outputs[self.event].iter().enumerate();
                let arguments = unchanged
                    .zip(&inputs)
                    .map(|((index, old), new)| self.or_else(id, index, new, old));
                self.ending(
                    id,
                    &format!("{}({})", self.held("orig"), arguments.collect::<Vec<_>>().join(", ")),
                )
            }
        };
        self.line_of(id, statement);
        self.note_change(id);
        self.follow(id, 0)
    }

    /// The Lua for an optional input's `value`, with `default` in place of nil.
    fn or_else(&self, id: NodeId, input: usize, value: &str, default: &str) -> String {
        match self.graph.nodes[id].inputs[input] {
            Input::Nothing => default.to_owned(),
            Input::Wire(source, output)
                if self.graph.nodes[source].kind.outputs[output].kind.is_optional() =>
            {
                format!("({value} or {default})")
            }
            _ => value.to_owned(),
        }
    }

    fn reset(&self, id: NodeId) -> Result<String, Fault> {
        let cause =
            "its `node` must be the name, in quotes, of a Counter, a Timer or one that remembers";
        let target =
            self.graph.reset_by(&self.graph.nodes[id]).ok_or_else(|| self.fault(id, cause))?;
        let fresh = match self.graph.nodes[target].kind.form {
            Form::Counter => "0",
            Form::Timer => "Application.time()",
            _ => "nil",
        };
        Ok(format!("{} = {fresh}", self.state_of(target)))
    }

    fn branch(
        &mut self,
        id: NodeId,
        condition: &str,
        first_line: Option<String>,
    ) -> Result<(), Fault> {
        self.line_of(id, format!("if {condition} then"));
        self.block(|writer| {
            writer.scope.known.insert(id, None);
            first_line.into_iter().for_each(|line| writer.line_of(id, line));
            writer.follow(id, 0)
        })?;
        if !self.graph.nodes[id].exits[1].is_empty() {
            self.line("else");
            self.block(|writer| writer.follow(id, 1))?;
        }
        self.line("end");
        Ok(())
    }

    fn repeat(&mut self, id: NodeId, each: &str, list: &str) -> Result<(), Fault> {
        let heading = match self.parts {
            None => format!("for _, {each} in ipairs({list}) do"),
            // A search has one table there, which the loop's own nodes may fill again.
            Some(_) => {
                format!("for _, unit in ipairs(copy({list}, {})) do {each} = unit", self.new_list())
            }
        };
        self.line_of(id, heading);
        self.block(|writer| {
            // An iteration may change what was computed before the loop.
            writer.note_change(id);
            writer.scope.known.insert(id, None);
            writer.scope.locals += 6;
            writer.follow(id, 0)
        })?;
        self.line("end");
        Ok(())
    }

    fn new_list(&mut self) -> String {
        self.lists += 1;
        self.held(&format!("lists[{}]", self.lists))
    }

    fn assignment(&self, outputs: &[String], expression: &str) -> String {
        let local = if self.parts.is_some() { "" } else { "local " };
        match outputs {
            [] => expression.to_owned(),
            _ => format!("{local}{} = {expression}", outputs.join(", ")),
        }
    }
}
