//! Rounds: every state handles its messages, and what they post is sorted into the next round.
//!
//! A message always waits for the next round, even between two actors of one state, and a round's
//! order does not depend on the states. So neither does anything that an actor can see.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::prelude::World;
use framelab_sim::{Ledger, Meter, MeterKind, Nanos, Seed};

use super::message::{Directory, Kind, MAIN, Message};
use super::state::{Report, Round, State, StateThread};
use super::{OwnedValue, OwnedValues};
use crate::api::MODULES;
use crate::bill::Bill;
use crate::binding::Argument;
use crate::script::Script;

/// Calls between actors that nest deeper than this are taken for an endless cycle.
pub(crate) const MAX_CALL_DEPTH: u32 = 200;
/// The limits on rounds and messages in one step.
pub(crate) const MAX_ROUNDS: usize = 10_000;
pub(crate) const MAX_MESSAGES: usize = 2_000_000;

#[derive(Clone, Copy)]
pub(super) struct Meters {
    pub(super) think: Meter,
    pub(super) message: Meter,
    suspension: Meter,
    round: Meter,
    barrier: Meter,
    overlapped: Meter,
}

impl Meters {
    pub(super) fn register(ledger: &mut Ledger) -> Self {
        let mut meter = |name| ledger.meter_of(MeterKind::Actors, name);
        Self {
            think: meter("actor.think"),
            message: meter("actor.message"),
            suspension: meter("actor.suspension"),
            round: meter("actor.round"),
            barrier: meter("actor.barrier"),
            overlapped: meter("actor.overlapped_us"),
        }
    }
}

/// The states that hold minds. The first runs on the game's own thread.
pub(super) struct Scheduler {
    local: State,
    remotes: Vec<StateThread>,
    pub(super) meters: Meters,
    pub(super) directory: Arc<Directory>,
    /// The mod's edited files, to be sent with the next round.
    pub(super) edited: Option<BTreeMap<String, String>>,
    /// Bytes allocated since they were last taken, and in use now.
    pub(super) heap: [u64; 2],
}

impl Scheduler {
    pub(super) fn open(script: &Script, world: &mut World) -> Result<Self, String> {
        let (seed, mut ledger) = (world.resource::<Seed>().0, world.resource_mut::<Ledger>());
        let meters = Meters::register(&mut ledger);
        let (owner, options) = (script.owner, script.options);
        let mut maker = |index| {
            let (bill, source) = (Bill::new(&mut ledger), script.source.clone());
            move || State::new(index, Script::with_bill(owner, bill, source, options), seed)
        };
        let local = maker(0)();
        let remotes = (1..options.threads.count().get())
            .map(|index| StateThread::start(maker(index)))
            .collect::<Result<_, _>>()
            .map_err(|error| format!("cannot start a thread: {error}"))?;
        let edited = Some(script.edited.borrow().clone());
        Ok(Self { local, remotes, meters, directory: Arc::default(), edited, heap: [0; 2] })
    }

    /// Runs rounds until no actor is waiting. Returns the messages that are left for the main state.
    pub(super) fn run(
        &mut self,
        script: &Script,
        world: &mut World,
        mut messages: Vec<Message>,
    ) -> Result<Vec<Message>, String> {
        let (mut left, mut rounds, mut handled) = (Vec::new(), 0, 0);
        while let Some(first) = messages.first() {
            (rounds, handled) = (rounds + 1, handled + messages.len());
            if rounds > MAX_ROUNDS || handled > MAX_MESSAGES {
                let waiting = if first.kind.suspends() { first.from } else { first.to };
                let waiting = self.directory.describe(waiting);
                return Err(format!(
                    "{waiting} is still waiting after {} rounds and {handled} messages in one step. Is there an endless loop?",
                    rounds - 1
                ));
            }
            let posted = self.play_round(script, world, messages, rounds == 1)?;
            let suspensions = posted.iter().filter(|(_, message)| message.kind.suspends()).count();
            world.resource_mut::<Ledger>().count(self.meters.suspension, suspensions as u64);
            messages = Vec::with_capacity(posted.len());
            for (_, message) in posted {
                match message.kind {
                    Kind::Print => script.print(&message.values[0].as_text()),
                    Kind::Warn => {
                        script.warn(&mut world.resource_mut(), &message.values[0].as_text())
                    }
                    Kind::Host => {
                        let answer = call_game(script, world, &message.values);
                        messages.push(self.routed(message.answered(answer)));
                    }
                    Kind::Send | Kind::Steer => left.push(message),
                    Kind::Reply | Kind::Failure if message.to == MAIN => left.push(message),
                    _ => messages.push(self.routed(message)),
                }
            }
        }
        Ok(left)
    }

    /// Addresses `message` to its actor's state, or else returns a failure for its sender, which is always in the directory.
    fn routed(&self, message: Message) -> Message {
        let cause = match self.directory.get(message.to) {
            Some(member) if message.depth <= MAX_CALL_DEPTH => {
                return Message { state: member.state, ..message };
            }
            Some(_) => format!(
                "this call of {} has {MAX_CALL_DEPTH} others waiting on it. Do these actors call each other in a ring?",
                self.directory.describe(message.to)
            ),
            None => "that unit is not an actor, or has died; ask Actor.is_actor first".to_owned(),
        };
        self.routed(message.answered(Err(cause)))
    }

    fn play_round(
        &mut self,
        script: &Script,
        world: &mut World,
        messages: Vec<Message>,
        begins_a_step: bool,
    ) -> Result<Vec<(usize, Message)>, String> {
        let (directory, edited) = (self.directory.clone(), self.edited.take());
        let round = Arc::new(Round { directory, messages, begins_a_step, edited });
        self.remotes.iter().for_each(|remote| _ = remote.rounds.send(round.clone()));
        let mut reports = vec![self.local.play(&round)];
        for remote in &self.remotes {
            reports.push(remote.reports.recv().map_err(|_| "a thread of minds has crashed")?);
        }
        self.bill(script, &mut world.resource_mut(), &reports)?;
        let failure = reports.iter_mut().filter_map(|report| report.failure.take()).min();
        let mut posted = Vec::new();
        for mut report in reports {
            posted.append(&mut report.posted);
            report.files_run.into_iter().for_each(|(file, hash)| {
                _ = script.files_run.borrow_mut().entry(file).or_insert(hash)
            });
        }
        posted.sort_by_key(|&(place, _)| place);
        let Some((failed_at, cause)) = failure else { return Ok(posted) };
        for (_, message) in posted.iter().filter(|it| it.0 <= failed_at && it.1.kind == Kind::Print)
        {
            script.print(&message.values[0].as_text());
        }
        Err(cause)
    }

    /// A round lasts as long as its busiest state, so only that one's time is in the frame.
    fn bill(
        &mut self,
        script: &Script,
        ledger: &mut Ledger,
        reports: &[Report],
    ) -> Result<(), String> {
        let time_of = |report: &Report| script.bill.time_of(ledger, report.work) + report.spent.0;
        let Some(busiest) = reports.iter().max_by_key(|report| time_of(report)) else {
            return Ok(());
        };
        let overlapped = reports.iter().map(time_of).sum::<Nanos>() - time_of(busiest);
        script.bill.charge(ledger, busiest.work);
        ledger.count(self.meters.overlapped, (overlapped.0 + 500) / 1_000);
        ledger.count(self.meters.round, 1);
        ledger.count(self.meters.barrier, u64::from(!self.remotes.is_empty()));
        let sum = |part: usize| reports.iter().map(|report| report.heap[part]).sum::<u64>();
        self.heap = [self.heap[0] + sum(0), sum(1)];
        let garbage = reports.iter().map(|report| report.spent.1).sum();
        script.bill.spend(ledger, busiest.spent.0, garbage)
    }
}

/// Makes a mind's call in the main state, with the same binding that the mod itself would call.
/// `values` are the module's name, the function's name, and then the arguments.
fn call_game(
    script: &Script,
    world: &mut World,
    values: &[OwnedValue],
) -> Result<Vec<OwnedValue>, String> {
    let [OwnedValue::Text(module), OwnedValue::Text(name), arguments @ ..] = values else {
        return Ok(Vec::new());
    };
    let bindings =
        MODULES.iter().filter(|it| it.name.as_bytes() == &**module).flat_map(|it| it.bindings);
    let binding =
        { bindings }.find(|it| it.name.as_bytes() == &**name).ok_or("no such function")?;
    let temporaries = script.temporaries.borrow().count();
    let called = script.run(world, |stack| {
        (binding.push)(stack, false);
        stack.call(OwnedValue::push_all(stack, arguments)?, crate::vm::ALL_RESULTS)?;
        Ok(OwnedValues::read(stack, 1))
    });
    script.temporaries.borrow_mut().rewind(temporaries);
    called?.map(|OwnedValues(values, _)| values)
}
