//! The recorder for one mod: csharp/FramelabRecorder.cs, with the mod's hooks filled in.

use std::collections::BTreeSet;
use std::path::Path;

use crate::code::{Member, Method, Op};
use crate::program::{MethodId, Program};
use crate::report::{Listed, Name, Scan};
use crate::start_up::StartUp;
use crate::subscriptions::Hook;
use crate::table::HEADER;

const TEMPLATE: &str = include_str!("../csharp/FramelabRecorder.cs");
/// The template's own rows stand between these, so that it compiles and is linted as it is.
const MARKS: [&str; 2] = ["    // <scan>\n", "    // </scan>\n"];

pub(crate) const RECORDER_NAMESPACE: &str = "FramelabRecording";
/// The name of the recorder's file.
pub const RECORDER_FILE: &str = "FramelabRecorder.cs";
/// What a mod's `OnFrameUpdate` must start with. The real loader starts only a mod's main class.
pub const RECORDER_LINE: &str = "using var recording = FramelabRecorder.Frame(this, dt);";

/// The real game starts at its title screen, and ours in a level.
const WAIT_IN_REAL_GAME_S: u32 = 45;
const WAIT_IN_OURS_S: u32 = 1;

/// How the recorder gets onto one hook.
pub(crate) struct Probe {
    /// In C#: the class with the hook's event, and the event.
    class: String,
    event: String,
    /// After the original.
    arguments: usize,
    has_result: bool,
    /// The class and the name of each handler, oldest first, if all can be moved inside a timer.
    movable: Vec<[String; 2]>,
}

/// The methods that add handlers, each with its class, its name, the length of its code and its [`uses`]. If
/// one has changed, the recorder's picture of the mod is out of date.
#[derive(Default)]
pub(crate) struct Plan {
    methods: Vec<(String, String, usize, String)>,
    seen: BTreeSet<MethodId>,
}

/// The hooks and the mod's own methods that `method` names, each as `OFFSET:Class.name`, by its token's offset.
fn uses(method: &Method) -> String {
    let each = method.code.iter().filter_map(|it| match &it.op {
        Op::LoadFunction { member, .. } => Some((it.offset + 2, member)),
        Op::Call { member, .. }
            if member.name.starts_with("add_")
                || member.owner.assembly.is_empty() && !member.owner.is_in("System") =>
        {
            Some((it.offset + 1, member))
        }
        _ => None,
    });
    Vec::from_iter(each.map(|(offset, it)| format!("{offset}:{}.{}", it.owner.simple(), it.name)))
        .join(" ")
}

impl Plan {
    /// `None` if no handler can be written for the hook, whose `name` is such as `Mob.onDie`.
    pub(crate) fn add(
        &mut self,
        program: &Program,
        start_up: &StartUp,
        name: &str,
        hook: &Hook,
    ) -> Option<Probe> {
        let chains = Vec::from_iter(hook.added.iter().map(|it| start_up.leading_to(&it.path)));
        let adders = hook.added.iter().flat_map(|it| &it.path).map(|it| it.method);
        let methods = BTreeSet::from_iter(adders.chain(chains.iter().flatten().flatten().copied()));
        // The recorder's own line changes the frame event's length.
        for method in
            methods.into_iter().filter(|&it| self.seen.insert(it)).map(|it| program.method(it))
        {
            let Member { owner, name, .. } = &*method.member;
            if !name.contains(['<', '>'])
                && !owner.name.contains('<')
                && !name.split('.').any(|it| it.starts_with("On"))
            {
                self.methods.push((
                    owner.name.to_string(),
                    name.to_string(),
                    method.code_bytes,
                    uses(method),
                ));
            }
        }

        let class = hook
            .class
            .as_ref()
            .filter(|it| it.name.chars().all(|it| it.is_alphanumeric() || "._".contains(it)))?;
        let is_typed = |path: &[_]| {
            path.last().is_some_and(|&it| program.call(it).member.name.starts_with("add_"))
        };
        let typed = || hook.added.iter().filter(|it| is_typed(&it.path));
        let sample =
            typed().flat_map(|it| &it.candidates).next().map(|&it| &program.method(it).member)?;
        let is_plain = !sample.parameters.iter().any(|it| it.ends_with('&'))
            && sample.parameters.first()?.contains("orig_");

        let can_move = |handler: &MethodId| {
            let Member { owner, has_this, .. } = &*program.method(*handler).member;
            !owner.name.contains('`') && (!has_this || start_up.makes_one(owner))
        };
        let handlers: Option<Vec<_>> =
            hook.added.iter().map(|it| it.only_handler().filter(can_move)).collect();
        // Handlers that different methods add are in an order that is not known here.
        let is_ordered =
            hook.added.windows(2).all(|it| it[0].path[0].method == it[1].path[0].method);
        let is_fixed = is_ordered
            && hook.removed.is_empty()
            && chains.iter().all(Option::is_some)
            && typed().count() == hook.added.len();
        let members = handlers
            .filter(|_| is_fixed)
            .into_iter()
            .flatten()
            .map(|it| &program.method(it).member);
        is_plain.then(|| Probe {
            class: format!(
                "global::{}",
                Vec::from_iter(class.name.split('.').map(escaped)).join(".")
            ),
            event: name.rsplit('.').next().unwrap_or_default().to_owned(),
            arguments: sample.parameters.len() - 1,
            has_result: sample.result.is_some(),
            movable: members.map(|it| [it.owner.name.to_string(), it.name.to_string()]).collect(),
        })
    }
}

/// The game has names such as `event` and `lock`, which are keywords of C#. Those are all in lower case.
fn escaped(name: &str) -> String {
    let may_be_keyword = name.bytes().all(|it| it.is_ascii_lowercase() || it == b'_')
        && !["dc", "en"].contains(&name);
    format!("{}{name}", if may_be_keyword { "@" } else { "" })
}

/// JSON's strings are C#'s too, but for the signs that C# takes as line ends.
fn literal(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace(['\u{85}', '\u{2028}', '\u{2029}'], " ")
}

impl Probe {
    fn source(&self) -> String {
        let Self { class, event, .. } = self;
        let (field, kind) =
            (format!("{class}.{}", escaped(event)), format!("{class}.hook_{event}"));
        let list = |letter: char| {
            String::from_iter((0..self.arguments).map(|it| format!(", {letter}{it}")))
        };
        let (outer, inner, back) =
            (list('a'), list('b'), if self.has_result { "return " } else { "" });
        let (outer_only, inner_only) =
            (outer.trim_start_matches(", "), inner.trim_start_matches(", "));
        let handlers = Vec::from_iter(
            self.movable
                .iter()
                .map(|[class, name]| format!("({}, {})", literal(class), literal(name))),
        );
        let timed = match handlers.is_empty() {
            true => String::new(),
            false => format!(
                ",\n            (row, handler) => (orig{outer}) => {{ {class}.orig_{event} rest = ({inner_only}) => {{ using var game = Leave(); {back}orig({inner_only}); }}; \
                 using var own = Enter(row); {back}handler(rest{outer}); }},\n            {}",
                handlers.join(", ")
            ),
        };
        format!(
            "Hook<{kind}>(\n            it => {field} += it,\n            it => {field} -= it,\n            \
             row => (orig{outer}) => {{ using var all = Enter(row); {back}orig({outer_only}); }}{timed})"
        )
    }
}

impl Listed {
    fn recorder_row(&self) -> String {
        // Calls that follow the clock are counted by the second, as counting them lowers the frame rate.
        let follows_clock = self.rate.per == "second" || self.rate.per.ends_with("step");
        let handlers = if matches!(self.name, Name::Hook(_)) { self.handler_count() } else { 1 };
        let probe = self.probe.as_ref().map_or("null".to_owned(), Probe::source);
        let [name, guess] = [self.name(), &self.row()].map(literal);
        format!(
            "        new Row({name}, {handlers}, {follows_clock}, {:?}, {guess}, {probe}),\n",
            self.guess.us[1]
        )
    }
}

impl Scan {
    /// The recorder's source. It will write its files into `folder`.
    pub fn recorder(&self, folder: &Path) -> String {
        let wait = if self.runs_in_framelab { WAIT_IN_OURS_S } else { WAIT_IN_REAL_GAME_S };
        let scanned = self.plan.methods.iter().map(|(class, name, bytes, uses)| {
            format!(
                "        ({}, {}, {bytes}, {}),\n",
                literal(class),
                literal(name),
                literal(uses)
            )
        });
        let own = format!(
            "    private const double WaitSeconds = {wait};\n    private const string Folder = {};\n    \
             private const string Header = {};\n    private const string Footer = {};\n\n    \
             private static (string Class, string Name, int Length, string Uses)[] Scanned() => new (string, string, int, string)[]\n    {{\n{}    }};\n\n    \
             private static Row[] Listed() => new Row[]\n    {{\n{}    }};\n",
            literal(&folder.to_string_lossy()),
            literal(HEADER),
            literal(&self.doubts()),
            String::from_iter(scanned),
            String::from_iter(self.listed().map(Listed::recorder_row)),
        );
        let (before, rest) = TEMPLATE.split_once(MARKS[0]).unwrap_or_default();
        let after = rest.split_once(MARKS[1]).unwrap_or_default().1;
        // The mod's own analyzers are to pass it over, as they do all generated code.
        format!("// <auto-generated/>\n{before}{own}{after}")
    }
}
