//! The camera, which follows the hero.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use framelab_render_soft::Screen;
use framelab_sim::{Hook, Process, ProcessTime};
use glam::Vec2;

use crate::points::GetMovementSticks;
use crate::state::{Body, Camera, LevelClock, REST_OFFSET, TheHero, VIEW_SIZE};

/// How far the stick shifts the view, in pixels.
const LOOK_REACH: Vec2 = Vec2::new(24.0, 72.0);
/// The distance to the hero shrinks by a factor of e this many times a second.
const STIFFNESS: f32 = 6.0;

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct FollowHero;

pub(crate) fn process() -> Process {
    Process::new("Camera").on_post_update(FollowHero)
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Camera>().add_systems(FollowHero, read_sticks.pipe(follow));
    app.world_mut().resource_mut::<Screen>().size = VIEW_SIZE;
}

fn read_sticks(world: &mut World, mut sticks: Hook<GetMovementSticks>) -> Vec2 {
    sticks.call(world, ()).into()
}

fn follow(
    In(stick): In<Vec2>,
    mut camera: ResMut<Camera>,
    mut screen: ResMut<Screen>,
    time: Res<ProcessTime>,
    clock: Res<LevelClock>,
    hero: Res<TheHero>,
    bodies: Query<&Body>,
) {
    let Ok(body) = bodies.get(hero.0) else { return };
    let lead = stick.clamp(-Vec2::ONE, Vec2::ONE) * LOOK_REACH;
    let target = body.drawn_at(clock.drawn_fraction()) + REST_OFFSET + lead;
    let remaining = libm::expf(-STIFFNESS * time.dt.seconds() as f32);
    camera.focus = target.lerp(camera.focus, remaining);
    screen.scroll = camera.view().min.round().as_ivec2();
}
