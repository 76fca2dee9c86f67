//! One Lua state that holds minds, and the thread that may run it.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use bevy_ecs::prelude::World;
use framelab_sim::{Bytes, Nanos};

use super::context::{aside, is_alike, post, unit_id};
use super::message::{Directory, Kind, Message};
use super::{MindContext, OwnedValue};
use crate::bill::Work;
use crate::binding::{self, RegistryKey, Temporaries};
use crate::sandbox::{call_prelude, compile_for_mind};
use crate::script::Script;
use crate::vm::{self, Error, Serials, Stack};
use crate::{api, standard};

/// The limit of each actor in one step.
pub(crate) const MAX_INSTRUCTIONS: u64 = 20_000_000;

/// Every state is given all of a round's messages, and handles its own in their order.
pub(super) struct Round {
    pub(super) directory: Arc<Directory>,
    pub(super) messages: Vec<Message>,
    pub(super) begins_a_step: bool,
    /// The mod's edited files, if they are to be run again.
    pub(super) edited: Option<BTreeMap<String, String>>,
}

pub(super) struct Report {
    pub(super) posted: Vec<(usize, Message)>,
    /// The first error, at which the state stopped, with its message's index in the round.
    pub(super) failure: Option<(usize, String)>,
    pub(super) work: Work,
    pub(super) spent: (Nanos, Bytes),
    /// Bytes allocated in this round, and in use after it.
    pub(super) heap: [u64; 2],
    pub(super) files_run: BTreeMap<String, String>,
}

/// Data that an actor must not share with the others in its state.
#[derive(Default)]
struct ActorData {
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
    actor_data: HashMap<u64, ActorData>,
}

impl State {
    pub(super) fn new(index: usize, script: Rc<Script>, seed: u64) -> Self {
        let mut world = World::new();
        script.vm.limits.ignore_gc_metamethods();
        script.context.replace(Some(MindContext::default()));
        vm::enter(&script, &mut world, |stack| set_up(stack, seed)).expect("mind.lua should run");
        // Setting up is not billed, or the bill would depend on the number of threads.
        script.bill.take_work(&script.vm);
        Self { index, script, world, actor_data: HashMap::new() }
    }

    pub(super) fn play(&mut self, round: &Round) -> Report {
        let script = self.script.clone();
        let allocated = script.vm.memory().allocated.get();
        if round.begins_a_step {
            script.renew_allowances();
        }
        self.with_context(|context| {
            context.directory = round.directory.clone();
            context.weight_in_step *= usize::from(!round.begins_a_step);
        });
        if let Some(edited) = &round.edited {
            script.edited.replace(edited.clone());
            _ = vm::enter(&script, &mut self.world, |stack| call_prelude(stack, "forget_code", ""));
        }
        let index = self.index;
        let mut own =
            round.messages.iter().enumerate().filter(|(_, message)| message.state == index);
        let failure = own.find_map(|(place, message)| {
            let cause = self.deliver(place, message).err()?;
            Some((place, format!("{}: {cause}", round.directory.describe(message.to))))
        });
        let (posted, spent) = self.with_context(|context| {
            (std::mem::take(&mut context.posted), std::mem::take(&mut context.spent))
        });
        let heap = [script.vm.memory().allocated.get() - allocated, script.vm.memory().total()];
        let (work, files_run) = (script.bill.take_work(&script.vm), script.files_run.take());
        Report { posted, failure, work, spent, heap, files_run }
    }

    fn with_context<T>(&self, work: impl FnOnce(&mut MindContext) -> T) -> T {
        work(self.script.context.borrow_mut().get_or_insert_default())
    }

    fn deliver(&mut self, place: usize, message: &Message) -> Result<(), String> {
        self.with_context(|context| {
            (context.actor, context.depth, context.place) = (message.to, message.depth, place)
        });
        let (Script { vm, temporaries, bill, .. }, own) =
            (&*self.script, self.actor_data.entry(message.to).or_default());
        // The vectors that it was born with last through its first step.
        if message.kind == Kind::Begin && std::mem::replace(&mut own.has_begun, true) {
            own.temporaries.rewind(0);
            own.instructions = 0;
        }
        std::mem::swap(&mut own.temporaries, &mut temporaries.borrow_mut());
        vm.memory().swap_serials(own.serials);
        vm.limits.allow(MAX_INSTRUCTIONS, own.instructions);
        let before = vm.limits.instructions();

        let result = vm::enter(&self.script, &mut self.world, |stack| {
            stack.push_registered(RegistryKey::Deliver.key());
            stack.push_text(message.kind.name())?;
            [message.to as i64, message.from as i64, message.task]
                .into_iter()
                .for_each(|it| stack.push_integer(it));
            stack.call(4 + OwnedValue::push_all(stack, &message.values)?, 0)
        });

        bill.count_call();
        own.instructions += vm.limits.instructions() - before;
        own.serials = vm.memory().swap_serials(Serials::default());
        std::mem::swap(&mut own.temporaries, &mut temporaries.borrow_mut());
        if message.kind == Kind::Death {
            self.actor_data.remove(&message.to);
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
    standard::note_built_ins(stack)?;
    stack.set_native("compile", compile_for_mind)?;
    stack.set_native("post", post)?;
    stack.set_native("unit_id", unit_id)?;
    stack.set_native("is_alike", is_alike)?;
    stack.set_native("aside", aside)?;
    stack.push_integer(seed as i64);
    stack.push_registered(RegistryKey::Metatable.key());
    stack.push_error_handler();
    stack.call(4, 2)?;
    stack.register(RegistryKey::Deliver.key())?;
    stack.register(RegistryKey::Prelude.key())
}

/// A state on a thread of its own, which ends when this is dropped.
pub(super) struct StateThread {
    pub(super) rounds: Sender<Arc<Round>>,
    pub(super) reports: Receiver<Report>,
}

impl StateThread {
    /// A state cannot change threads, so the new thread calls `make`.
    pub(super) fn start(make: impl FnOnce() -> State + Send + 'static) -> std::io::Result<Self> {
        let ((rounds, inbox), (outbox, reports)) = (mpsc::channel::<Arc<Round>>(), mpsc::channel());
        std::thread::Builder::new().spawn(move || {
            let mut state = make();
            inbox.iter().try_for_each(|round| outbox.send(state.play(&round)).ok())
        })?;
        Ok(Self { rounds, reports })
    }
}
