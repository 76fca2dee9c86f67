//! A mod's assemblies as one program: who calls whom, and what a value can be.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};

use crate::body::{Body, Call, Source, Value};
use crate::code::{Assembly, Class, Dispatch, Field, LAMBDA, Member, Method, Op, Type};
use crate::recorder::RECORDER_NAMESPACE;

/// A value that takes more steps or a longer chain than this to follow is not known.
const MOST_STEPS: u32 = 2_000;
const LONGEST_CHAIN: u32 = 32;
/// No real class has more bases, and a damaged one may be its own.
const MOST_BASES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct MethodId(usize);

/// One call in one method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Site {
    pub(crate) method: MethodId,
    index: usize,
}

/// All that a value can be.
#[derive(Default)]
pub(crate) struct Resolved {
    pub(crate) functions: IndexSet<MethodId>,
    pub(crate) texts: IndexSet<Rc<str>>,
    /// Whether it can be something else too.
    pub(crate) is_open: bool,
    /// Whether it depends on who has called the outermost method.
    pub(crate) needs_caller: bool,
    /// The fields that it has passed through. Behind one, it is that of any object and any caller.
    fields: HashSet<Field>,
    steps: u32,
}

#[derive(Default)]
pub(crate) struct Program<'a> {
    pub(crate) classes: IndexMap<&'a str, &'a Class>,
    methods: Vec<(&'a Method, Body)>,
    /// By their class and their name.
    named: HashMap<(&'a str, &'a str), Vec<MethodId>>,
    /// The classes that derive straight from a class, or implement an interface.
    heirs: HashMap<&'a str, Vec<&'a Class>>,
    callers: HashMap<MethodId, Vec<Site>>,
    stores: HashMap<Field, Vec<(MethodId, Value)>>,
    /// Each lambda's place among those of its method, from 1.
    lambdas: HashMap<MethodId, usize>,
}

impl<'a> Program<'a> {
    pub(crate) fn new(assemblies: &'a [Assembly]) -> Self {
        let mut program = Self::default();
        for assembly in assemblies {
            let has_stand_ins = assembly.is_platform();
            let is_mods = |it: &Type| {
                !(has_stand_ins && (it.is_games() || it.is_loaders()))
                    && !it.is_in(RECORDER_NAMESPACE)
            };
            assembly.classes.iter().filter(|it| is_mods(&it.own)).for_each(|it| program.add(it));
        }
        let mut callers = HashMap::<_, Vec<_>>::new();
        for (site, call) in program.calls() {
            program
                .targets(call)
                .into_iter()
                .for_each(|it| callers.entry(it).or_default().push(site));
        }
        Self { callers, lambdas: program.numbered_lambdas(), ..program }
    }

    /// In the order of the source, which the compiler's own numbers are not.
    fn numbered_lambdas(&self) -> HashMap<MethodId, usize> {
        let (mut numbers, mut counts) = (HashMap::new(), HashMap::<String, usize>::new());
        for instruction in self.methods.iter().flat_map(|(method, _)| &method.code) {
            let Op::LoadFunction { member, .. } = &instruction.op else { continue };
            for lambda in self.implementations(member, false) {
                numbers.entry(lambda).or_insert_with(|| {
                    *counts.entry(member.title()).and_modify(|it| *it += 1).or_insert(1)
                });
            }
        }
        numbers
    }

    fn add(&mut self, class: &'a Class) {
        self.classes.insert(&class.own.name, class);
        for parent in class.base.iter().chain(&class.interfaces) {
            self.heirs.entry(&parent.name).or_default().push(class);
        }
        for method in &class.methods {
            let (id, mut body) = (MethodId(self.methods.len()), Body::of(method));
            self.named.entry((&class.own.name, plain_name(&method.member))).or_default().push(id);
            for (field, value) in std::mem::take(&mut body.stores) {
                self.stores.entry(field).or_default().push((id, value));
            }
            self.methods.push((method, body));
        }
    }

    pub(crate) fn method(&self, id: MethodId) -> &'a Method {
        self.methods[id.0].0
    }

    pub(crate) fn title(&self, id: MethodId) -> String {
        let title = self.method(id).member.title();
        let numbered = title.strip_prefix(LAMBDA).zip(self.lambdas.get(&id));
        numbered.map(|(place, number)| format!("lambda {number}{place}")).unwrap_or(title)
    }

    pub(crate) fn body(&self, id: MethodId) -> &Body {
        &self.methods[id.0].1
    }

    pub(crate) fn call(&self, site: Site) -> &Call {
        &self.body(site.method).calls[site.index]
    }

    pub(crate) fn calls(&self) -> impl Iterator<Item = (Site, &Call)> {
        self.methods.iter().enumerate().flat_map(|(method, (_, body))| {
            let calls = body.calls.iter().enumerate();
            calls.map(move |(index, call)| (Site { method: MethodId(method), index }, call))
        })
    }

    pub(crate) fn callers(&self, id: MethodId) -> &[Site] {
        self.callers.get(&id).map_or(&[], Vec::as_slice)
    }

    /// The class `name` and its bases, as far as the mod has them.
    pub(crate) fn lineage(&self, name: &str) -> impl Iterator<Item = &'a Class> {
        let base = |class: &&Class| self.classes.get(&*class.base.as_ref()?.name).copied();
        std::iter::successors(self.classes.get(name).copied(), base).take(MOST_BASES)
    }

    /// The methods called `name` that the class `owner` has or inherits.
    pub(crate) fn methods_named(&self, owner: &str, name: &str) -> Vec<MethodId> {
        let found = self.lineage(owner).filter_map(|it| self.named.get(&(&*it.own.name, name)));
        found.flatten().copied().collect()
    }

    /// The overrides of the method `name` in every class below `owner`.
    pub(crate) fn overrides(&self, owner: &str, name: &str) -> Vec<MethodId> {
        let (mut classes, mut done) = (IndexSet::from([owner]), 0);
        while let Some(&next) = classes.get_index(done) {
            classes.extend(self.heirs.get(next).into_iter().flatten().map(|it| &*it.own.name));
            done += 1;
        }
        let found = classes.iter().skip(1).filter_map(|&class| self.named.get(&(class, name)));
        found.flatten().copied().filter(|&it| self.method(it).is_virtual).collect()
    }

    /// The mod's own methods that `call` can run.
    pub(crate) fn targets(&self, call: &Call) -> Vec<MethodId> {
        let Call { member, receiver, .. } = call;
        let own = self.implementations(member, call.dispatch == Dispatch::Virtual);
        // A method of .NET's, such as `Dispose`, may be the mod's own in the object at hand.
        let class =
            receiver.iter().filter(|_| own.is_empty() && call.dispatch == Dispatch::Virtual);
        let overrides = class.flat_map(|it| self.methods_named(&it.name, &member.name));
        let fits =
            |&it: &MethodId| self.method(it).member.parameters.len() == member.parameters.len();
        overrides.filter(fits).take(1).chain(own.iter().copied()).collect()
    }

    fn implementations(&self, member: &Member, is_virtual: bool) -> Vec<MethodId> {
        let (owner, name) = (&*member.owner.name, plain_name(member));
        let parameters = |id: MethodId| &self.method(id).member.parameters;
        let own = self
            .methods_named(owner, name)
            .into_iter()
            .find(|&it| *parameters(it) == member.parameters);
        // Any class of the mod's may override `ToString`, and a call of that is not taken to reach them all.
        let is_open = is_virtual && own.is_some_and(|it| self.method(it).is_virtual);
        let overrides = if is_open { self.overrides(owner, name) } else { Vec::new() };
        let overrides =
            overrides.into_iter().filter(|&it| parameters(it).len() == member.parameters.len());
        own.into_iter().chain(overrides).filter(|&it| !self.method(it).code.is_empty()).collect()
    }

    /// What the argument at `index` of the last of `path` can be. Each site of `path` calls the method of the next.
    pub(crate) fn argument(&self, path: &[Site], index: usize) -> Resolved {
        let mut found = Resolved::default();
        self.follow_argument(path, index, 0, &mut found);
        found
    }

    /// What `value` can be in `method`, whoever has called that.
    pub(crate) fn resolve(&self, method: MethodId, value: &Value) -> Resolved {
        let mut found = Resolved::default();
        self.follow(&[], method, value, 0, &mut found);
        found
    }

    fn follow_argument(&self, path: &[Site], index: usize, depth: u32, found: &mut Resolved) {
        let Some((&site, outer)) = path.split_last() else { return };
        match self.call(site).arguments.get(index) {
            Some(value) => self.follow(outer, site.method, value, depth + 1, found),
            None => found.is_open = true,
        }
    }

    /// `path` holds the calls that have led to `method`, as far as they are known.
    fn follow(
        &self,
        path: &[Site],
        method: MethodId,
        value: &Value,
        depth: u32,
        found: &mut Resolved,
    ) {
        for source in value {
            found.steps += 1;
            match source {
                _ if found.steps > MOST_STEPS || depth > LONGEST_CHAIN => found.is_open = true,
                Source::Unknown => found.is_open = true,
                Source::Text(text) => _ = found.texts.insert(text.clone()),
                Source::Function { member, is_virtual } => {
                    let all = self.implementations(member, *is_virtual);
                    found.is_open |= all.is_empty();
                    found.functions.extend(all);
                }
                Source::Array(index) => {
                    self.follow(path, method, &self.body(method).arrays[*index].1, depth + 1, found)
                }
                Source::Field(field) if found.fields.insert(field.clone()) => {
                    let stores = self.stores.get(field).map_or(&[][..], Vec::as_slice);
                    found.is_open |= stores.is_empty();
                    stores.iter().for_each(|(method, value)| {
                        self.follow(&[], *method, value, depth + 1, found)
                    });
                }
                Source::Field(_) => {}
                Source::Argument(index) if path.is_empty() => {
                    found.needs_caller |= found.fields.is_empty();
                    found.is_open |= self.callers(method).is_empty();
                    for &caller in self.callers(method) {
                        self.follow_argument(&[caller], (*index).into(), depth, found);
                    }
                }
                Source::Argument(index) => {
                    self.follow_argument(path, (*index).into(), depth, found)
                }
                Source::Result(index) => {
                    self.follow_result(
                        &[path, &[Site { method, index: *index }]].concat(),
                        depth,
                        found,
                    );
                }
            }
        }
    }

    fn follow_result(&self, path: &[Site], depth: u32, found: &mut Resolved) {
        let Some(call) = path.last().map(|&it| self.call(it)) else { return };
        let (member, targets) = (&call.member, self.targets(call));
        if member.is_delegate_constructor() {
            // A delegate of another type wraps the `Invoke` of its target.
            let is_wrapper = matches!(call.arguments.get(2).map(|it| &it[..]), Some([Source::Function { member, .. }]) if &*member.name == "Invoke");
            self.follow_argument(path, if is_wrapper { 1 } else { 2 }, depth, found);
        } else if member.is("System.Delegate", "Combine") {
            (0..call.arguments.len())
                .for_each(|index| self.follow_argument(path, index, depth, found));
        } else if member.is("System.String", "Concat")
            && member.parameters.iter().all(|it| &**it == "String")
        {
            self.follow_joined_text(path, call.arguments.len(), depth, found);
        } else if call.dispatch == Dispatch::New || targets.is_empty() {
            found.is_open = true;
        } else {
            targets
                .into_iter()
                .for_each(|it| self.follow(path, it, &self.body(it).result, depth + 1, found));
        }
    }

    fn follow_joined_text(&self, path: &[Site], parts: usize, depth: u32, found: &mut Resolved) {
        let mut texts = vec![String::new()];
        for index in 0..parts {
            let mut part = Resolved { steps: found.steps, ..Resolved::default() };
            self.follow_argument(path, index, depth, &mut part);
            let joined = texts
                .iter()
                .flat_map(|start| part.texts.iter().map(move |end| format!("{start:.200}{end}")));
            texts = joined.take(MOST_STEPS as usize).collect();
            found.steps = part.steps + texts.len() as u32;
            found.is_open |= part.is_open;
            found.needs_caller |= part.needs_caller;
        }
        found.texts.extend(texts.into_iter().map(Rc::from));
    }
}

/// An explicit implementation has its interface's name before its own.
fn plain_name(member: &Member) -> &str {
    let is_made = member.name.starts_with(['.', '<']);
    member.name.rsplit('.').next().filter(|_| !is_made).unwrap_or(&member.name)
}
