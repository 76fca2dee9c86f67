//! Collecting a little in every frame, and just enough.
//!
//! A cycle visits everything once, and frees the garbage made since the last. With live memory M and
//! garbage G a frame, a cycle of T frames leaves about T G / 2 in the heap on average. So for a garbage
//! share a, a cycle may take 2 a M / G frames, and each does that part of the last cycle's work.
//! While the share is above its target, the slice grows in proportion.
//!
//! Slices are counted in the collector's visits on both clocks, so that finalizers and weak tables
//! do the same in a replay.

use bevy_ecs::prelude::World;
use framelab_sim::{Bytes, Ledger, ScriptHeap};

use crate::binding::RegistryKey;
use crate::script::Script;
use crate::vm::{Error, MAX_BYTES, Memory, Stack, Vm};
use crate::{Collector, sandbox};

/// Garbage in the heap, as a share of live memory.
pub(crate) const TARGET_SHARE: f64 = 0.25;
/// A smaller heap is paced as if it were this large, or it would need several cycles a frame.
const MIN_HEAP: f64 = 1e6;
/// In visits. It makes sure that finalizers run in the end, however little garbage there is.
const MIN_SLICE: f64 = 50.0;
/// The weight of this frame in the mean of garbage, which evens out bursts.
const SMOOTHING: f64 = 0.1;
/// With a heap larger than this, a whole cycle is run at once.
const NEARLY_FULL: u64 = MAX_BYTES / 8 * 7;

#[derive(Default)]
pub(crate) struct Pacer {
    live: u64,
    /// The visits of the last whole cycle.
    cycle_work: u64,
    /// The counts as this cycle began, and as the last frame ended.
    at_cycle: Reading,
    at_frame: Reading,
    /// The mean garbage of a frame, in bytes.
    garbage: f64,
    /// Visits owed. A step can do far more than was asked, and later frames then do less.
    credit: f64,
    /// Whether anything has been allocated that no whole cycle has looked at.
    is_dirty: bool,
    /// Whether the mod has called `collectgarbage("stop")`.
    pub(crate) is_stopped: bool,
    /// Whether loading is over, during which Lua paces itself.
    pub(crate) has_begun: bool,
}

#[derive(Clone, Copy, Default)]
struct Reading {
    allocated: u64,
    visits: u64,
    frees: u64,
}

impl Reading {
    fn of(vm: &Vm) -> Self {
        let Memory { allocated, frees, .. } = vm.memory();
        Self { allocated: allocated.get(), visits: vm.limits.visits(), frees: frees.get() }
    }

    /// The collector's work, in visits. Freeing a block takes about as long as two.
    fn work(self) -> u64 {
        self.visits + 2 * self.frees
    }
}

impl Pacer {
    fn share(&self, vm: &Vm) -> f64 {
        vm.memory().total().saturating_sub(self.live) as f64 / self.live.max(1) as f64
    }

    /// Adds this frame's slice to what is owed.
    fn plan(&mut self, vm: &Vm) {
        let made = Reading::of(vm).allocated - self.at_frame.allocated;
        self.garbage += SMOOTHING * (made as f64 - self.garbage);
        self.is_dirty |= made > 0;
        let allowed = TARGET_SHARE * (self.live as f64).max(MIN_HEAP);
        let excess = vm.memory().total().saturating_sub(self.live) as f64 / allowed;
        let frames = 2.0 * allowed / self.garbage.max(1.0);
        let slice = self.cycle_work as f64 / frames * excess.max(1.0);
        self.credit += if self.is_dirty { slice.max(MIN_SLICE) } else { 0.0 };
    }

    fn end_cycle(&mut self, vm: &Vm, live: u64) {
        let now = Reading::of(vm);
        self.is_dirty = now.allocated > self.at_cycle.allocated;
        (self.live, self.cycle_work) = (live, now.work() - self.at_cycle.work());
        (self.at_cycle, self.credit) = (now, self.credit.min(0.0));
    }
}

/// Runs a whole cycle at once, after which all that is left is known to be live.
pub(crate) fn collect_all(stack: Stack) -> Result<(), Error> {
    let (vm, pacer) = (&stack.script.vm, &stack.script.pacer);
    pacer.borrow_mut().at_cycle = Reading::of(vm);
    stack.collect_all();
    sandbox::warm_up(stack)?;
    vm.memory().turn_cycle();
    pacer.borrow_mut().end_cycle(vm, vm.memory().total());
    Ok(())
}

/// Lua's first step of a sweep goes from the newest object to the first that is alive. If a mod keeps
/// nothing that it makes, that would be all of its garbage at once.
fn keep_a_new_object(stack: Stack) -> Result<(), Error> {
    let allocated = &stack.script.vm.memory().allocated;
    let before = allocated.get();
    stack.push_boxed(0, None, RegistryKey::Metatable.key())?;
    stack.register(RegistryKey::NewestObject.key())?;
    allocated.set(before);
    Ok(())
}

/// Returns how many steps of the collector it ran.
fn collect_a_slice(stack: Stack) -> Result<u32, Error> {
    let (vm, pacer) = (&stack.script.vm, &stack.script.pacer);
    let has_grown = vm.memory().total() > pacer.borrow().live + MAX_BYTES / 32;
    if vm.memory().total() > NEARLY_FULL && has_grown {
        return collect_all(stack).map(|()| 1);
    }
    if pacer.borrow().is_stopped {
        pacer.borrow_mut().credit = 0.0;
        return Ok(0);
    }
    keep_a_new_object(stack)?;
    let mut steps = 0;
    while pacer.borrow().credit > 0.0 {
        let before = Reading::of(vm).work();
        let has_ended = stack.collect_a_step();
        pacer.borrow_mut().credit -= (Reading::of(vm).work() - before).max(1) as f64;
        steps += 1;
        if has_ended {
            pacer.borrow_mut().end_cycle(vm, vm.memory().turn_cycle());
            sandbox::warm_up(stack)?;
        }
    }
    Ok(steps)
}

/// Collects this frame's slice, and tells the ledger how the heap stands.
pub(crate) fn end_frame(script: &Script, world: &mut World) {
    let (vm, mut slice_steps) = (&script.vm, 0);
    let is_paced = script.options.collector == Collector::Paced;
    if is_paced && script.is_on.get() {
        script.pacer.borrow_mut().plan(vm);
        if script.pacer.borrow().credit > 0.0 {
            match script.run(world, collect_a_slice) {
                Ok(steps) => slice_steps = steps,
                Err(cause) => script.fail(world, "a finalizer (__gc)", cause),
            }
        }
    }
    let (mut pacer, now) = (script.pacer.borrow_mut(), Reading::of(vm));
    let before = std::mem::replace(&mut pacer.at_frame, now);
    let mut ledger = world.resource_mut::<Ledger>();
    let [made_by_minds, held_by_minds] = script.actors.borrow_mut().take_heap();
    let (visits, frees) = (now.visits - before.visits, now.frees - before.frees);
    let heap = ScriptHeap {
        allocated: Bytes(now.allocated - before.allocated + made_by_minds),
        total: Bytes(vm.memory().total() + held_by_minds),
        live_estimate: is_paced.then_some(Bytes(pacer.live)),
        garbage_share: is_paced.then(|| pacer.share(vm)),
        slice_steps,
        collecting: script.bill.time_of_collecting(&ledger, visits, frees),
    };
    ledger.note_script_heap(script.owner, heap);
}

/// Keeps the garbage of loading out of the first frame's figures.
pub(crate) fn forget_set_up(script: &Script) {
    let mut pacer = script.pacer.borrow_mut();
    (pacer.at_frame, pacer.has_begun) = (Reading::of(&script.vm), true);
}
