//! Rounds: every state handles its letters, and what they post is sorted into the next round.
//!
//! A letter always waits for the next round, even between two actors of one state, and a round's
//! order does not depend on the states. So neither does anything that an actor can see.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::prelude::World;
use framelab_sim::{Ledger, Meter, Nanos, Seed};

use super::letter::{Census, Kind, Letter, MAIN};
use super::state::{Recipe, Remote, Report, Round, State};
use super::{Data, Datum};
use crate::api::MODULES;
use crate::bill::Bill;
use crate::binding::Argument;
use crate::script::Script;

/// A call that waits on so many others is taken for a ring without end.
pub(crate) const DEEPEST_CALL: u32 = 200;
/// In one step.
pub(crate) const MAX_ROUNDS: usize = 10_000;
pub(crate) const MAX_LETTERS: usize = 2_000_000;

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
        let names = [
            "actor.think",
            "actor.message",
            "actor.suspension",
            "actor.round",
            "actor.barrier",
            "actor.overlapped_us",
        ];
        let [think, message, suspension, round, barrier, overlapped] =
            names.map(|name| ledger.meter(name));
        Self { think, message, suspension, round, barrier, overlapped }
    }
}

/// The states. The first runs on the game's own thread.
pub(super) struct Exchange {
    local: State,
    remotes: Vec<Remote>,
    pub(super) meters: Meters,
    pub(super) census: Arc<Census>,
    /// For the next round.
    pub(super) edited: Option<BTreeMap<String, String>>,
    /// Bytes allocated since they were last taken, and in use now.
    pub(super) heap: [u64; 2],
}

impl Exchange {
    pub(super) fn open(script: &Script, world: &mut World) -> Result<Self, String> {
        let (seed, mut ledger) = (world.resource::<Seed>().0, world.resource_mut::<Ledger>());
        let meters = Meters::register(&mut ledger);
        let (owner, options) = (script.owner, script.options);
        let mut recipe = |index| Recipe {
            index,
            owner,
            bill: Bill::new(&mut ledger),
            source: script.source.clone(),
            options,
            seed,
        };
        let local = State::new(recipe(0));
        let remotes = (1..options.threads.count().get()).map(|index| Remote::start(recipe(index)));
        let remotes = remotes
            .collect::<Result<_, _>>()
            .map_err(|error| format!("cannot start a thread: {error}"))?;
        Ok(Self {
            local,
            remotes,
            meters,
            census: Arc::default(),
            edited: Some(script.edited.borrow().clone()),
            heap: [0; 2],
        })
    }

    /// Plays rounds until nobody waits. Gives the letters that are left for the main state.
    pub(super) fn run(
        &mut self,
        script: &Script,
        world: &mut World,
        mut letters: Vec<Letter>,
    ) -> Result<Vec<Letter>, String> {
        let (mut left, mut rounds, mut handled) = (Vec::new(), 0, 0);
        while let Some(first) = letters.first() {
            (rounds, handled) = (rounds + 1, handled + letters.len());
            if rounds > MAX_ROUNDS || handled > MAX_LETTERS {
                let waiting =
                    self.census.describe(if first.kind.suspends() { first.from } else { first.to });
                return Err(format!(
                    "{waiting} is still waiting after {} rounds and {handled} messages in one step. Does this ever end?",
                    rounds - 1
                ));
            }
            let posted = self.play_round(script, world, letters, rounds == 1)?;
            let suspensions = posted.iter().filter(|(_, letter)| letter.kind.suspends()).count();
            world.resource_mut::<Ledger>().count(self.meters.suspension, suspensions as u64);
            letters = Vec::with_capacity(posted.len());
            for (_, letter) in posted {
                match letter.kind {
                    Kind::Print => script.print(&letter.values[0].as_text()),
                    Kind::Warn => {
                        script.warn(&mut world.resource_mut(), &letter.values[0].as_text())
                    }
                    Kind::Host => letters.push(self.routed(letter.answered(call_the_game(
                        script,
                        world,
                        &letter.values,
                    )))),
                    Kind::Send | Kind::Steer => left.push(letter),
                    Kind::Reply | Kind::Failure if letter.to == MAIN => left.push(letter),
                    _ => letters.push(self.routed(letter)),
                }
            }
        }
        Ok(left)
    }

    /// `letter` with its state, or else a failure for its sender, who is always in the census.
    fn routed(&self, letter: Letter) -> Letter {
        let cause = match self.census.get(letter.to) {
            Some(member) if letter.depth <= DEEPEST_CALL => {
                return Letter { state: member.state, ..letter };
            }
            Some(_) => format!(
                "this call of {} has {DEEPEST_CALL} others waiting on it. Do these actors call each other in a ring?",
                self.census.describe(letter.to)
            ),
            None => "that unit is no actor, or has died; ask Actor.is_actor first".to_owned(),
        };
        self.routed(letter.answered(Err(cause)))
    }

    fn play_round(
        &mut self,
        script: &Script,
        world: &mut World,
        letters: Vec<Letter>,
        begins_a_step: bool,
    ) -> Result<Vec<(usize, Letter)>, String> {
        let round = Arc::new(Round {
            census: self.census.clone(),
            letters,
            begins_a_step,
            edited: self.edited.take(),
        });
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
        let prints = posted
            .iter()
            .filter(|(place, letter)| *place <= failed_at && letter.kind == Kind::Print);
        prints.for_each(|(_, letter)| script.print(&letter.values[0].as_text()));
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
        script.bill.spend(
            ledger,
            busiest.spent.0,
            reports.iter().map(|report| report.spent.1).sum(),
        )
    }
}

/// Makes a mind's call in the main state, with the very binding that the mod itself would call.
/// `values` are the names of its module and of itself, and then its arguments.
fn call_the_game(
    script: &Script,
    world: &mut World,
    values: &[Datum],
) -> Result<Vec<Datum>, String> {
    let [Datum::Text(module), Datum::Text(name), arguments @ ..] = values else {
        return Ok(Vec::new());
    };
    let bindings =
        MODULES.iter().filter(|it| it.name.as_bytes() == &**module).flat_map(|it| it.bindings);
    let binding =
        { bindings }.find(|it| it.name.as_bytes() == &**name).ok_or("no such function")?;
    let temporaries = script.temporaries.borrow().count();
    let called = script.run(world, |stack| {
        (binding.push)(stack, false);
        stack.call(Datum::push_all(stack, arguments)?, crate::vm::ALL_RESULTS)?;
        Ok(Data::read(stack, 1))
    });
    script.temporaries.borrow_mut().rewind(temporaries);
    called?.map(|Data(values, _)| values)
}
