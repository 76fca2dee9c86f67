//! Actors: creatures with scripted minds, spread over several Lua states.
//!
//! This file is the main state's side: who is an actor, and one step of all their minds. mind.lua
//! is the other side, and `exchange.rs` is what joins them.

mod datum;
mod exchange;
mod letter;
mod state;
mod turn;

use std::sync::Arc;

use bevy_ecs::prelude::*;
use framelab_mobs::{Body, FIXED_STEP_METER, Mob, Presence, STEP_SECONDS, level_is_running};
use framelab_sim::Ledger;
use indexmap::IndexMap;

pub(crate) use datum::{Data, Datum};
pub(crate) use exchange::{DEEPEST_CALL, MAX_LETTERS, MAX_ROUNDS};
pub(crate) use letter::Kind;
pub(crate) use state::MAX_INSTRUCTIONS;
pub(crate) use turn::Turn;

use crate::binding::Vector;
use crate::sandbox::compile_mind;
use crate::script::Script;
use crate::vm::Stack;
use exchange::{Exchange, Meters};
use letter::{Census, Letter, MAIN, Member};

/// Of all the messages that wait for the next step, in values.
const MAX_MAIL: usize = 2_000_000;

struct Enlisted {
    member: Member,
    entity: Entity,
    /// What it starts with. A failure loses the states, and it starts with these again.
    fields: Vec<Datum>,
    is_born: bool,
}

/// A mod's actors.
#[derive(Default)]
pub(crate) struct Troupe {
    /// By their units' ids, oldest first.
    actors: IndexMap<u64, Enlisted>,
    ever_added: usize,
    /// Each that has been found to compile.
    minds: Vec<Arc<str>>,
    deaths: Vec<Letter>,
    mail: Vec<Letter>,
    weight_of_mail: usize,
    /// Nothing before the first step, and while one is under way.
    exchange: Option<Box<Exchange>>,
    needs_reload: bool,
}

impl Troupe {
    /// `fields` holds one table, or nothing.
    pub(crate) fn add(
        stack: Stack,
        (id, entity): (u64, Entity),
        mind: &str,
        fields: Vec<Datum>,
    ) -> Result<(), String> {
        let known = stack.script.troupe.borrow().minds.iter().find(|it| ***it == *mind).cloned();
        let mind = known.map_or_else(|| Self::take_in_mind(stack, mind), Ok)?;
        stack.with_world(|world| {
            world.get::<Mob>(entity).ok_or("only an enemy can be given a mind")?;
            let mut troupe = stack.script.troupe.borrow_mut();
            troupe.remove(world, id);
            hand_over(world, entity, true);
            let state = troupe.ever_added % stack.script.options.threads.count();
            let member = Member { id, mind, state, position: glam::Vec2::ZERO };
            troupe.actors.insert(id, Enlisted { member, entity, fields, is_born: false });
            troupe.ever_added += 1;
            Ok(())
        })?
    }

    fn take_in_mind(stack: Stack, mind: &str) -> Result<Arc<str>, String> {
        compile_mind(stack, mind)?;
        stack.with_world(|world| {
            let mut ledger = world.resource_mut::<Ledger>();
            Meters::register(&mut ledger);
            // A mod that does this as it loads is refused instead, as for any other meter.
            if ledger.frames() > 0 && ledger.unpriced_meters().contains(&"actor.think") {
                let warning = "the profile has no prices for `actor.*`, so they cost nothing";
                stack.script.warn(&mut world.resource_mut(), warning);
            }
        })?;
        Ok(stack.script.troupe.borrow_mut().minds.push_mut(mind.into()).clone())
    }

    /// Says whether it was an actor.
    pub(crate) fn remove(&mut self, world: &mut World, id: u64) -> bool {
        let Some(actor) = self.actors.shift_remove(&id) else { return false };
        hand_over(world, actor.entity, false);
        self.deaths.extend(
            actor.is_born.then(|| Letter::from_main(Kind::Death, &actor.member, Vec::new())),
        );
        true
    }

    pub(crate) fn has(&self, world: &World, id: u64) -> bool {
        self.actors.get(&id).is_some_and(|actor| is_alive(world, actor.entity))
    }

    pub(crate) fn send(&mut self, to: u64, Data(values, weight): Data) -> Result<(), String> {
        self.weight_of_mail += weight + 2;
        if self.weight_of_mail > MAX_MAIL {
            return Err(format!("the messages for one step may hold {MAX_MAIL} values"));
        }
        self.mail.push(Letter {
            kind: Kind::Send,
            from: MAIN,
            to,
            state: 0,
            task: 0,
            depth: 0,
            values,
        });
        Ok(())
    }

    /// The bytes that the minds have allocated since the last call, and those that they hold.
    pub(crate) fn take_heap(&mut self) -> [u64; 2] {
        self.exchange.as_mut().map_or([0; 2], |it| [std::mem::take(&mut it.heap[0]), it.heap[1]])
    }

    /// This step's census, with the letters that bring every actor up to it, and those for the newborn.
    fn begin_step(&mut self, world: &World) -> (Census, Vec<Letter>, Vec<Letter>) {
        let (mut letters, mut inits) = (std::mem::take(&mut self.deaths), Vec::new());
        let needs_reload = std::mem::take(&mut self.needs_reload);
        self.actors.retain(|&id, Enlisted { member, entity, fields, is_born }| {
            let Some(body) = world.get::<Body>(*entity).filter(|_| is_alive(world, *entity)) else {
                letters.extend(is_born.then(|| Letter::from_main(Kind::Death, member, Vec::new())));
                return false;
            };
            member.position = body.feet();
            if !std::mem::replace(is_born, true) {
                let values = [&[Datum::unit(id), Datum::text(&member.mind)], &fields[..]].concat();
                letters.push(Letter::from_main(Kind::Birth, member, values));
                inits.push(Letter::from_main(Kind::Init, member, Vec::new()));
            } else if needs_reload {
                letters.push(Letter::from_main(Kind::Reload, member, Vec::new()));
            }
            let motion = [body.feet(), body.velocity].map(|it| Datum::Vector(Vector::from(it).0));
            letters.push(Letter::from_main(Kind::Begin, member, motion.into()));
            true
        });
        (
            Census::of(self.actors.values().map(|actor| actor.member.clone()).collect()),
            letters,
            inits,
        )
    }
}

fn is_alive(world: &World, entity: Entity) -> bool {
    world.get::<Presence>(entity).is_some_and(|it| it.in_game)
}

/// Takes a creature from its own mind, or gives it back.
fn hand_over(world: &mut World, entity: Entity, is_taken: bool) {
    if let Some(mut mob) = world.get_mut::<Mob>(entity) {
        (mob.is_mind_locked, mob.is_steered) = (is_taken, is_taken);
    }
    if let Some(mut presence) = world.get_mut::<Presence>(entity) {
        presence.always_updates = is_taken;
    }
}

/// Lets every actor think, if this frame has held a fixed step.
pub(crate) fn think(script: &Script, world: &mut World) -> Result<(), String> {
    if script.troupe.borrow().minds.is_empty() || !level_is_running(world) {
        return Ok(());
    }
    let ledger = world.resource::<Ledger>();
    let steps @ 1.. = ledger.find_meter(FIXED_STEP_METER).map_or(0, |meter| ledger.in_frame(meter))
    else {
        return Ok(());
    };
    let opened = script.troupe.borrow_mut().exchange.take();
    let mut exchange = opened.map_or_else(|| Exchange::open(script, world).map(Box::new), Ok)?;
    world.resource_mut::<Ledger>().open_span("minds");
    let outcome = step(script, world, &mut exchange, steps as f64 * f64::from(STEP_SECONDS));
    world.resource_mut::<Ledger>().close_span();

    let mut troupe = script.troupe.borrow_mut();
    if outcome.is_ok() {
        troupe.exchange = Some(exchange);
    } else {
        troupe.deaths.clear();
        troupe.actors.values_mut().for_each(|actor| actor.is_born = false);
    }
    outcome
}

fn step(
    script: &Script,
    world: &mut World,
    exchange: &mut Exchange,
    dt: f64,
) -> Result<(), String> {
    let mut troupe = script.troupe.borrow_mut();
    if troupe.needs_reload {
        exchange.edited = Some(script.edited.borrow().clone());
    }
    let (census, mut letters, inits) = troupe.begin_step(world);
    let mail = std::mem::take(&mut troupe.mail);
    troupe.weight_of_mail = 0;
    drop(troupe);

    let mut ledger = world.resource_mut::<Ledger>();
    ledger.count(exchange.meters.think, census.members.len() as u64);
    ledger.count(exchange.meters.message, mail.len() as u64);
    let mail =
        mail.into_iter().filter_map(|it| Some(Letter { state: census.get(it.to)?.state, ..it }));
    let thinks =
        census.members.iter().map(|it| Letter::from_main(Kind::Think, it, vec![Datum::Number(dt)]));
    let mut turns: Vec<Letter> = mail.chain(thinks).collect();
    exchange.census = Arc::new(census);

    let mut left = Vec::new();
    if !inits.is_empty() {
        letters.extend(inits);
        left = exchange.run(script, world, std::mem::take(&mut letters))?;
    }
    letters.append(&mut turns);
    left.extend(exchange.run(script, world, letters)?);
    left.into_iter().try_for_each(|letter| {
        let from = letter.from;
        carry_out(script, world, letter)
            .map_err(|cause| format!("{}: {cause}", exchange.census.describe(from)))
    })
}

fn carry_out(script: &Script, world: &mut World, letter: Letter) -> Result<(), String> {
    let mut troupe = script.troupe.borrow_mut();
    let velocity = match (letter.kind, &letter.values[..]) {
        (Kind::Send, values) => return troupe.send(letter.to, Data(values.to_vec(), values.len())),
        (_, [Datum::Vector(velocity), ..]) => Vector(*velocity).flat()?,
        (_, [] | [Datum::Nil, ..]) => return Ok(()),
        _ => {
            return Err(
                "`think` must return a Vector3, which becomes its velocity, or nothing".to_owned()
            );
        }
    };
    if let Some(mut body) =
        troupe.actors.get(&letter.from).and_then(|it| world.get_mut::<Body>(it.entity))
    {
        body.velocity = velocity;
        body.facing = if velocity.x == 0.0 { body.facing } else { velocity.x.signum() };
    }
    Ok(())
}

/// One of an actor's fields, for the main state. It is nil until the actor's first step.
pub(crate) fn read_field(
    script: &Script,
    world: &mut World,
    id: u64,
    key: &str,
) -> Result<Vec<Datum>, String> {
    let mut troupe = script.troupe.borrow_mut();
    let actor = troupe.actors.get(&id).ok_or("that unit is no actor")?;
    if !actor.is_born {
        return Ok(Vec::new());
    }
    let letter =
        Letter { depth: 1, ..Letter::from_main(Kind::Read, &actor.member, vec![Datum::text(key)]) };
    let mut exchange = troupe.exchange.take().ok_or("a mind's call of the game set this code off, and no actor can be read until all have thought; use Actor.send")?;
    drop(troupe);
    let answer = exchange.run(script, world, vec![letter]);
    script.troupe.borrow_mut().exchange = Some(exchange);
    match answer?.pop() {
        Some(Letter { kind: Kind::Failure, values, .. }) => Err(values[0].as_text()),
        answer => Ok(answer.map(|it| it.values).unwrap_or_default()),
    }
}

/// Fails if a mind does not compile. Otherwise every actor gets its new code in its next step.
pub(crate) fn reload(script: &Script, world: &mut World) -> Result<(), String> {
    let minds = script.troupe.borrow().minds.clone();
    for mind in minds {
        script.run(world, |stack| Ok(compile_mind(stack, &mind)))??;
    }
    script.troupe.borrow_mut().needs_reload = true;
    Ok(())
}
