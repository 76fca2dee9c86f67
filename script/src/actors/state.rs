//! One Lua state that holds minds, and the thread that may run it.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use bevy_ecs::prelude::World;
use framelab_sim::{Bytes, ModId, Nanos};

use super::letter::{Census, Kind, Letter};
use super::turn::{Aside, IsAlike, Post, UnitId};
use super::{Datum, Turn};
use crate::bill::{Bill, Work};
use crate::binding::{self, Kept, Temporaries};
use crate::sandbox::{CompileMind, add_to_host};
use crate::script::Script;
use crate::vm::{self, Error, Serials, Stack};
use crate::{Options, Source, api};

/// For each actor, in one step.
pub(crate) const MAX_INSTRUCTIONS: u64 = 20_000_000;

/// Every state is given all of a round's letters, and handles its own in their order.
pub(super) struct Round {
    pub(super) census: Arc<Census>,
    pub(super) letters: Vec<Letter>,
    pub(super) begins_a_step: bool,
    /// The mod's edited files, if they are to be run again.
    pub(super) edited: Option<BTreeMap<String, String>>,
}

pub(super) struct Report {
    pub(super) posted: Vec<(usize, Letter)>,
    /// A state stops at its first, which is at this place in the round.
    pub(super) failure: Option<(usize, String)>,
    pub(super) work: Work,
    pub(super) spent: (Nanos, Bytes),
    /// Bytes allocated in this round, and in use after it.
    pub(super) heap: [u64; 2],
    pub(super) files_run: BTreeMap<String, String>,
}

/// All that a thread needs to make a state.
pub(super) struct Recipe {
    pub(super) index: usize,
    pub(super) owner: ModId,
    pub(super) bill: Bill,
    pub(super) source: Source,
    pub(super) options: Options,
    pub(super) seed: u64,
}

/// What an actor must not share with those that happen to be in its state.
#[derive(Default)]
struct Belongings {
    temporaries: Temporaries,
    serials: Serials,
    has_begun: bool,
    instructions: u64,
}

pub(super) struct State {
    index: usize,
    script: Rc<Script>,
    /// Empty: a mind reaches the game only by way of the main state.
    world: World,
    belongings: HashMap<u64, Belongings>,
}

impl State {
    pub(super) fn new(Recipe { index, owner, bill, source, options, seed }: Recipe) -> Self {
        let (script, mut world) = (Script::with_bill(owner, bill, source, options), World::new());
        script.vm.limits.ignore_gc_metamethods();
        script.turn.replace(Some(Turn::default()));
        vm::enter(&script, &mut world, |stack| set_up(stack, seed)).expect("mind.lua should run");
        // So that the threads' number does not show in what their minds are billed.
        script.bill.take_work(&script.vm);
        Self { index, script, world, belongings: HashMap::new() }
    }

    pub(super) fn play(&mut self, round: &Round) -> Report {
        let script = self.script.clone();
        let allocated = script.vm.memory().allocated.get();
        if round.begins_a_step {
            script.renew_allowances();
        }
        self.with_turn(|turn| {
            turn.census = round.census.clone();
            turn.weight_in_step *= usize::from(!round.begins_a_step);
        });
        if let Some(edited) = &round.edited {
            script.edited.replace(edited.clone());
            _ = vm::enter(&script, &mut self.world, |stack| {
                crate::sandbox::call_prelude(stack, "forget_code", "")
            });
        }
        let index = self.index;
        let mut own = round.letters.iter().enumerate().filter(|(_, letter)| letter.state == index);
        let failure = own.find_map(|(place, letter)| {
            let cause = self.deliver(place, letter).err()?;
            Some((place, format!("{}: {cause}", round.census.describe(letter.to))))
        });
        let (posted, spent) = self
            .with_turn(|turn| (std::mem::take(&mut turn.posted), std::mem::take(&mut turn.spent)));
        let heap = [script.vm.memory().allocated.get() - allocated, script.vm.memory().total()];
        Report {
            posted,
            failure,
            work: script.bill.take_work(&script.vm),
            spent,
            heap,
            files_run: script.files_run.take(),
        }
    }

    fn with_turn<T>(&self, work: impl FnOnce(&mut Turn) -> T) -> T {
        work(self.script.turn.borrow_mut().get_or_insert_default())
    }

    fn deliver(&mut self, place: usize, letter: &Letter) -> Result<(), String> {
        self.with_turn(|turn| {
            (turn.actor, turn.depth, turn.place) = (letter.to, letter.depth, place)
        });
        let (Script { vm, temporaries, bill, .. }, own) =
            (&*self.script, self.belongings.entry(letter.to).or_default());
        // The vectors that it was born with last through its first step.
        if letter.kind == Kind::Begin && std::mem::replace(&mut own.has_begun, true) {
            own.temporaries.rewind(0);
            own.instructions = 0;
        }
        std::mem::swap(&mut own.temporaries, &mut temporaries.borrow_mut());
        vm.memory().swap_serials(own.serials);
        vm.limits.allow(MAX_INSTRUCTIONS, own.instructions);
        let before = vm.limits.instructions();

        let result = vm::enter(&self.script, &mut self.world, |stack| {
            stack.push_registered(Kept::Deliver.key());
            stack.push_text(letter.kind.name())?;
            [letter.to as i64, letter.from as i64, letter.task]
                .into_iter()
                .for_each(|it| stack.push_integer(it));
            stack.call(4 + Datum::push_all(stack, &letter.values)?, 0)
        });

        bill.count_call();
        own.instructions += vm.limits.instructions() - before;
        own.serials = vm.memory().swap_serials(Serials::default());
        std::mem::swap(&mut own.temporaries, &mut temporaries.borrow_mut());
        if letter.kind == Kind::Death {
            self.belongings.remove(&letter.to);
        }
        result
    }
}

fn set_up(stack: Stack, seed: u64) -> Result<(), Error> {
    stack.open_libraries()?;
    binding::install(stack, api::MODULES)?;
    if !stack.compile(include_str!("mind.lua"), c"=prelude") {
        return Err(Error::OnTop);
    }
    stack.push_table()?;
    add_to_host::<CompileMind>(stack, "compile")?;
    add_to_host::<Post>(stack, "post")?;
    add_to_host::<UnitId>(stack, "unit_id")?;
    add_to_host::<IsAlike>(stack, "is_alike")?;
    add_to_host::<Aside>(stack, "aside")?;
    stack.push_integer(seed as i64);
    stack.push_registered(Kept::Metatable.key());
    stack.push_error_handler();
    stack.call(4, 2)?;
    stack.register(Kept::Deliver.key())?;
    stack.register(Kept::Prelude.key())
}

/// A state on a thread of its own, which ends when this is dropped.
pub(super) struct Remote {
    pub(super) rounds: Sender<Arc<Round>>,
    pub(super) reports: Receiver<Report>,
}

impl Remote {
    pub(super) fn start(recipe: Recipe) -> std::io::Result<Self> {
        let ((rounds, inbox), (outbox, reports)) = (mpsc::channel::<Arc<Round>>(), mpsc::channel());
        std::thread::Builder::new().spawn(move || {
            let mut state = State::new(recipe);
            inbox
                .into_iter()
                .map(|round| state.play(&round))
                .try_for_each(|report| outbox.send(report).ok())
        })?;
        Ok(Self { rounds, reports })
    }
}
