//! Building a level on the drawing thread, with a frame of the loading screen now and then.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_ecs::system::SystemParam;
use framelab_levelgen::{Slice, Work};
use framelab_render_soft::DrawSet;
use framelab_sim::{
    Checkpoints, Draw, Failure, FrameTime, Hook, Ledger, Meter, MeterKind, Nanos, Notices, Pace,
    Process, ProcessTime, hook_point,
};

use super::loading_screen;
use crate::state::{Campaign, GameProcess, LevelProcess, Load, LoadStage, Loading};
use crate::{level, look, run_now};

/// The meter that counts frames of the loading screen.
pub const LOADING_FRAME_METER: &str = "load.frame";
/// The name of the checkpoint that a level's loading passes last.
pub const LAST_CHECKPOINT: &str = "entities";
/// The loading screen aims at 30 frames a second. It is late whenever a slice of work takes longer.
const FRAME_PERIOD: Nanos = Nanos(33_333_333);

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
        frame: ledger.meter_of(MeterKind::Loading, LOADING_FRAME_METER),
        room_tried: ledger.meter_of(MeterKind::Loading, "load.room_tried"),
        cell_laid: ledger.meter_of(MeterKind::Loading, "load.cell_laid"),
        cell_visited: ledger.meter_of(MeterKind::Loading, "load.cell_visited"),
        thing_placed: ledger.meter_of(MeterKind::Loading, "load.thing_placed"),
    };
    app.insert_resource(meters).add_systems(UpdateLoading, load).add_systems(
        Draw,
        loading_screen::draw.in_set(DrawSet::Scene).run_if(resource_exists::<Loading>),
    );
}

/// The processes that loading pauses, starts and ends.
#[derive(SystemParam)]
pub(super) struct Processes<'w, 's> {
    all: Query<'w, 's, &'static mut Process>,
    game: Res<'w, GameProcess>,
    running: Res<'w, ProcessTime>,
}

impl Processes<'_, '_> {
    fn pause_game(&mut self, paused: bool) {
        if let Ok(mut game) = self.all.get_mut(self.game.0) {
            game.paused = paused;
        }
    }

    fn destroy(&mut self, process: Entity) {
        if let Ok(mut process) = self.all.get_mut(process) {
            process.destroy();
        }
    }
}

/// Whether the campaign wants its next level, and no level is being built.
pub(super) fn is_due(world: &World) -> bool {
    world.get_resource::<Campaign>().is_some_and(|campaign| campaign.wants_next)
        && !world.contains_resource::<Loading>()
}

/// Swaps the Level process for the Loading process. Runs in the Main process.
pub(super) fn begin(
    mut campaign: ResMut<Campaign>,
    time: Res<FrameTime>,
    level: Option<Res<LevelProcess>>,
    mut processes: Processes,
    mut commands: Commands,
) {
    commands.insert_resource(campaign.begin_next(time.now()));
    if let Some(level) = level {
        processes.destroy(level.0);
        commands.remove_resource::<LevelProcess>();
    }
    processes.pause_game(true);
    // The new process first runs in the next frame, when the old level has been disposed of.
    let main = processes.running.process;
    commands.spawn((Process::new("Loading").on_update(UpdateLoading), ChildOf(main)));
}

/// Works from checkpoint to checkpoint until a frame is due.
fn load(world: &mut World, mut is_frame_due: Hook<LoadingIsFrameDue>) {
    let Some(mut loading) = world.remove_resource::<Loading>() else { return };
    loop {
        if let LoadStage::Entered = loading.stage {
            return run_now(world, start_playing, loading.log);
        }
        let started = world.resource::<Ledger>().elapsed();
        let checkpoint = advance(world, &mut loading).unwrap_or_else(|cause| {
            let Load { biome, seed, .. } = &loading.log;
            let (culprit, place) = ("the level generator".to_owned(), format!("biome `{biome}`"));
            let cause =
                format!("{cause}. To make this level alone, give `framelab level` --seed {seed}");
            world.resource_mut::<Notices>().fail_on_input(Failure { culprit, place, cause });
            None
        });
        let took = world.resource::<Ledger>().elapsed() - started;
        loading.log.checkpoints.extend(checkpoint.map(|name| (name, took)));
        let has_failed = matches!(loading.stage, LoadStage::Failed);
        if has_failed || (checkpoint.is_some() && is_frame_due.call(world, ())) {
            break;
        }
    }
    let frame = world.resource::<LoadMeters>().frame;
    world.resource_mut::<Ledger>().count(frame, 1);
    loading.log.frames += 1;
    world.insert_resource(loading);
}

/// Does one slice of work, and names the checkpoint that it ends at, if any.
fn advance(world: &mut World, loading: &mut Loading) -> Result<Option<&'static str>, String> {
    let (stage, checkpoint) = match std::mem::replace(&mut loading.stage, LoadStage::Failed) {
        LoadStage::Generating(mut generator) => {
            match generator.advance().map_err(|it| it.to_string())? {
                Slice::Done(level) => (LoadStage::Generated(level), None),
                Slice::Checkpoint { name, work } => {
                    run_now(world, charge, work);
                    (LoadStage::Generating(generator), Some(name))
                }
            }
        }
        LoadStage::Generated(level) => {
            loading.log.restarts = level.restarts.iter().map(|it| it.reason.clone()).collect();
            // Painting the tile layers lays every cell again, and places all the scenery.
            let cells_laid = level.tiles.width() as u64 * level.tiles.height() as u64;
            let things_placed = level.scenery.len() as u64;
            run_now(world, charge, Work { cells_laid, things_placed, ..Work::default() });
            run_now(world, look::build_level_art, &*level)
                .map_err(|unknown| unknown.to_string())?;
            (LoadStage::ArtBuilt(level), Some("layers"))
        }
        LoadStage::ArtBuilt(level) => {
            level::start_level(world, *level).map_err(|unknown| unknown.to_string())?;
            (LoadStage::Entered, Some(LAST_CHECKPOINT))
        }
        stage @ (LoadStage::Entered | LoadStage::Failed) => (stage, None),
    };
    loading.stage = stage;
    Ok(checkpoint)
}

fn charge(In(work): In<Work>, meters: Res<LoadMeters>, mut ledger: ResMut<Ledger>) {
    ledger.count(meters.room_tried, work.rooms_tried);
    ledger.count(meters.cell_laid, work.cells_laid);
    ledger.count(meters.cell_visited, work.cells_visited);
    ledger.count(meters.thing_placed, work.things_placed);
}

/// Ends the Loading process, in which it runs, and lets the game go on.
fn start_playing(
    In(log): In<Load>,
    mut processes: Processes,
    time: Res<FrameTime>,
    mut ledger: ResMut<Ledger>,
    mut campaign: ResMut<Campaign>,
) {
    processes.pause_game(false);
    processes.destroy(processes.running.process);
    let ended = time.now() + ledger.elapsed();
    // The only collection that the game ever asks for.
    let forced_pause = ledger.collect_host_heap();
    campaign.loads.push(Load { ended, forced_pause, ..log });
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
    level: Option<Res<LevelProcess>>,
    mut checkpoints: ResMut<Checkpoints>,
) -> bool {
    // At a fixed pace no cost may decide what happens, so every checkpoint gets its frame.
    let is_paced = matches!(time.pace(), Pace::Fixed(_));
    // Starting the level is the last slice of work.
    checkpoints.should_stop(is_paced || ledger.elapsed() >= FRAME_PERIOD, level.is_some())
}
