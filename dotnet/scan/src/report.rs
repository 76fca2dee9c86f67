//! The result of a scan, which is `scan --json`.

use std::path::{Path, PathBuf};

use framelab_document::InputError;
use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use crate::files::{ModFiles, stem};
use crate::metadata::FRAMELAB;
use crate::program::{MethodId, Program};
use crate::reach::{Reach, Reacher};
use crate::recorder::{Plan, Probe};
use crate::start_up::StartUp;
use crate::subscriptions::{Function, Hook, Subscription, Subscriptions};
use crate::table::Guess;

/// A compiled mod's hooks and events.
#[derive(Serialize)]
pub struct Scan {
    /// The name of its main DLL.
    #[serde(rename = "mod")]
    pub name: String,
    /// The path of that DLL.
    #[serde(skip)]
    pub main_file: PathBuf,
    /// The files that were read.
    pub assemblies: Vec<String>,
    /// Whether it was built against our own assembly, and not for the real game.
    pub runs_in_framelab: bool,
    /// The most often called come first.
    pub hooks: Vec<Listed>,
    /// The loader's events that it listens to, in the same order.
    pub events: Vec<Listed>,
    /// What may hook more than is listed.
    pub not_followed: Vec<String>,
    #[serde(skip)]
    pub(crate) plan: Plan,
}

/// A hook or an event.
#[derive(Serialize)]
pub struct Listed {
    #[serde(flatten)]
    pub(crate) name: Name,
    /// One for each place that adds a handler.
    pub handlers: Vec<String>,
    /// What is wrong with the hook, and then what each handler can reach.
    pub findings: Vec<Finding>,
    /// How often the game calls it.
    pub rate: Rate,
    #[serde(skip)]
    pub(crate) guess: Guess,
    #[serde(skip)]
    pub(crate) probe: Option<Probe>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Name {
    Hook(String),
    Event(String),
}

/// How often the game calls a function, by the catalogue.
#[derive(Clone, Debug, Serialize)]
pub struct Rate {
    /// The least and the most calls for each of `per`.
    pub calls: [f64; 2],
    /// A table's unit.
    pub per: &'static str,
    /// `measured`, `published` or `guess`.
    pub source: &'static str,
    /// The middle of its range in a busy level at 60 frames a second, by which hooks are ordered.
    pub calls_per_frame: f64,
}

/// Something about a hook or its handler that costs.
#[derive(Serialize)]
pub struct Finding {
    /// What it is.
    pub kind: Kind,
    /// `None` if it is about the whole hook.
    pub handler: Option<String>,
    /// How many places in the code it is about.
    pub count: usize,
    /// The same in words.
    pub text: String,
}

/// The kinds of [`Finding`]. docs/real-games.md explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "`Kind::noun` says what each is")]
pub enum Kind {
    PassThrough,
    TwoHandlers,
    LeavesDetour,
    Linq,
    Closure,
    Delegate,
    String,
    HaxeString,
    Dynamic,
    Box,
    Array,
    Object,
    Enumerator,
    Iterator,
    StaticCall,
    GameCall,
    NotFollowed,
}

impl Kind {
    /// Whether it is a place in the code that makes garbage.
    pub fn is_garbage(self) -> bool {
        (Self::Linq..=Self::GameCall).contains(&self)
    }

    /// What one such place is called, and what several are.
    fn noun(self) -> [&'static str; 2] {
        match self {
            Self::Linq => ["LINQ call", "LINQ calls"],
            Self::Closure => ["closure", "closures"],
            Self::Delegate => ["new delegate", "new delegates"],
            Self::String => ["string", "strings"],
            Self::HaxeString => ["AsHaxeString", "AsHaxeString"],
            Self::Dynamic => ["use of dynamic", "uses of dynamic"],
            Self::Box => ["box", "boxes"],
            Self::Array => ["array", "arrays"],
            Self::Object => ["object", "objects"],
            Self::Enumerator => ["boxed enumerator", "boxed enumerators"],
            Self::Iterator => ["iterator or task", "iterators or tasks"],
            Self::StaticCall => ["call of a static of the game", "calls of the game's statics"],
            _ => ["call into the game", "calls into the game"],
        }
    }
}

impl Listed {
    /// Such as `Mob.onDie` or `IOnFrameUpdate`.
    pub fn name(&self) -> &str {
        let (Name::Hook(name) | Name::Event(name)) = &self.name;
        name
    }
}

impl Scan {
    /// Reads the DLL or the folder at `path`. `rate_of` gives the rate of a hook or an event, by its name.
    pub fn of(path: &Path, rate_of: impl Fn(&str) -> Rate) -> Result<Self, InputError> {
        let files = ModFiles::open(path)?;
        let program = Program::new(&files.assemblies);
        let found = Subscriptions::of(&program);
        let (mut lister, start_up) =
            (Lister { program: &program, reacher: Reacher::new(&program) }, StartUp::of(&program));
        let mut plan = Plan::default();

        let mut namesakes = IndexMap::<&str, usize>::new();
        found.hooks.keys().for_each(|it| *namesakes.entry(&it.name).or_default() += 1);
        let hooks = found.hooks.iter().map(|(Function { package, name }, hook)| {
            let is_shared = namesakes[name.as_str()] > 1 && !package.is_empty();
            let full = if is_shared { format!("{package:.60}.{name}") } else { name.clone() };
            let probe = plan.add(&program, &start_up, name, hook);
            Listed { probe, ..lister.hook(full, hook, rate_of(name)) }
        });
        let mut hooks = Vec::from_iter(hooks);
        let events =
            found.events.iter().map(|(name, handlers)| lister.event(name, handlers, rate_of(name)));
        let mut events = Vec::from_iter(events);
        for list in [&mut hooks, &mut events] {
            list.sort_by(|a, b| {
                b.rate
                    .calls_per_frame
                    .total_cmp(&a.rate.calls_per_frame)
                    .then_with(|| a.name().cmp(b.name()))
            });
        }
        let not_followed = Vec::from_iter(files.not_followed.into_iter().chain(found.not_followed));
        if hooks.is_empty() && events.is_empty() {
            let doubts = String::from_iter(
                not_followed.iter().take(5).map(|it| format!("\nnot followed: {it}")),
            );
            let cause = format!(
                "it has no hooks and listens to no event of the loader: nothing in it is like `Hook_Mob.onDie += ...`, \
                 `CreateHook` or `IOnFrameUpdate`. Is it the mod's own DLL?{doubts}"
            );
            return Err(InputError::new(path.display(), cause));
        }
        let runs_in_framelab =
            files.assemblies.iter().any(|it| it.references.iter().any(|it| &**it == FRAMELAB));
        Ok(Self {
            name: stem(&files.main),
            main_file: files.main,
            assemblies: files.names,
            runs_in_framelab,
            hooks,
            events,
            not_followed,
            plan,
        })
    }
}

struct Lister<'a> {
    program: &'a Program<'a>,
    reacher: Reacher<'a>,
}

impl Lister<'_> {
    fn hook(&mut self, name: String, hook: &Hook, rate: Rate) -> Listed {
        let mut listed = Listed::new(Name::Hook(name), rate);
        let about_hook = |kind, count, text| Finding { kind, handler: None, count, text };
        if let count @ 2.. = hook.added.len() {
            let text = format!(
                "It has {count} handlers, and each pays the toll at every call. Merge them."
            );
            listed.findings.push(about_hook(Kind::TwoHandlers, count, text));
        } else if hook.is_added_in_loop(self.program) {
            let text = "A loop adds its handlers, and each pays the toll at every call. The table counts one.";
            listed.findings.push(about_hook(Kind::TwoHandlers, 1, text.to_owned()));
        }
        let removals = IndexSet::<_>::from_iter(
            hook.later_removals(self.program).map(|it| self.program.title(it.path[0].method)),
        );
        if let Some(first) = removals.first() {
            let text = format!(
                "{first} removes a handler, but the loader keeps the detour, so every later call still goes through it."
            );
            listed.findings.push(about_hook(Kind::LeavesDetour, removals.len(), text));
        }
        hook.added.iter().for_each(|it| self.add_subscription(&mut listed, it));
        listed
    }

    fn add_subscription(&mut self, listed: &mut Listed, subscription: &Subscription) {
        let added_in = self.program.title(subscription.path[0].method);
        let titles = subscription.candidates.iter().map(|&it| self.program.title(it));
        let unknown =
            subscription.is_open.then(|| format!("an unknown handler that {added_in} adds"));
        let title = Vec::from_iter(titles.chain(unknown)).join(" or ");
        let mut finding = |kind, text: &str| {
            listed.findings.push(Finding {
                kind,
                handler: Some(title.clone()),
                count: 1,
                text: text.to_owned(),
            });
        };
        if subscription.is_open {
            finding(Kind::NotFollowed, "where the handler comes from");
        } else if subscription
            .candidates
            .iter()
            .all(|&it| self.program.body(it).only_calls_original(&self.program.method(it).member))
        {
            finding(
                Kind::PassThrough,
                "It only calls the original, so it pays the toll for nothing. Remove it.",
            );
        }
        let reach = self.reacher.reach(&subscription.candidates);
        listed.guess.add(&reach, subscription.is_open);
        self.add_handler(listed, title, &reach);
    }

    fn event(&mut self, name: &str, handlers: &IndexSet<MethodId>, rate: Rate) -> Listed {
        let mut listed = Listed::new(Name::Event(name.to_owned()), rate);
        for &handler in handlers {
            let reach = self.reacher.reach(&[handler]);
            listed.guess.add(&reach, false);
            self.add_handler(&mut listed, self.program.title(handler), &reach);
        }
        listed
    }

    fn add_handler(&self, listed: &mut Listed, title: String, reach: &Reach) {
        // A handler that is added twice is described once.
        if !listed.handlers.contains(&title) {
            let garbage = reach.places.iter().map(|(&kind, places)| {
                let (count, first_in) =
                    (places.counts.iter().sum(), self.program.title(places.first_in));
                let place = if first_in == title {
                    String::new()
                } else {
                    format!(" ({}in {first_in})", if count > 1 { "first " } else { "" })
                };
                (kind, count, format!("{count} {}{place}", kind.noun()[usize::from(count > 1)]))
            });
            let all = garbage
                .chain(reach.not_followed.iter().map(|it| (Kind::NotFollowed, 1, it.clone())));
            listed.findings.extend(all.map(|(kind, count, text)| Finding {
                kind,
                handler: Some(title.clone()),
                count,
                text,
            }));
        }
        listed.handlers.push(title);
    }
}

impl Listed {
    fn new(name: Name, rate: Rate) -> Self {
        Self {
            name,
            handlers: Vec::new(),
            findings: Vec::new(),
            rate,
            guess: Guess::default(),
            probe: None,
        }
    }
}
