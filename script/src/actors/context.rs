//! What the running mind can do without being suspended.

use std::ffi::c_int;
use std::sync::Arc;

use framelab_sim::{Area, Bytes, Nanos};
use glam::Vec2;

use super::OwnedValues;
use super::message::{Directory, Kind, Message};
use crate::binding::{self, Argument};
use crate::vm::{Error, Stack};

/// How many values one state's actors may post in a step.
const MAX_WEIGHT: usize = 8_000_000;

/// The actor that a state is running now, and what its actors have done in this round.
#[derive(Default)]
pub(crate) struct MindContext {
    pub(super) directory: Arc<Directory>,
    pub(super) actor: u64,
    pub(super) depth: u32,
    /// The index in the round of the message that is being handled.
    pub(super) place: usize,
    /// New messages, each with that index, which orders them the same for any number of states.
    pub(super) posted: Vec<(usize, Message)>,
    pub(super) weight_in_step: usize,
    pub(crate) spent: (Nanos, Bytes),
    /// Scratch: the squared distance and the directory index of each nearby actor.
    near: Vec<(f32, u32)>,
}

impl MindContext {
    pub(crate) fn post(
        &mut self,
        kind: Kind,
        to: u64,
        task: i64,
        OwnedValues(values, weight): OwnedValues,
    ) -> Result<(), String> {
        self.weight_in_step += weight + 2;
        if self.weight_in_step > MAX_WEIGHT {
            return Err(format!(
                "the actors of one thread may pass on {MAX_WEIGHT} values in a step"
            ));
        }
        let depth = match kind {
            Kind::Reply | Kind::Failure => self.depth.saturating_sub(1),
            _ if kind.suspends() => self.depth + 1,
            _ => 0,
        };
        let message = Message { kind, from: self.actor, to, state: 0, task, depth, values };
        self.posted.push((self.place, message));
        Ok(())
    }

    /// When the frame of this step began.
    pub(crate) fn now(&self) -> Nanos {
        self.directory.now
    }

    pub(crate) fn is_actor(&self, id: u64) -> bool {
        self.directory.get(id).is_some()
    }

    /// Finds at most `most` others within `radius`, for [`Self::found`]. Returns how many it examined.
    pub(crate) fn find_nearby(&mut self, radius: f32, most: usize) -> usize {
        let (Self { directory, near, actor, .. }, mut seen) = (self, 0);
        let centre = directory.get(*actor).map_or(Vec2::NAN, |own| own.position);
        near.clear();
        directory.tree.for_each_in(Area::around(centre, Vec2::splat(radius)), |at, place| {
            seen += 1;
            if at.distance_squared(centre) <= radius * radius
                && directory.members[place as usize].id != *actor
            {
                near.push((at.distance_squared(centre), place));
            }
        });
        let nearest_first =
            |a: &(f32, u32), b: &(f32, u32)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
        if most < near.len() {
            near.select_nth_unstable_by(most, nearest_first);
            near.truncate(most);
        }
        near.sort_unstable_by(nearest_first);
        seen
    }

    /// The id of an actor that was found, counted from the nearest.
    pub(crate) fn found(&self, index: usize) -> Option<u64> {
        self.near.get(index).map(|&(_, place)| self.directory.members[place as usize].id)
    }
}

/// `post(kind, to, task, ...)`, for mind.lua.
pub(crate) fn post(stack: Stack) -> Result<c_int, Error> {
    binding::call(stack, "a message", "", || {
        let name = <&str>::read(stack, 1)?;
        let kind =
            Kind::POSTED.into_iter().find(|kind| kind.name() == name).ok_or("no such kind")?;
        let [to, task] = [2, 3].map(|index| stack.integer_at(index).unwrap_or_default());
        let data = OwnedValues::read(stack, 4).map_err(|cause| format!("it {cause}"))?;
        let mut context = stack.script.context.borrow_mut();
        Ok(context.as_mut().ok_or("no mind is running")?.post(kind, to as u64, task, data)?)
    })
}

/// `unit_id(value)` returns a unit's id, and nil for any other object.
pub(super) fn unit_id(stack: Stack) -> Result<c_int, Error> {
    let id = binding::Tag::Unit.id_in(stack.get(1));
    Ok(id.map(|id| stack.push_integer(id as i64)).is_some().into())
}

/// `is_alike(id)` says whether that actor has the running one's mind.
pub(super) fn is_alike(stack: Stack) -> Result<c_int, Error> {
    let other = stack.integer_at(1).unwrap_or_default() as u64;
    let is_alike = stack.script.context.borrow().as_ref().is_some_and(
        |MindContext { directory, actor, .. }| {
            directory.get(other).map(|it| &it.mind) == directory.get(*actor).map(|it| &it.mind)
        },
    );
    stack.push_bool(is_alike);
    Ok(1)
}

/// `aside(work, argument)` calls `work` without using up the running actor's serial numbers. So its
/// objects are numbered the same, whichever actors share its state.
pub(super) fn aside(stack: Stack) -> Result<c_int, Error> {
    let serial = stack.script.vm.memory().swap_serials(Default::default());
    stack.call(1, 1)?;
    stack.script.vm.memory().swap_serials(serial);
    Ok(1)
}
