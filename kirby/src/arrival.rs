//! The guest's arrival: cells gather, his head pops out in a flash, and then he runs.

use std::ops::RangeInclusive;

use bevy_ecs::prelude::*;
use framelab_mobs::{Body, Particles, TheHero};
use framelab_render_soft::Colour;
use framelab_sim::{FrameTime, Nanos};
use glam::Vec2;

use crate::picture;

const PICTURE_TIME: Nanos = Nanos::from_millis(100);
// Pictures are counted from 1.
const CELLS_GATHER: RangeInclusive<u64> = 1..=16;
const HEAD_POPS: RangeInclusive<u64> = 17..=34;
const DRAWN_FROM: u64 = 23;
const WHITE_UNTIL: u64 = 26;

const CELL_BLUE: Colour = Colour::rgb(110, 200, 255);
const FLASH: Colour = Colour::rgb(255, 250, 220);
const GATHERED_FROM: Vec2 = Vec2::new(110.0, 60.0);

/// The world has this resource until the guest runs.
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

pub(crate) fn play(world: &mut World) {
    let now = world.resource::<FrameTime>().now();
    let Some(mut arrival) = world.get_resource_mut::<Arrival>() else { return };
    let Some(began) = arrival.began else { return };
    let due = (now - began).0 / PICTURE_TIME.0 + 1;
    for number in std::mem::replace(&mut arrival.pictures_shown, due) + 1..=due {
        show(world, number);
    }
}

fn show(world: &mut World, number: u64) {
    let feet = world.get::<Body>(world.resource::<TheHero>().0).map(Body::feet).unwrap_or_default();
    let (middle, mut particles) = (feet - Vec2::Y * 16.0, world.resource_mut::<Particles>());
    if CELLS_GATHER.contains(&number) {
        particles.gather(middle, GATHERED_FROM, 0.5, CELL_BLUE, 4 + number as usize);
    } else if HEAD_POPS.contains(&number) {
        particles.burst(middle, FLASH, 40 / (1 + number.abs_diff(DRAWN_FROM) as usize));
    } else {
        world.remove_resource::<Arrival>();
    }
    if (DRAWN_FROM..=*HEAD_POPS.end()).contains(&number) {
        picture::show_portrait(world, feet, number <= WHITE_UNTIL);
    }
}
