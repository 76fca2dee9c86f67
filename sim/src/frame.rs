//! One frame, in order.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;

use crate::keyboard::forget_presses;
use crate::process::{Pass, TreeWalker};
use crate::time::forget_checkpoints;
use crate::{
    Checkpoints, FrameTime, Hook, Hooking, Ledger, PhaseObserver, frame_event, hook_point,
    run_schedule,
};

fn frame(world: &mut World, mut main_loop: Hook<BootMainLoop>) {
    let dt = world.resource::<FrameTime>().dt();
    world.resource_mut::<Ledger>().open_frame(dt);

    // The player's keys, live or recorded, come first. Then the scenario's plan adds its own.
    run_schedule(world, Playback);
    run_schedule(world, Events);

    // Everything that a mod can hook.
    enter(world, Phase::Update);
    main_loop.call(world, ());

    // The picture is shown.
    enter(world, Phase::Present);
    run_schedule(world, Present);

    // The ledger closes the frame outside every hook, and its duration becomes the next `dt`.
    let mut time = world.resource::<FrameTime>().clone();
    world.resource_mut::<Ledger>().close_frame(&mut time);
    *world.resource_mut() = time;
}

fn main_loop(
    In(()): In<()>,
    world: &mut World,
    mut update: Hook<BootUpdate>,
    mut render: Hook<BootRender>,
) {
    update.call(world, ());
    if world.contains_resource::<LateFrameEvent>() {
        raise_frame_event(world);
    }

    enter(world, Phase::Draw);
    render.call(world, ());
}

fn update(In(()): In<()>, world: &mut World, mut processes: Local<TreeWalker>) {
    // Every process, parents first. The level's fixed steps happen in here.
    processes.walk(world, Pass::Update);

    // Every process again, once every update has ended. Then destroyed ones are despawned.
    enter(world, Phase::PostUpdate);
    processes.walk(world, Pass::PostUpdate);
    processes.dispose(world);

    // The loader's own handler is the oldest, so it runs inside every mod's. It raises its event now.
    if !world.contains_resource::<LateFrameEvent>() {
        raise_frame_event(world);
    }
}

/// Mods do their own work here.
fn raise_frame_event(world: &mut World) {
    enter(world, Phase::ModFrame);
    run_schedule(world, ModFrame);
}

fn render(In(()): In<()>, world: &mut World) {
    // Each sprite is one call into a draw list, and the list becomes pixels.
    run_schedule(world, Draw);
}

fn enter(world: &mut World, phase: Phase) {
    let ended = world.resource_mut::<Ledger>().enter_phase(phase);
    PhaseObserver::notify(world, ended);
}

/// Puts the frame event after `Boot.update`, where model 1 had it, so that its recordings replay.
#[derive(Resource)]
pub struct LateFrameEvent;

/// The parts of a frame, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Input arrives.
    Events,
    /// Every process updates.
    Update,
    /// Every process reacts to what all the updates did.
    PostUpdate,
    /// Mods get their frame event.
    ModFrame,
    /// The picture is made.
    Draw,
    /// The picture is shown.
    Present,
}

impl Phase {
    /// Every phase, in order.
    pub const ALL: [Self; 6] =
        [Self::Events, Self::Update, Self::PostUpdate, Self::ModFrame, Self::Draw, Self::Present];

    /// The phase's name in reports.
    pub const fn name(self) -> &'static str {
        ["events", "update", "post_update", "mod_frame", "draw", "present"][self as usize]
    }
}

hook_point! {
    /// All of a frame but its input and its showing.
    BootMainLoop = "Boot.mainLoop", main_loop(()) -> (), called by "the frame"
}
hook_point! {
    /// Both sweeps of the process tree, the disposal of destroyed processes, and the mods' frame event.
    BootUpdate = "Boot.update", update(()) -> (), called by "Boot.mainLoop"
}
hook_point! {
    /// Draws the picture.
    BootRender = "Boot.render", render(()) -> (), called by "Boot.mainLoop"
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Frame;

/// The first schedule of [`Phase::Events`]. In a replay, it supplies the keys and the frame's time.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Playback;

/// The second schedule of [`Phase::Events`].
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Events;

/// The schedule of [`Phase::ModFrame`]. [`on_frame`](crate::on_frame) adds to it in load order.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct ModFrame;

/// The schedule of [`Phase::Draw`].
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Draw;

/// The schedule of [`Phase::Present`].
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Present;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Frame, (forget_checkpoints, frame, forget_presses).chain())
        .init_resource::<Checkpoints>()
        .init_schedule(Playback)
        .init_schedule(Events)
        .init_resource::<frame_event::Listeners>()
        .add_systems(ModFrame, frame_event::raise)
        .init_schedule(Draw)
        .init_schedule(Present);
    app.world_mut()
        .add_hook_point::<BootMainLoop>()
        .add_hook_point::<BootUpdate>()
        .add_hook_point::<BootRender>();
}
