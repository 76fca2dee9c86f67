//! The kinds of node: the built-in ones, one for each function of the Lua API, and declared ones.

use std::fmt;

use framelab_script::syntax_error_in;
use framelab_sim::{UnknownName, same_name};

use super::file::Declaration;
use super::names::is_identifier;

/// A function of Lua has room for 200 locals.
const MOST_PORTS: usize = 180;
const TYPES: [&str; 9] =
    ["number", "integer", "boolean", "string", "Vector3", "Unit", "Unit[]", "Camera", "Effect"];
const MODULES: [&str; 9] =
    ["Unit", "World", "Cost", "Vector3", "Camera", "Keyboard", "Fx", "Gui", "Application"];
/// Functions that change the game as well as returning results.
const ACTING: [&str; 4] = ["World.spawn", "World.shoot", "Unit.damage", "Fx.label"];
const SEVERAL_RESULTS: [(&str, &[&str]); 4] = [
    ("Unit.life", &["life", "full"]),
    ("Unit.size", &["width", "height"]),
    ("Gui.size", &["width", "height"]),
    ("Vector3.to_elements", &["x", "y", "z"]),
];

/// A type, as LuaLS writes it. One that ends in `?` may be nil.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Type(pub(super) String);

impl Type {
    pub(super) fn is_optional(&self) -> bool {
        self.0.ends_with('?')
    }

    pub(super) fn bare(&self) -> &str {
        self.0.trim_end_matches('?')
    }

    /// Integers and numbers fit each other: only at run time is it known whether a number is whole.
    pub(super) fn accepts(&self, given: &Self) -> bool {
        let alike = |name: &str| name.replace("integer", "number");
        self.bare().split('|').any(|one| alike(one) == alike(given.bare()))
            && (self.is_optional() || !given.is_optional())
    }
}

#[derive(Clone, Debug)]
pub(super) struct Port {
    pub(super) name: String,
    pub(super) kind: Type,
}

impl Port {
    pub(super) fn new(name: &str, kind: &str) -> Self {
        Self { name: name.to_owned(), kind: Type(kind.to_owned()) }
    }

    /// A port for each of `types`, named by `names` in turn.
    pub(super) fn each(names: &[&str], types: &[impl AsRef<str>]) -> impl Iterator<Item = Self> {
        names.iter().zip(types).map(|(name, kind)| Self::new(name, kind.as_ref()))
    }
}

/// What a node does.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Form {
    Start,
    Frame,
    Hook,
    AfterHook,
    CallOriginal,
    Return,
    Branch,
    Exists,
    ForEach,
    Counter,
    Timer,
    Remember,
    Reset,
    /// An expression, with `$` for each input in turn.
    Formula(&'static str),
    /// A function of the API, and whether it takes a table to fill.
    Call {
        acts: bool,
        fills_a_list: bool,
    },
    Declared {
        acts: bool,
        file: String,
        lua: String,
    },
}

impl Form {
    pub(super) fn is_event(&self) -> bool {
        matches!(self, Self::Start | Self::Frame | Self::Hook | Self::AfterHook)
    }

    /// Whether it keeps a value from frame to frame, which any node may read at any time.
    pub(super) fn keeps_state(&self) -> bool {
        matches!(self, Self::Counter | Self::Timer | Self::Remember)
    }

    /// Whether the node is evaluated whenever its output is needed, with no `then` leading to it.
    pub(super) fn is_pure(&self) -> bool {
        matches!(
            self,
            Self::Formula(_) | Self::Call { acts: false, .. } | Self::Declared { acts: false, .. }
        )
    }

    pub(super) fn has_otherwise(&self) -> bool {
        matches!(self, Self::Branch | Self::Exists | Self::Timer)
    }
}

/// Several kinds may share a name, and a node is the first of them whose inputs fit.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    pub(super) name: String,
    pub(super) about: String,
    pub(super) form: Form,
    pub(super) inputs: Vec<Port>,
    pub(super) outputs: Vec<Port>,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let list = |ports: &[Port]| {
            let typed = ports.iter().map(|it| format!("{}: {}", it.name, it.kind.0));
            typed.collect::<Vec<_>>().join(", ")
        };
        let arrow = if self.outputs.is_empty() { "" } else { " -> " };
        write!(f, "{}({}){arrow}{}", self.name, list(&self.inputs), list(&self.outputs))
    }
}

/// Each kind's name, form, inputs, outputs and description.
#[rustfmt::skip]
const OWN: &[(&str, Form, &str, &str, &str)] = &[
    ("Start", Form::Start, "", "", "An event: once, when the mod has loaded."),
    ("Frame", Form::Frame, "", "dt: number", "An event: in every frame. It pays no toll."),
    ("Hook", Form::Hook, "", "", "An event: before each call of its `point`. Its outputs are the arguments: unit, a and b."),
    ("AfterHook", Form::AfterHook, "", "", "The same after the call, with its results too: result and result2."),
    ("CallOriginal", Form::CallOriginal, "", "", "Ends a Hook by making the call with the inputs that are given changed."),
    ("Return", Form::Return, "", "", "Ends a hook with these results. In a Hook, the call is then skipped."),
    ("Branch", Form::Branch, "condition: boolean", "", "Goes on to `then` or to `otherwise`."),
    ("Exists", Form::Exists, "value: Unit?", "value: Unit", "Goes on to `then` if there is a value, and else to `otherwise`."),
    ("Exists", Form::Exists, "value: number?", "value: number", ""),
    ("Exists", Form::Exists, "value: string?", "value: string", ""),
    ("ForEach", Form::ForEach, "units: Unit[]", "unit: Unit", "Runs `then` for each unit."),
    ("Counter", Form::Counter, "step: number?", "count: number", "Adds `step`, or 1, to a count that starts at 0."),
    ("Timer", Form::Timer, "seconds: number", "", "Goes on to `then` if so long has passed since it last did, or since the start; else to `otherwise`."),
    ("RememberNumber", Form::Remember, "value: number?", "value: number?", "Keeps a value for later."),
    ("RememberUnit", Form::Remember, "value: Unit?", "value: Unit?", "The same for a unit, which may have died by then."),
    ("Reset", Form::Reset, "node: string", "", "Starts the counter, timer or memory of that name afresh."),
    ("Add", Form::Formula("$ + $"), "a: number, b: number", "value: number", "Arithmetic."),
    ("Add", Form::Formula("$ + $"), "a: Vector3, b: Vector3", "value: Vector3", ""),
    ("Subtract", Form::Formula("$ - $"), "a: number, b: number", "value: number", ""),
    ("Subtract", Form::Formula("$ - $"), "a: Vector3, b: Vector3", "value: Vector3", ""),
    ("Multiply", Form::Formula("$ * $"), "a: number, b: number", "value: number", ""),
    ("Multiply", Form::Formula("$ * $"), "a: Vector3, b: number", "value: Vector3", ""),
    ("Multiply", Form::Formula("$ * $"), "a: number, b: Vector3", "value: Vector3", ""),
    ("Divide", Form::Formula("$ / $"), "a: number, b: number", "value: number", ""),
    ("Divide", Form::Formula("$ / $"), "a: Vector3, b: number", "value: Vector3", ""),
    ("Remainder", Form::Formula("$ % $"), "a: number, b: number", "value: number", ""),
    ("Min", Form::Formula("math.min($, $)"), "a: number, b: number", "value: number", ""),
    ("Max", Form::Formula("math.max($, $)"), "a: number, b: number", "value: number", ""),
    ("Abs", Form::Formula("math.abs($)"), "a: number", "value: number", ""),
    ("Floor", Form::Formula("math.floor($)"), "a: number", "value: number", ""),
    ("Random", Form::Formula("math.random()"), "", "value: number", "From 0 up to 1, by the run's seed."),
    ("Count", Form::Formula("#$"), "units: Unit[]", "value: number", "How many there are."),
    ("Less", Form::Formula("$ < $"), "a: number, b: number", "value: boolean", "Comparisons."),
    ("Greater", Form::Formula("$ > $"), "a: number, b: number", "value: boolean", ""),
    ("AtLeast", Form::Formula("$ >= $"), "a: number, b: number", "value: boolean", ""),
    ("AtMost", Form::Formula("$ <= $"), "a: number, b: number", "value: boolean", ""),
    ("Equal", Form::Formula("$ == $"), "a: number?, b: number?", "value: boolean", ""),
    ("Equal", Form::Formula("$ == $"), "a: string?, b: string?", "value: boolean", ""),
    ("Equal", Form::Formula("$ == $"), "a: Unit?, b: Unit?", "value: boolean", ""),
    ("And", Form::Formula("$ and $"), "a: boolean, b: boolean", "value: boolean", "Logic. Both inputs are worked out."),
    ("Or", Form::Formula("$ or $"), "a: boolean, b: boolean", "value: boolean", ""),
    ("Not", Form::Formula("not $"), "a: boolean", "value: boolean", ""),
    ("Choose", Form::Formula("$ and $ or $"), "condition: boolean, a: number, b: number", "value: number", "`a` if the condition holds, and else `b`."),
    ("Choose", Form::Formula("$ and $ or $"), "condition: boolean, a: Vector3, b: Vector3", "value: Vector3", ""),
    ("print", Form::Call { acts: true, fills_a_list: false }, "value: string|number|boolean|Vector3|Unit?", "", "Writes a line to standard error."),
];

pub(super) fn built_in() -> Vec<Kind> {
    let ports = |list: &str| {
        let pairs = list.split(", ").filter_map(|it| it.split_once(": "));
        pairs.map(|(name, kind)| Port::new(name, kind)).collect()
    };
    let own = OWN.iter().map(|(name, form, inputs, outputs, about)| Kind {
        name: (*name).to_owned(),
        about: (*about).to_owned(),
        form: form.clone(),
        inputs: ports(inputs),
        outputs: ports(outputs),
    });
    let is_offered =
        |path: &str| path.split('.').next().is_some_and(|module| MODULES.contains(&module));
    let calls = framelab_script::signatures().filter(|it| is_offered(&it.path)).map(|function| {
        let (lists, arguments): (Vec<_>, _) =
            function.arguments.iter().partition(|(name, _)| name == "into");
        let several = SEVERAL_RESULTS.iter().find(|(path, _)| *path == function.path);
        let names = several.map_or(&["value"][..], |it| it.1);
        let acts = function.results.is_empty() || ACTING.contains(&function.path.as_str());
        Kind {
            form: Form::Call { acts, fills_a_list: !lists.is_empty() },
            inputs: arguments.into_iter().map(|(name, kind)| Port::new(name, kind)).collect(),
            outputs: Port::each(names, &function.results).collect(),
            about: String::new(),
            name: function.path,
        }
    });
    own.chain(calls).collect()
}

/// The kind that `file` declares as `name`, unless one of `known` has that name.
pub(super) fn declared(
    name: &str,
    declaration: Declaration,
    file: &str,
    known: &[Kind],
) -> Result<Kind, String> {
    let Declaration { about, inputs, outputs, acts, lua } = declaration;
    if known.iter().any(|kind| same_name(&kind.name, name)) {
        return Err("there is a kind of node with this name already".to_owned());
    }
    let port = |(name, kind): (String, String)| {
        let bare =
            UnknownName::choose("type", kind.trim_end_matches('?'), TYPES.map(|it| (it, it)));
        let bare = bare.map_err(|it| it.to_string())?;
        if !is_identifier(&name) {
            return Err(format!("`{name}` is no name that Lua can use"));
        }
        Ok(Port::new(&name, &(bare.to_owned() + if kind.ends_with('?') { "?" } else { "" })))
    };
    let [inputs, outputs] =
        [inputs, outputs].map(|ports| ports.0.into_iter().map(port).collect::<Result<Vec<_>, _>>());
    let (inputs, outputs) = (inputs?, outputs?);
    if inputs.len().max(outputs.len()) > MOST_PORTS {
        return Err(format!("a node may have {MOST_PORTS} inputs, and as many outputs"));
    }
    // Alone first, so that a stray `end` cannot close the function and a missing one is not blamed on its own.
    let parameters: Vec<&str> = inputs.iter().map(|it| &*it.name).collect();
    let function = format!("return function({}) {}\nend", parameters.join(", "), lua.trim());
    if let Some(error) = [lua.trim(), &function].into_iter().find_map(syntax_error_in) {
        return Err(format!("its Lua does not compile: line {error}"));
    }
    let form = Form::Declared { acts: acts || outputs.is_empty(), file: file.to_owned(), lua };
    Ok(Kind { name: name.to_owned(), about, form, inputs, outputs })
}
