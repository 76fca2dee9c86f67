//! The process tree: who is updated, in what order, and with how much time.

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};

use crate::{FrameTime, Ledger, Lookup, Nanos, run_schedule};

/// A node of the process tree. Spawn it with `ChildOf` under the [`RootProcess`] or any process.
///
/// Pausing it, scaling its time and destroying it all apply to its descendants too.
#[derive(Component, Debug)]
pub struct Process {
    /// A paused process is skipped, and does not catch up on the time that it missed.
    pub paused: bool,
    /// Scales the time that the process is given.
    pub time_multiplier: f64,
    name: &'static str,
    update: Option<InternedScheduleLabel>,
    post_update: Option<InternedScheduleLabel>,
    dispose: Option<InternedScheduleLabel>,
    destroyed: bool,
}

impl Process {
    /// A process that does nothing yet.
    pub fn new(name: &'static str) -> Self {
        Self {
            paused: false,
            time_multiplier: 1.0,
            name,
            update: None,
            post_update: None,
            dispose: None,
            destroyed: false,
        }
    }

    /// Runs `schedule` in each frame's first pass over the tree.
    pub fn on_update(self, schedule: impl ScheduleLabel) -> Self {
        Self { update: Some(schedule.intern()), ..self }
    }

    /// Runs `schedule` in each frame's second pass, once every process has been updated.
    pub fn on_post_update(self, schedule: impl ScheduleLabel) -> Self {
        Self { post_update: Some(schedule.intern()), ..self }
    }

    /// Runs `schedule` once, just before the process is despawned.
    pub fn on_dispose(self, schedule: impl ScheduleLabel) -> Self {
        Self { dispose: Some(schedule.intern()), ..self }
    }

    /// The process's name in reports.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether `process` exists, and neither it nor an ancestor is paused or destroyed.
    pub fn is_running(world: &World, process: Entity) -> bool {
        let node = &mut |entity| Some((world.get(entity)?, world.get(entity)));
        inherited_multiplier(node, process).is_some()
    }

    /// Skips the process from now on. It stays in the world until both passes have ended, so
    /// that nothing vanishes under a system that is still using it.
    pub fn destroy(&mut self) {
        self.destroyed = true;
    }
}

/// The process at the top of the tree, `Boot`.
#[derive(Resource, Clone, Copy, Debug)]
pub struct RootProcess(pub Entity);

/// The process that is running, and its share of this frame's time.
#[derive(Resource, Clone, Copy, Debug)]
pub struct ProcessTime {
    /// The running process.
    pub process: Entity,
    /// The frame's `dt`, scaled by the multipliers of the process and its ancestors.
    pub dt: Nanos,
}

pub(crate) fn spawn_root(world: &mut World) {
    let process = world.spawn(Process::new("Boot")).id();
    world.insert_resource(RootProcess(process));
    world.insert_resource(ProcessTime { process, dt: Nanos::ZERO });
}

/// Which of a frame's two passes over the tree is running.
#[derive(Clone, Copy)]
pub(crate) enum Pass {
    Update,
    PostUpdate,
}

/// Walks the tree as it stood when the walk began, so that a process may spawn others.
#[derive(FromWorld)]
pub(crate) struct TreeWalker {
    parents: Lookup<(&'static Process, Option<&'static ChildOf>)>,
    children: Lookup<(&'static Process, Option<&'static Children>)>,
    /// Each process with its depth, parents first.
    snapshot: Vec<(Entity, usize)>,
}

impl TreeWalker {
    pub(crate) fn walk(&mut self, world: &mut World, pass: Pass) {
        self.snapshot.clear();
        self.visit(world, world.resource::<RootProcess>().0, 0);
        let frame_dt = world.resource::<FrameTime>().dt();
        let base = world.resource::<Ledger>().open_spans();

        for &(entity, depth) in &self.snapshot {
            let node = &mut |entity| self.parents.get(world, entity);
            let Some((process, _)) = node(entity) else { continue };
            let Some(multiplier) = inherited_multiplier(node, entity) else { continue };
            let (name, schedule) = match pass {
                Pass::Update => (process.name, process.update),
                Pass::PostUpdate => (process.name, process.post_update),
            };
            // A parent's span stays open over its children's, as in a flame chart.
            let mut ledger = world.resource_mut::<Ledger>();
            ledger.close_spans_to(base + depth);
            ledger.open_span(name);
            if let Some(schedule) = schedule {
                run(world, entity, frame_dt.scaled(multiplier), schedule);
            }
        }
        world.resource_mut::<Ledger>().close_spans_to(base);
    }

    /// Despawns the destroyed processes, children first.
    pub(crate) fn dispose(&mut self, world: &mut World) {
        self.snapshot.clear();
        self.visit(world, world.resource::<RootProcess>().0, 0);
        // The root stays, so that there is always a tree.
        for &(entity, _) in self.snapshot.iter().skip(1) {
            if self.parents.get(world, entity).is_some_and(|(process, _)| process.destroyed) {
                dispose_branch(world, entity);
            }
        }
    }

    fn visit(&mut self, world: &World, entity: Entity, depth: usize) {
        let Some((_, children)) = self.children.get(world, entity) else { return };
        self.snapshot.push((entity, depth));
        for &child in children.into_iter().flatten() {
            self.visit(world, child, depth + 1);
        }
    }
}

/// The product of the time multipliers of `entity` and its ancestors, or `None` if any of them is
/// not running. It is worked out afresh for each process, so that a pause takes effect at once.
fn inherited_multiplier<'w>(
    node: &mut impl FnMut(Entity) -> Option<(&'w Process, Option<&'w ChildOf>)>,
    entity: Entity,
) -> Option<f64> {
    let (process, child_of) = node(entity).filter(|(it, _)| !it.paused && !it.destroyed)?;
    let inherited = match child_of {
        Some(child_of) => inherited_multiplier(node, child_of.parent())?,
        None => 1.0,
    };
    Some(process.time_multiplier * inherited)
}

fn dispose_branch(world: &mut World, entity: Entity) {
    let children = world.get::<Children>(entity).into_iter().flatten().copied();
    for child in Vec::from_iter(children.filter(|&child| world.get::<Process>(child).is_some())) {
        dispose_branch(world, child);
    }
    if let Some(schedule) = world.get::<Process>(entity).and_then(|process| process.dispose) {
        run(world, entity, Nanos::ZERO, schedule);
    }
    if let Ok(process) = world.get_entity_mut(entity) {
        process.despawn();
    }
}

fn run(world: &mut World, process: Entity, dt: Nanos, schedule: InternedScheduleLabel) {
    *world.resource_mut::<ProcessTime>() = ProcessTime { process, dt };
    run_schedule(world, schedule);
}
