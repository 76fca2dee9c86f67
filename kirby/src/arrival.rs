//! The guest's arrival: cells gather, his head pops out in a flash, and then he runs.

use std::ops::RangeInclusive;

use bevy_ecs::prelude::*;
use framelab_mobs::{Body, Particles, TheHero};
use framelab_render_soft::Colour;
use framelab_sim::{FrameTime, Nanos};
use glam::Vec2;

use crate::picture::GuestView;

const PICTURE_TIME: Nanos = Nanos::from_millis(100);
// The arrival is a series of pictures, which are counted from 1.
const CELLS_GATHER: RangeInclusive<u64> = 1..=16;
const HEAD_POPS: RangeInclusive<u64> = 17..=34;
const DRAWN_FROM: u64 = 23;
const WHITE_UNTIL: u64 = 26;

const CELL_BLUE: Colour = Colour::rgb(110, 200, 255);
const FLASH: Colour = Colour::rgb(255, 250, 220);
const GATHERED_FROM: Vec2 = Vec2::new(110.0, 60.0);

/// How far the arrival has got. The world has this resource until the guest runs.
#[derive(Resource, Debug, Default)]
pub(crate) struct Arrival {
    began: Option<Nanos>,
    pictures_shown: u64,
}

/// Starts the arrival, if the guest is still to come.
pub fn begin_arrival(world: &mut World) {
    let now = world.resource::<FrameTime>().now();
    if let Some(mut arrival) = world.get_resource_mut::<Arrival>() {
        arrival.began.get_or_insert(now);
    }
}

/// Shows the pictures of the arrival that have come due. Needs an [`Arrival`].
pub(crate) fn play(
    mut arrival: ResMut<Arrival>,
    time: Res<FrameTime>,
    hero: Res<TheHero>,
    bodies: Query<&Body>,
    mut particles: ResMut<Particles>,
    mut view: GuestView,
    mut commands: Commands,
) {
    let Some(began) = arrival.began else { return };
    let due = (time.now() - began).0 / PICTURE_TIME.0 + 1;
    let feet = bodies.get(hero.0).map(Body::feet).unwrap_or_default();
    let middle = feet - Vec2::Y * 16.0;
    for number in std::mem::replace(&mut arrival.pictures_shown, due) + 1..=due {
        if CELLS_GATHER.contains(&number) {
            particles.gather(middle, GATHERED_FROM, 0.5, CELL_BLUE, 4 + number as usize);
        } else if HEAD_POPS.contains(&number) {
            particles.burst(middle, FLASH, 40 / (1 + number.abs_diff(DRAWN_FROM) as usize));
        } else {
            commands.remove_resource::<Arrival>();
        }
        if (DRAWN_FROM..=*HEAD_POPS.end()).contains(&number) {
            view.show_standing(feet, number <= WHITE_UNTIL);
        }
    }
}
