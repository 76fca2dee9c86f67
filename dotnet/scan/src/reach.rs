//! What a handler can reach: the code that makes garbage, and the calls that lead out of sight.

use std::collections::HashMap;

use indexmap::{IndexMap, IndexSet};

use crate::body::{Call, Place, Source};
use crate::code::{Dispatch, Member};
use crate::metadata::FRAMELAB;
use crate::program::{MethodId, Program};
use crate::report::Kind;

/// The methods of `string` that make a new one, or an array of them.
const MAKE_STRINGS: &str = "Concat Format Join Substring Replace Split Trim TrimStart TrimEnd ToLower ToUpper \
    ToLowerInvariant ToUpperInvariant PadLeft PadRight Insert Remove ToCharArray";

/// Something that makes garbage, at one place in the code.
#[derive(Clone, Copy)]
struct Allocation {
    kind: Kind,
    place: Place,
}

/// What one method does itself.
#[derive(Default)]
struct Summary {
    allocations: Vec<Allocation>,
    /// Each with whether it is called in a loop.
    callees: Vec<(MethodId, bool)>,
    not_followed: IndexSet<String>,
}

/// The places of one kind that a handler can reach.
#[derive(Clone, Copy)]
pub(crate) struct Places {
    /// Those outside loops, and those inside.
    pub(crate) counts: [usize; 2],
    /// Those that every call of the handler passes.
    pub(crate) certain: usize,
    /// The method nearest to the handler that has one.
    pub(crate) first_in: MethodId,
}

#[derive(Default)]
pub(crate) struct Reach {
    pub(crate) places: IndexMap<Kind, Places>,
    /// Its instructions outside loops, and inside.
    pub(crate) instructions: [usize; 2],
    pub(crate) not_followed: IndexSet<String>,
}

/// Works out each method once, however many handlers reach it.
pub(crate) struct Reacher<'a> {
    program: &'a Program<'a>,
    summaries: HashMap<MethodId, Summary>,
    /// The `MoveNext` of each iterator and async method, by the class and the name of that method.
    state_machines: HashMap<(&'a str, &'a str), Vec<MethodId>>,
}

impl<'a> Reacher<'a> {
    pub(crate) fn new(program: &'a Program<'a>) -> Self {
        let mut state_machines = HashMap::<_, Vec<_>>::new();
        for &class in program.classes.keys() {
            let made_for = class
                .rsplit_once("+<")
                .and_then(|(outer, own)| Some((outer, own.rsplit_once(">d")?.0)));
            if let Some(method) = made_for {
                state_machines
                    .entry(method)
                    .or_default()
                    .extend(program.methods_named(class, "MoveNext"));
            }
        }
        Self { program, summaries: HashMap::new(), state_machines }
    }

    /// What a handler that is any of `handlers` can reach.
    pub(crate) fn reach(&mut self, handlers: &[MethodId]) -> Reach {
        // Nearest first, each with whether a loop leads to it.
        let mut methods: IndexMap<MethodId, bool> =
            handlers.iter().map(|&it| (it, false)).collect();
        let mut open: std::collections::VecDeque<MethodId> = handlers.iter().copied().collect();
        while let Some(method) = open.pop_front() {
            if !self.summaries.contains_key(&method) {
                self.summaries.insert(method, self.summarise(method));
            }
            for &(callee, is_in_loop) in &self.summaries[&method].callees {
                let is_repeated = is_in_loop || methods[&method];
                if methods.get(&callee).is_none_or(|&was| is_repeated && !was) {
                    methods.insert(callee, is_repeated);
                    open.push_back(callee);
                }
            }
        }
        let mut reach = Reach::default();
        for (method, is_repeated) in methods {
            let summary = &self.summaries[&method];
            let [plain, in_loops] = self.program.body(method).instructions;
            reach.instructions[usize::from(is_repeated)] += plain;
            reach.instructions[1] += in_loops;
            reach.not_followed.extend(summary.not_followed.iter().cloned());
            for &Allocation { kind, place } in &summary.allocations {
                let places = reach.places.entry(kind).or_insert(Places {
                    counts: [0; 2],
                    certain: 0,
                    first_in: method,
                });
                places.counts[usize::from(is_repeated || place.is_in_loop)] += 1;
                places.certain += usize::from(place.is_certain && handlers == [method]);
            }
        }
        reach.places.sort_keys();
        reach
    }

    fn summarise(&self, method: MethodId) -> Summary {
        let (program, mut summary) = (self.program, Summary::default());
        let (body, member) = (program.body(method), &program.method(method).member);
        let arrays = body.arrays.iter().map(|&(place, _)| Allocation { kind: Kind::Array, place });
        let boxes = body.boxes.iter().map(|&place| Allocation { kind: Kind::Box, place });
        // `dynamic` builds its call site once, from arrays.
        let is_dynamic = body.calls.iter().any(|it| it.member.owner.is_in("Microsoft.CSharp"));
        let arrays = arrays.filter(|it| !is_dynamic || it.place.is_certain);
        summary.allocations.extend(arrays.chain(boxes).filter(|it| !it.place.is_failing));

        let has_linq = body.calls.iter().any(|it| it.member.owner.is_in("System.Linq"));
        for call in body.calls.iter().filter(|it| !it.place.is_failing) {
            let kind = self.garbage_of(call);
            summary.allocations.extend(kind.map(|kind| Allocation { kind, place: call.place }));
            let mut callees = program.targets(call);
            // A lambda is taken to run where it is made, and under LINQ once for each element.
            let is_lambda = call.member.is_delegate_constructor();
            if let Some(function) = call.arguments.last().filter(|_| is_lambda) {
                callees.extend(program.resolve(method, function).functions);
            } else if let Some(delegate) = call
                .arguments
                .first()
                .filter(|_| callees.is_empty() && self.is_delegate_call(method, call))
            {
                let resolved = program.resolve(method, delegate);
                summary.not_followed.extend(
                    resolved
                        .is_open
                        .then(|| format!("a delegate that {} calls", program.title(method))),
                );
                callees.extend(resolved.functions);
            } else if callees.is_empty() {
                summary.not_followed.extend(self.out_of_sight(&call.member));
                summary
                    .callees
                    .extend(self.called_back(method, call).into_iter().map(|it| (it, true)));
            }
            summary.callees.extend(
                callees.into_iter().map(|it| (it, call.place.is_in_loop || is_lambda && has_linq)),
            );
        }
        let state_machines = self.state_machines.get(&(&*member.owner.name, &*member.name));
        summary.callees.extend(state_machines.into_iter().flatten().map(|&it| (it, false)));
        summary
    }

    /// What a method of .NET's may run for each element: the delegates and the comparers that it is given.
    fn called_back(&self, method: MethodId, call: &Call) -> Vec<MethodId> {
        let arguments = call.arguments.iter().skip(call.member.has_this.into());
        let each =
            call.member.parameters.iter().zip(arguments).flat_map(|(kind, value)| {
                match kind
                    .rsplit('.')
                    .next()
                    .and_then(|it| it.split('`').next())
                    .unwrap_or_default()
                {
                    "Func" | "Action" | "Predicate" | "Comparison" | "Converter" => {
                        Vec::from_iter(self.program.resolve(method, value).functions)
                    }
                    "IComparer" => self.program.overrides(kind, "Compare"),
                    _ => Vec::new(),
                }
            });
        each.collect()
    }

    /// Whether it calls a delegate other than the original, a function of the game's or a site of `dynamic`.
    fn is_delegate_call(&self, method: MethodId, call: &Call) -> bool {
        let is_given = |source: &Source| match source {
            Source::Result(index) => {
                self.program.body(method).calls[*index].member.owner.is_games()
            }
            Source::Argument(index) => {
                let is_first = *index == u16::from(self.program.method(method).member.has_this);
                is_first && self.program.callers(method).is_empty()
            }
            Source::Field((class, _)) => class.contains(".CallSite"),
            _ => false,
        };
        let (Member { owner, name, has_this, .. }, target) =
            (&*call.member, call.arguments.first());
        ["Invoke", "DynamicInvoke"].contains(&&**name)
            && *has_this
            && !owner.is_games()
            && !owner.is_in("System.Reflection")
            && !owner.simple().starts_with("orig_")
            && !target.is_some_and(|it| it.iter().any(is_given))
    }

    fn garbage_of(&self, call: &Call) -> Option<Kind> {
        let Member { owner, name, result, .. } = &*call.member;
        let (class, name) = (owner.simple(), &**name);
        let result = result.as_ref().map_or("", |it| it.simple());
        if call.dispatch == Dispatch::New {
            let own = self.program.classes.get(&*owner.name).and_then(|it| it.base.as_ref());
            let is_struct =
                owner.is_struct || own.is_some_and(|base| &*base.name == "System.ValueType");
            return match () {
                () if is_struct || class.ends_with("Exception") => None,
                () if call.member.is_delegate_constructor() => {
                    (!call.is_cached).then_some(Kind::Delegate)
                }
                () if class.starts_with("<>c__DisplayClass") => Some(Kind::Closure),
                () if class.starts_with('<') && class.contains(">d") => Some(Kind::Iterator),
                () => Some(Kind::Object),
            };
        }
        let is_function =
            ["Func", "Action"].iter().any(|it| result.trim_start_matches("Hl").starts_with(it));
        let is_accessor = name.starts_with("get_") || name.starts_with("set_");
        Some(match name {
            _ if self.program.classes.contains_key(&*owner.name) && name != "GetEnumerator" => {
                return None;
            }
            "CreateInstance" if class == "Activator" => Kind::Object,
            "AsHaxeString" => Kind::HaxeString,
            _ if owner.is_in("System.Linq") => Kind::Linq,
            "Create" if class.starts_with("CallSite") => Kind::Dynamic,
            "Create" if class.starts_with("Async") && !class.starts_with("AsyncValue") => {
                Kind::Iterator
            }
            "ToString" | "ToStringAndClear" if &*owner.name != "System.String" => Kind::String,
            _ if &*owner.name == "System.String"
                && MAKE_STRINGS.split_whitespace().any(|it| it == name) =>
            {
                Kind::String
            }
            "ToArray" | "FindAll" | "ConvertAll" | "GetRange" if owner.is_in("System") => {
                Kind::Array
            }
            "GetEnumerator" if result.starts_with("IEnumerator") => Kind::Enumerator,
            // Our own game's functions make no garbage.
            _ if !owner.is_games()
                || &*owner.assembly == FRAMELAB
                || owner.name.contains("Hook_") =>
            {
                return None;
            }
            _ if name.starts_with("get_") && class.starts_with('_') && is_function => {
                Kind::StaticCall
            }
            _ if !is_accessor && !name.starts_with("op_") && name != ".ctor" => Kind::GameCall,
            _ => return None,
        })
    }

    /// What `member` belongs to, if that may run code of any size. .NET, the game and the loader are known.
    fn out_of_sight(&self, member: &Member) -> Option<String> {
        let owner = &member.owner;
        if owner.is_in("System.Reflection")
            && ["Invoke", "GetValue", "SetValue"].contains(&&*member.name)
        {
            return Some("a call by reflection".to_owned());
        }
        let is_known = owner.is_games()
            || owner.is_loaders()
            || ["System", "Microsoft"].iter().any(|it| owner.is_in(it));
        let is_foreign =
            !owner.assembly.is_empty() && !self.program.classes.contains_key(&*owner.name);
        (is_foreign && !is_known).then(|| format!("calls into {}", owner.assembly))
    }
}
