//! The game's plugin, the Main and Game processes, loading, and the order of drawing.

mod loading;
mod loading_screen;
mod scene;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use framelab_sim::{Hook, Hooking, Process, RootProcess, call_point, hook_point};

pub use loading::{LAST_CHECKPOINT, LOADING_FRAME_METER, LoadingIsFrameDue};

use crate::hero::controller;
use crate::points::*;
use crate::state::{GameProcess, Progress};
use crate::{camera, combat, enemy, hero, hud, level, look, props, run_now, tutorial};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct UpdateMain;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct UpdateGame;

/// Adds the game, with its renderer, to a frame loop. It needs a level before its first frame.
pub fn plugin(app: &mut App) {
    app.add_plugins(framelab_render_soft::plugin)
        .init_resource::<Platform>()
        .init_resource::<Progress>()
        .init_resource::<tutorial::Tutorial>()
        .add_systems(UpdateMain, call_point::<MainUpdate>)
        .add_systems(UpdateGame, (combat::slow_the_level, tutorial::count_idle_time).chain())
        .add_plugins(loading::plugin)
        .add_plugins((
            look::plugin,
            scene::plugin,
            level::plugin,
            combat::plugin,
            enemy::plugin,
            props::plugin,
        ))
        .add_plugins((controller::plugin, hero::plugin, camera::plugin, hud::plugin));

    let world = app.world_mut();
    let boot = world.resource::<RootProcess>().0;
    let main = world.spawn((Process::new("Main").on_update(UpdateMain), ChildOf(boot))).id();
    let game = world.spawn((Process::new("Game").on_update(UpdateGame), ChildOf(main))).id();
    for process in [controller::process(), camera::process(), hud::process()] {
        world.spawn((process, ChildOf(game)));
    }
    world.insert_resource(GameProcess(game));
    add_hook_points(world);
}

hook_point! {
    /// The application's own work, outside the game: the store, and changing level.
    MainUpdate = "Main.update", main_update(()) -> (), called by "the Main process"
}

fn main_update(In(()): In<()>, world: &mut World, mut sync: Hook<SteamSync>) {
    sync.call(world, ());
    if loading::is_due(world) {
        run_now(world, loading::begin, ());
    }
}

/// Every listing of hook points has this order, which is roughly the order in which a frame first
/// calls them.
fn add_hook_points(world: &mut World) {
    world
        .add_hook_point::<MainUpdate>()
        .add_hook_point::<SteamSync>()
        .add_hook_point::<GetMovementSticks>()
        .add_hook_point::<HealFlaskIsEnabled>()
        .add_hook_point::<LevelUpdate>()
        .add_hook_point::<EntityCanUpdate>()
        .add_hook_point::<MobCanUpdate>()
        .add_hook_point::<HeroPreUpdate>()
        .add_hook_point::<MobPreUpdate>()
        .add_hook_point::<EntityPreUpdate>()
        .add_hook_point::<UpdateWeapon>()
        .add_hook_point::<HeroFixedUpdate>()
        .add_hook_point::<HeroMove>()
        .add_hook_point::<EntityFixedUpdate>()
        .add_hook_point::<EntityUpdatePositionXY>()
        .add_hook_point::<HeroUpdateBodyHeight>()
        .add_hook_point::<MobFixedUpdate>()
        .add_hook_point::<MobThink>()
        .add_hook_point::<ShotFixedUpdate>()
        .add_hook_point::<LootFixedUpdate>()
        .add_hook_point::<DoorFixedUpdate>()
        .add_hook_point::<FixtureFixedUpdate>()
        .add_hook_point::<HiddenTriggerFixedUpdate>()
        .add_hook_point::<EntityTakeHit>()
        .add_hook_point::<MobOnDamage>()
        .add_hook_point::<MobOnDie>()
        .add_hook_point::<HeroOnDamage>()
        .add_hook_point::<HeroOnDie>()
        .add_hook_point::<TutorialTryToStart>()
        .add_hook_point::<LevelPostUpdate>()
        .add_hook_point::<HeroPostUpdate>()
        .add_hook_point::<UpdateHeadFx>()
        .add_hook_point::<MobPostUpdate>()
        .add_hook_point::<EntityPostUpdate>()
        .add_hook_point::<EntitySpriteUpdate>()
        .add_hook_point::<HudPostUpdate>()
        .add_hook_point::<HasUnlockedItem>()
        .add_hook_point::<LoadingIsFrameDue>();
}

/// What the game has told its store (Steam). Here the store is only this resource.
#[derive(Resource, Debug, Default)]
pub struct Platform {
    /// The statistics last reported.
    pub reported: Progress,
}

hook_point! {
    /// Reports the run's statistics to the store.
    SteamSync = "Steam.sync", report_statistics(()) -> (), called by "Main.update"
}

fn report_statistics(In(()): In<()>, progress: Res<Progress>, mut platform: ResMut<Platform>) {
    platform.reported = *progress;
}
