//! Building a level on the drawing thread, with a frame of the loading screen now and then.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use framelab_levelgen::{Generator, Level, Progress, Work};
use framelab_render_soft::DrawSet;
use framelab_sim::{
    Checkpoints, Draw, Failure, FrameTime, Hook, Ledger, Meter, Nanos, Notices, Pace, Process,
    ProcessTime, hook_point,
};

use super::{Campaign, GameProcess, Load, loading_screen};
use crate::level::{LevelProcess, bring_to_life};
use crate::look;

/// The meter that counts frames of the loading screen.
pub const LOADING_FRAME_METER: &str = "load.frame";
/// The loading screen aims at 30 frames a second. It misses whenever a slice of work is longer.
const FRAME_PERIOD: Nanos = Nanos(33_333_333);

/// The level that is being built. The world has this resource only meanwhile.
#[derive(Resource)]
pub(crate) struct Loading {
    pub(super) log: Load,
    stage: Stage,
}

enum Stage {
    Generating(Generator),
    Generated(Box<Level>),
    Staged(Box<Level>),
    Entered,
    Failed,
}

#[derive(Resource, Clone, Copy)]
struct LoadMeters {
    frame: Meter,
    room_tried: Meter,
    cell_laid: Meter,
    cell_visited: Meter,
    thing_placed: Meter,
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct UpdateLoading;

pub(super) fn plugin(app: &mut App) {
    let mut ledger = app.world_mut().resource_mut::<Ledger>();
    let meters = LoadMeters {
        frame: ledger.meter(LOADING_FRAME_METER),
        room_tried: ledger.meter("load.room_tried"),
        cell_laid: ledger.meter("load.cell_laid"),
        cell_visited: ledger.meter("load.cell_visited"),
        thing_placed: ledger.meter("load.thing_placed"),
    };
    app.insert_resource(meters).add_systems(UpdateLoading, load).add_systems(
        Draw,
        loading_screen::draw.in_set(DrawSet::Scene).run_if(resource_exists::<Loading>),
    );
}

/// Swaps the Level process for the Loading one, if the campaign wants its next level.
pub(super) fn begin_if_asked(world: &mut World) {
    if world.contains_resource::<Loading>() {
        return;
    }
    let now = world.resource::<FrameTime>().now();
    let next =
        world.get_resource_mut::<Campaign>().and_then(|mut campaign| campaign.take_next(now));
    let Some((generator, log)) = next else { return };
    world.insert_resource(Loading { log, stage: Stage::Generating(generator) });
    if let Some(LevelProcess(level)) = world.remove_resource()
        && let Some(mut level) = world.get_mut::<Process>(level)
    {
        level.destroy();
    }
    pause_game(world, true);
    // It first runs in the next frame, when the old level has been disposed of.
    let main = world.resource::<ProcessTime>().process;
    world.spawn((Process::new("Loading").on_update(UpdateLoading), ChildOf(main)));
}

fn pause_game(world: &mut World, paused: bool) {
    if let Some(mut game) = world.get_mut::<Process>(world.resource::<GameProcess>().0) {
        game.paused = paused;
    }
}

/// Works from checkpoint to checkpoint until a frame is due.
fn load(world: &mut World, mut is_frame_due: Hook<LoadingIsFrameDue>) {
    let (Some(mut loading), meters) =
        (world.remove_resource::<Loading>(), *world.resource::<LoadMeters>())
    else {
        return;
    };
    loop {
        if let Stage::Entered = loading.stage {
            return start_playing(world, loading.log);
        }
        let started = world.resource::<Ledger>().elapsed();
        let checkpoint = loading.advance(world, meters).unwrap_or_else(|cause| {
            let Load { biome, seed, .. } = &loading.log;
            let (culprit, place) = ("the level generator".to_owned(), format!("biome `{biome}`"));
            let cause =
                format!("{cause}. To make this level alone, give `framelab level` --seed {seed}");
            world.resource_mut::<Notices>().refuse(Failure { culprit, place, cause });
            None
        });
        let took = world.resource::<Ledger>().elapsed() - started;
        loading.log.checkpoints.extend(checkpoint.map(|name| (name, took)));
        let has_failed = matches!(loading.stage, Stage::Failed);
        if has_failed || (checkpoint.is_some() && is_frame_due.call(world, ())) {
            break;
        }
    }
    world.resource_mut::<Ledger>().count(meters.frame, 1);
    loading.log.frames += 1;
    world.insert_resource(loading);
}

impl Loading {
    /// Does one slice of work, and names the checkpoint that it ends at, if any.
    fn advance(
        &mut self,
        world: &mut World,
        meters: LoadMeters,
    ) -> Result<Option<&'static str>, String> {
        let (stage, checkpoint) = match std::mem::replace(&mut self.stage, Stage::Failed) {
            Stage::Generating(mut generator) => {
                match generator.advance().map_err(|it| it.to_string())? {
                    Progress::Done(level) => (Stage::Generated(level), None),
                    Progress::Checkpoint { name, work } => {
                        meters.charge(world, work);
                        (Stage::Generating(generator), Some(name))
                    }
                }
            }
            Stage::Generated(level) => {
                self.log.restarts = level.restarts.iter().map(|it| it.reason.clone()).collect();
                // The lit layers: every cell is laid again as a picture, and scenery hung on it.
                let cells_laid = level.tiles.width() as u64 * level.tiles.height() as u64;
                let things_placed = level.scenery.len() as u64;
                meters.charge(world, Work { cells_laid, things_placed, ..Work::default() });
                look::set_stage(world, &level).map_err(|unknown| unknown.to_string())?;
                (Stage::Staged(level), Some("layers"))
            }
            Stage::Staged(level) => {
                bring_to_life(world, *level).map_err(|unknown| unknown.to_string())?;
                (Stage::Entered, Some("entities"))
            }
            stage @ (Stage::Entered | Stage::Failed) => (stage, None),
        };
        self.stage = stage;
        Ok(checkpoint)
    }
}

impl LoadMeters {
    fn charge(self, world: &mut World, work: Work) {
        let mut ledger = world.resource_mut::<Ledger>();
        ledger.count(self.room_tried, work.rooms_tried);
        ledger.count(self.cell_laid, work.cells_laid);
        ledger.count(self.cell_visited, work.cells_visited);
        ledger.count(self.thing_placed, work.things_placed);
    }
}

fn start_playing(world: &mut World, log: Load) {
    pause_game(world, false);
    if let Some(mut loading) = world.get_mut::<Process>(world.resource::<ProcessTime>().process) {
        loading.destroy();
    }
    // The only collection that the game ever asks for.
    let now = world.resource::<FrameTime>().now() + world.resource::<Ledger>().elapsed();
    let pause = world.resource_mut::<Ledger>().collect_host_heap();
    world.resource_mut::<Campaign>().add_load(Load { ended: now, forced_pause: pause, ..log });
}

hook_point! {
    /// Whether the loading screen should get a frame now.
    LoadingIsFrameDue = "Loading.isFrameDue", is_frame_due(()) -> bool,
    called by "the Loading process, at each checkpoint"
}

fn is_frame_due(
    In(()): In<()>,
    ledger: Res<Ledger>,
    time: Res<FrameTime>,
    mut checkpoints: ResMut<Checkpoints>,
) -> bool {
    // At a fixed pace no cost may decide what happens, so every checkpoint gets its frame.
    let is_paced = matches!(time.pace(), Pace::Fixed(_));
    checkpoints.should_stop(is_paced || ledger.elapsed() >= FRAME_PERIOD)
}
