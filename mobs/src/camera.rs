//! The camera, which follows the hero.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use framelab_render_soft::Screen;
use framelab_sim::{Area, Hook, Process, ProcessTime};
use glam::{IVec2, Vec2};

use crate::level::LevelClock;
use crate::points::GetMovementSticks;
use crate::{Body, TheHero};

/// The view's width and height in pixels.
pub const VIEW_SIZE: IVec2 = IVec2::new(720, framelab_art::VIEW_HEIGHT);
/// The camera rests above the hero's feet, since there is more to see over a floor than in it.
const REST_OFFSET: Vec2 = Vec2::new(0.0, -60.0);
/// How far the stick leads the view.
const LOOK_REACH: Vec2 = Vec2::new(24.0, 72.0);
/// The distance to the hero shrinks by a factor of e this many times a second.
const STIFFNESS: f32 = 6.0;

/// What part of the level is in view.
#[derive(Resource, Debug, Default)]
pub struct Camera {
    /// The middle of the view, in pixels.
    pub focus: Vec2,
}

impl Camera {
    /// The part of the level that is in view.
    pub fn view(&self) -> Area {
        Area::around(self.focus, VIEW_SIZE.as_vec2() / 2.0)
    }

    pub(crate) fn cut_to(&mut self, feet: Vec2) {
        self.focus = feet + REST_OFFSET;
    }
}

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
    let target = body.drawn_at(clock.accumulator.fraction()) + REST_OFFSET + lead;
    let remaining = libm::expf(-STIFFNESS * time.dt.seconds() as f32);
    camera.focus = target.lerp(camera.focus, remaining);
    screen.scroll = camera.view().min.round().as_ivec2();
}
