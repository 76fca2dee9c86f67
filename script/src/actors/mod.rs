//! Actors: creatures with scripted minds, spread over several Lua states.
//!
//! This file is the main state's side: which units are actors, and one step of all their minds.
//! mind.lua is the other side, and `scheduler.rs` passes messages between the two.

mod context;
mod message;
mod owned_value;
mod scheduler;
mod state;

use std::sync::Arc;

use bevy_ecs::prelude::*;
use framelab_mobs::{Body, FIXED_STEP_METER, Mob, Presence, level_is_running, step_seconds};
use framelab_sim::{FrameTime, Ledger};
use indexmap::IndexMap;

pub(crate) use context::{MindContext, post};
pub(crate) use message::Kind;
pub(crate) use owned_value::{OwnedValue, OwnedValues};
pub(crate) use scheduler::{MAX_CALL_DEPTH, MAX_MESSAGES, MAX_ROUNDS};
pub(crate) use state::MAX_INSTRUCTIONS;

use crate::binding::Vector;
use crate::sandbox::compile_mind;
use crate::script::Script;
use crate::vm::Stack;
use message::{Directory, MAIN, Member, Message};
use scheduler::{Meters, Scheduler};

/// How many values the messages from `Actor.send` may hold in one step.
const MAX_MAIL: usize = 2_000_000;

struct Actor {
    member: Member,
    entity: Entity,
    /// Its initial fields. A failure discards the states, and the actor then starts with these again.
    fields: Vec<OwnedValue>,
    is_born: bool,
}

/// A mod's actors.
#[derive(Default)]
pub(crate) struct Actors {
    /// The actors by their units' ids, oldest first.
    by_id: IndexMap<u64, Actor>,
    ever_added: usize,
    /// The modules that are known to compile.
    minds: Vec<Arc<str>>,
    deaths: Vec<Message>,
    /// Messages from `Actor.send`, which wait for the next step.
    mail: Vec<Message>,
    weight_of_mail: usize,
    /// `None` before the first step, and while one is under way.
    scheduler: Option<Box<Scheduler>>,
    needs_reload: bool,
}

impl Actors {
    /// `fields` holds one table, or nothing.
    pub(crate) fn add(
        stack: Stack,
        (id, entity): (u64, Entity),
        mind: &str,
        fields: Vec<OwnedValue>,
    ) -> Result<(), String> {
        let known = stack.script.actors.borrow().minds.iter().find(|it| ***it == *mind).cloned();
        let mind = known.map_or_else(|| Self::add_mind(stack, mind), Ok)?;
        stack.with_world(|world| {
            world.get::<Mob>(entity).ok_or("only an enemy can be given a mind")?;
            let mut actors = stack.script.actors.borrow_mut();
            actors.remove(world, id);
            set_scripted(world, entity, true);
            let state = actors.ever_added % stack.script.options.threads.count();
            let member = Member { id, mind, state, position: glam::Vec2::ZERO };
            actors.by_id.insert(id, Actor { member, entity, fields, is_born: false });
            actors.ever_added += 1;
            Ok(())
        })?
    }

    fn add_mind(stack: Stack, mind: &str) -> Result<Arc<str>, String> {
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
        Ok(stack.script.actors.borrow_mut().minds.push_mut(mind.into()).clone())
    }

    /// Says whether it was an actor.
    pub(crate) fn remove(&mut self, world: &mut World, id: u64) -> bool {
        let Some(actor) = self.by_id.shift_remove(&id) else { return false };
        set_scripted(world, actor.entity, false);
        self.deaths.extend(
            actor.is_born.then(|| Message::from_main(Kind::Death, &actor.member, Vec::new())),
        );
        true
    }

    pub(crate) fn has(&self, world: &World, id: u64) -> bool {
        self.by_id.get(&id).is_some_and(|actor| is_alive(world, actor.entity))
    }

    pub(crate) fn send(
        &mut self,
        to: u64,
        OwnedValues(values, weight): OwnedValues,
    ) -> Result<(), String> {
        self.weight_of_mail += weight + 2;
        if self.weight_of_mail > MAX_MAIL {
            return Err(format!("the messages for one step may hold {MAX_MAIL} values"));
        }
        let kind = Kind::Send;
        self.mail.push(Message { kind, from: MAIN, to, state: 0, task: 0, depth: 0, values });
        Ok(())
    }

    /// The bytes that the minds have allocated since the last call, and those that they hold.
    pub(crate) fn take_heap(&mut self) -> [u64; 2] {
        self.scheduler.as_mut().map_or([0; 2], |it| [std::mem::take(&mut it.heap[0]), it.heap[1]])
    }

    /// Returns this step's directory, the messages that bring the states up to date with it, and the
    /// `Init` messages of new actors.
    fn begin_step(&mut self, world: &World) -> (Directory, Vec<Message>, Vec<Message>) {
        let (mut messages, mut inits) = (std::mem::take(&mut self.deaths), Vec::new());
        let needs_reload = std::mem::take(&mut self.needs_reload);
        self.by_id.retain(|&id, Actor { member, entity, fields, is_born }| {
            let Some(body) = world.get::<Body>(*entity).filter(|_| is_alive(world, *entity)) else {
                messages
                    .extend(is_born.then(|| Message::from_main(Kind::Death, member, Vec::new())));
                return false;
            };
            member.position = body.feet();
            if !std::mem::replace(is_born, true) {
                let values =
                    [&[OwnedValue::unit(id), OwnedValue::text(&member.mind)], &fields[..]].concat();
                messages.push(Message::from_main(Kind::Birth, member, values));
                inits.push(Message::from_main(Kind::Init, member, Vec::new()));
            } else if needs_reload {
                messages.push(Message::from_main(Kind::Reload, member, Vec::new()));
            }
            let motion =
                [body.feet(), body.velocity].map(|it| OwnedValue::Vector(Vector::from(it).0));
            messages.push(Message::from_main(Kind::Begin, member, motion.into()));
            true
        });
        let members = self.by_id.values().map(|actor| actor.member.clone()).collect();
        (Directory::of(members, world.resource::<FrameTime>().now()), messages, inits)
    }
}

fn is_alive(world: &World, entity: Entity) -> bool {
    world.get::<Presence>(entity).is_some_and(|it| it.in_game)
}

/// Turns a creature's built-in mind off if `is_scripted`, or else on again.
fn set_scripted(world: &mut World, entity: Entity, is_scripted: bool) {
    if let Some(mut mob) = world.get_mut::<Mob>(entity) {
        (mob.is_mind_locked, mob.is_steered) = (is_scripted, is_scripted);
    }
    if let Some(mut presence) = world.get_mut::<Presence>(entity) {
        presence.always_updates = is_scripted;
    }
}

/// Lets every actor think, if this frame has run a fixed step.
pub(crate) fn think(script: &Script, world: &mut World) -> Result<(), String> {
    if script.actors.borrow().minds.is_empty() || !level_is_running(world) {
        return Ok(());
    }
    let ledger = world.resource::<Ledger>();
    let steps @ 1.. = ledger.find_meter(FIXED_STEP_METER).map_or(0, |meter| ledger.in_frame(meter))
    else {
        return Ok(());
    };
    let opened = script.actors.borrow_mut().scheduler.take();
    let mut scheduler = opened.map_or_else(|| Scheduler::open(script, world).map(Box::new), Ok)?;
    world.resource_mut::<Ledger>().open_span("minds");
    let dt = steps as f64 * f64::from(step_seconds(world));
    let outcome = step(script, world, &mut scheduler, dt);
    world.resource_mut::<Ledger>().close_span();

    let mut actors = script.actors.borrow_mut();
    if outcome.is_ok() {
        actors.scheduler = Some(scheduler);
    } else {
        actors.deaths.clear();
        actors.by_id.values_mut().for_each(|actor| actor.is_born = false);
    }
    outcome
}

fn step(
    script: &Script,
    world: &mut World,
    scheduler: &mut Scheduler,
    dt: f64,
) -> Result<(), String> {
    let mut actors = script.actors.borrow_mut();
    if actors.needs_reload {
        scheduler.edited = Some(script.edited.borrow().clone());
    }
    let (directory, mut messages, inits) = actors.begin_step(world);
    let mail = std::mem::take(&mut actors.mail);
    actors.weight_of_mail = 0;
    drop(actors);

    let mut ledger = world.resource_mut::<Ledger>();
    ledger.count(scheduler.meters.think, directory.members.len() as u64);
    ledger.count(scheduler.meters.message, mail.len() as u64);
    let route = |it: Message| Some(Message { state: directory.get(it.to)?.state, ..it });
    let think = |it| Message::from_main(Kind::Think, it, vec![OwnedValue::Number(dt)]);
    let thinks = directory.members.iter().map(think);
    let mut turns: Vec<Message> = mail.into_iter().filter_map(route).chain(thinks).collect();
    scheduler.directory = Arc::new(directory);

    let mut left = Vec::new();
    if !inits.is_empty() {
        messages.extend(inits);
        left = scheduler.run(script, world, std::mem::take(&mut messages))?;
    }
    messages.append(&mut turns);
    left.extend(scheduler.run(script, world, messages)?);
    left.into_iter().try_for_each(|message| {
        let from = message.from;
        carry_out(script, world, message)
            .map_err(|cause| format!("{}: {cause}", scheduler.directory.describe(from)))
    })
}

fn carry_out(script: &Script, world: &mut World, message: Message) -> Result<(), String> {
    let mut actors = script.actors.borrow_mut();
    let velocity = match (message.kind, &message.values[..]) {
        (Kind::Send, values) => {
            return actors.send(message.to, OwnedValues(values.to_vec(), values.len()));
        }
        (_, [OwnedValue::Vector(velocity), ..]) => Vector(*velocity).flat()?,
        (_, [] | [OwnedValue::Nil, ..]) => return Ok(()),
        _ => Err("`think` must return a Vector3, which becomes its velocity, or nothing")?,
    };
    if let Some(mut body) =
        actors.by_id.get(&message.from).and_then(|it| world.get_mut::<Body>(it.entity))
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
) -> Result<Vec<OwnedValue>, String> {
    let mut actors = script.actors.borrow_mut();
    let actor = actors.by_id.get(&id).ok_or("that unit is not an actor")?;
    if !actor.is_born {
        return Ok(Vec::new());
    }
    let read = Message::from_main(Kind::Read, &actor.member, vec![OwnedValue::text(key)]);
    let mut scheduler = actors.scheduler.take().ok_or("this code was triggered by a mind's call to the game, and no actor can be read until all have thought; use Actor.send")?;
    drop(actors);
    let answer = scheduler.run(script, world, vec![Message { depth: 1, ..read }]);
    script.actors.borrow_mut().scheduler = Some(scheduler);
    match answer?.pop() {
        Some(Message { kind: Kind::Failure, values, .. }) => Err(values[0].as_text()),
        answer => Ok(answer.map(|it| it.values).unwrap_or_default()),
    }
}

/// Fails if a mind does not compile. Otherwise every actor gets its new code in its next step.
pub(crate) fn reload(script: &Script, world: &mut World) -> Result<(), String> {
    let minds = script.actors.borrow().minds.clone();
    for mind in minds {
        script.run(world, |stack| Ok(compile_mind(stack, &mind)))??;
    }
    script.actors.borrow_mut().needs_reload = true;
    Ok(())
}
