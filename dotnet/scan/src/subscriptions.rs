//! Which handlers a mod puts on which hooks and events.

use indexmap::{IndexMap, IndexSet};

use crate::code::{Member, Type};
use crate::program::{MethodId, Program, Resolved, Site};

/// How many helpers in a row may pass on a handler or a hook's name, and how many calls of them are followed.
const MOST_HELPERS: usize = 4;
const MOST_PATHS: usize = 1_000;

/// A function of the game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Function {
    /// Without the loader's `dc`.
    pub(crate) package: String,
    /// Such as `Mob.onDie`. A class's statics and its constructor are on `_Mob`.
    pub(crate) name: String,
}

/// One `+=`, `-=` or `CreateHook`.
pub(crate) struct Subscription {
    /// It is one of these. There are none if it could not be followed.
    pub(crate) candidates: Vec<MethodId>,
    pub(crate) is_open: bool,
    /// The calls that lead to it, the outermost first. The last is the subscription itself.
    pub(crate) path: Vec<Site>,
}

#[derive(Default)]
pub(crate) struct Hook {
    /// The class that has its event, unless it is hooked only by name.
    pub(crate) class: Option<Type>,
    pub(crate) added: Vec<Subscription>,
    pub(crate) removed: Vec<Subscription>,
}

#[derive(Default)]
pub(crate) struct Subscriptions {
    pub(crate) hooks: IndexMap<Function, Hook>,
    /// The handlers of each event, by its interface.
    pub(crate) events: IndexMap<String, IndexSet<MethodId>>,
    /// Places that may hook something, and could not be followed.
    pub(crate) not_followed: IndexSet<String>,
}

impl Subscriptions {
    pub(crate) fn of(program: &Program) -> Self {
        let mut all = Self::default();
        for (site, call) in program.calls() {
            let Member { owner, name, parameters, .. } = &*call.member;
            let is_foreign = !program.classes.contains_key(&*owner.name);
            match (owner.simple().strip_prefix("Hook_"), name.split_once('_')) {
                _ if !is_foreign => {}
                (Some(class), Some((verb @ ("add" | "remove"), function)))
                    if parameters.len() == 1 =>
                {
                    let hook = all
                        .hooks
                        .entry(Function::new(owner.namespace(), class, function))
                        .or_default();
                    hook.class = Some(owner.clone());
                    let list = if verb == "add" { &mut hook.added } else { &mut hook.removed };
                    list.extend(
                        paths(program, site)
                            .into_iter()
                            .map(|it| Subscription::new(program, it, 0)),
                    );
                }
                _ if &**name == "CreateHook" => all.add_by_name(program, site),
                _ => all.not_followed.extend(other_means(&call.member).map(|means| {
                    format!("{} may hook something {means}", program.title(site.method))
                })),
            }
        }
        all.hooks.retain(|_, hook| !hook.added.is_empty());
        all.hooks.values_mut().for_each(|hook| hook.join_alternatives(program));
        all.add_events(program);
        all
    }

    fn add_by_name(&mut self, program: &Program, site: Site) {
        let member = &program.call(site).member;
        let first = usize::from(member.has_this);
        for path in paths(program, site) {
            let [class, function] = [first, first + 1].map(|index| program.argument(&path, index));
            // Two lists of names would give every pair, where the mod may mean them in step.
            let is_one_list = class.texts.len().min(function.texts.len()) == 1;
            if !is_one_list || class.is_open || function.is_open {
                let place = program.title(path[0].method);
                self.not_followed.insert(format!(
                    "{place} calls CreateHook with a name that is worked out as the game runs"
                ));
            }
            for (class, function) in class
                .texts
                .iter()
                .flat_map(|it| function.texts.iter().map(move |function| (it, function)))
                .filter(|_| is_one_list)
            {
                let (package, class) = class.rsplit_once('.').unwrap_or(("", class));
                let hook = self.hooks.entry(Function::new(package, class, function)).or_default();
                hook.added.push(Subscription::new(program, path.clone(), first + 2));
            }
        }
    }

    fn add_events(&mut self, program: &Program) {
        for class in program.classes.values() {
            let foreign =
                class.interfaces.iter().filter(|it| !program.classes.contains_key(&*it.name));
            for event in foreign.filter_map(event_name) {
                let (owner, method) = (&*class.own.name, &event[1..]);
                let own = program.methods_named(owner, method).into_iter().take(1);
                let handlers = own.chain(program.overrides(owner, method));
                let handlers =
                    Vec::from_iter(handlers.filter(|&it| !program.method(it).code.is_empty()));
                // An interface may name its method otherwise, and an interface of the mod's own has none.
                if handlers.is_empty()
                    && class.base.is_some()
                    && program.methods_named(owner, method).is_empty()
                {
                    self.not_followed.insert(format!(
                        "{} listens to {event}, and has no method {method}",
                        class.own.simple()
                    ));
                }
                self.events.entry(event).or_default().extend(handlers);
            }
        }
        self.events.retain(|_, handlers| !handlers.is_empty());
    }
}

fn event_name(interface: &Type) -> Option<String> {
    let name = word(interface.simple().split('`').next()?);
    name.strip_prefix("IOn")?.starts_with(char::is_uppercase).then_some(name)
}

/// How `member` can hook a function without the loader's events.
fn other_means(member: &Member) -> Option<&'static str> {
    match (&*member.name, member.owner.simple()) {
        ("AddEventHandler" | "GetAddMethod" | "get_AddMethod", "EventInfo") => {
            Some("by reflection")
        }
        (".ctor", "Hook" | "ILHook" | "NativeHook") if member.owner.is_in("MonoMod") => {
            Some("with MonoMod")
        }
        ("Patch" | "PatchAll", "Harmony") => Some("with Harmony"),
        _ => None,
    }
}

/// A name that goes into a table and into C#, where no sign of its own may mean anything.
fn word(text: &str) -> String {
    text.chars().take(60).map(|it| if it.is_alphanumeric() { it } else { '_' }).collect()
}

impl Function {
    /// Haxe's `$Mob` is the loader's `_Mob`.
    fn new(package: &str, class: &str, function: &str) -> Self {
        let package = package.split('.').skip_while(|&it| it == "dc").map(word);
        Self {
            package: Vec::from_iter(package).join("."),
            name: format!("{}.{}", word(class), word(function)),
        }
    }
}

/// The ways to `site`. A helper that is handed a handler or a name subscribes once for each of its calls.
fn paths(program: &Program, site: Site) -> Vec<Vec<Site>> {
    let (mut open, mut done) = (vec![vec![site]], Vec::new());
    let call = program.call(site);
    while let Some(path) = open.pop() {
        let mut arguments = usize::from(call.member.has_this)..call.arguments.len();
        let callers = program.callers(path[0].method);
        let has_room =
            path.len() <= MOST_HELPERS && done.len() + open.len() + callers.len() < MOST_PATHS;
        if has_room
            && !callers.is_empty()
            && arguments.any(|it| program.argument(&path, it).needs_caller)
        {
            open.extend(callers.iter().rev().map(|caller| [&[*caller], &path[..]].concat()));
        } else {
            done.push(path);
        }
    }
    done
}

impl Subscription {
    fn new(program: &Program, path: Vec<Site>, argument: usize) -> Self {
        let Resolved { functions, is_open, .. } = program.argument(&path, argument);
        Self {
            is_open: is_open || functions.is_empty(),
            candidates: functions.into_iter().collect(),
            path,
        }
    }

    /// Its handler, if that can be only one method.
    pub(crate) fn only_handler(&self) -> Option<MethodId> {
        self.candidates.first().copied().filter(|_| self.candidates.len() == 1 && !self.is_open)
    }
}

impl Hook {
    /// Of the two sides of an `if`, only one adds its handler.
    fn join_alternatives(&mut self, program: &Program) {
        self.added.dedup_by(|later, earlier| {
            let ([first, second], method) = (
                [&*earlier, &*later].map(|it| program.call(it.path[0]).place),
                earlier.path[0].method,
            );
            let is_other_side = later.path[0].method == method
                && first.offset < second.offset
                && first.branch != second.branch
                && !program.method(method).leads(first.offset, second.offset);
            if is_other_side {
                earlier.candidates.extend(&later.candidates);
                earlier.is_open |= later.is_open;
            }
            is_other_side
        });
    }

    /// Whether a loop adds handlers to its event.
    pub(crate) fn is_added_in_loop(&self, program: &Program) -> bool {
        self.class.is_some()
            && self.added.iter().any(|it| program.call(it.path[0]).place.is_in_loop)
    }

    /// Its removals, less the `-=` that some mods put before a `+=` so as never to add a handler twice.
    pub(crate) fn later_removals(&self, program: &Program) -> impl Iterator<Item = &Subscription> {
        self.removed.iter().filter(|removal| {
            let undoes = |it: &Subscription| {
                let [removed, added] = [removal.path[0], it.path[0]];
                removed.method == added.method
                    && removed < added
                    && program.call(removed).place.branch == program.call(added).place.branch
                    && removal.candidates == it.candidates
            };
            !self.added.iter().any(undoes)
        })
    }
}
