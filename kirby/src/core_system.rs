//! The DS core system: runs the guest at the DS's own rate, in the frame event.

use bevy_ecs::prelude::*;
use framelab_guest::{Ground, STEP_MILLIHERTZ, Terrain as TerrainWindow};
use framelab_levelgen::{Cell, Tile};
use framelab_mobs::{Body, Hero, Terrain, TheHero};
use framelab_sim::{Accumulator, Failure, FrameTime, Ledger, Nanos, Notices, Rate, StateHash};

use crate::controls::Controls;
use crate::guest::to_guest;
use crate::meters::count;
use crate::{ConsoleError, Guest, picture};

const GUEST_RATE: Rate = Rate::from_millihertz(STEP_MILLIHERTZ);
/// A quarter of a second. The guest does not catch up on more.
const MOST_STEPS: u32 = 15;
/// A host this near to the guest's rate gets one step a frame. Left to the accumulator, it would
/// skip or double a step every few seconds, which shows.
const LOCKSTEP_TOLERANCE: f64 = 0.03;

/// When the guest steps.
#[derive(Resource, Debug)]
pub(crate) struct GuestClock {
    /// The guest waits while the host's game is paused or has no level.
    pub(crate) is_running: bool,
    accumulator: Accumulator,
}

impl Default for GuestClock {
    fn default() -> Self {
        Self { is_running: false, accumulator: Accumulator::new(GUEST_RATE, MOST_STEPS) }
    }
}

impl GuestClock {
    fn steps_due(&mut self, dt: Nanos) -> u32 {
        let host_to_guest_rate = 1.0 / (dt.seconds() * GUEST_RATE.hertz());
        if !self.is_running {
            0
        } else if (host_to_guest_rate - 1.0).abs() <= LOCKSTEP_TOLERANCE {
            1
        } else {
            self.accumulator.steps_due(dt)
        }
    }
}

pub(crate) fn run_due_steps(world: &mut World) {
    world.try_resource_scope(|world, mut guest: Mut<Guest>| {
        let dt = world.resource::<FrameTime>().dt();
        let due = world.resource_mut::<GuestClock>().steps_due(dt);
        for _ in 0..due {
            world.resource_mut::<Ledger>().open_span("guest step");
            let result = step(world, &mut guest);
            world.resource_mut::<Ledger>().close_span();
            if let Err(error) = result {
                let culprit = format!("the console `{}`", guest.console_name());
                let (place, cause) = ("a guest step".to_owned(), error.to_string());
                return world.resource_mut::<Notices>().fail(Failure { culprit, place, cause });
            }
        }
        if due > 0 {
            picture::follow(world, &mut guest);
        }
    });
}

fn step(world: &mut World, guest: &mut Guest) -> Result<(), ConsoleError> {
    export_surroundings(world, guest);

    let keys = world.resource_mut::<Controls>().take_for_step();
    guest.step(keys)?;
    count(world, |meters| meters.guest_step, 1);

    count(world, |meters| meters.apply_result, 1);
    let mut hash = world.resource_mut::<StateHash>();
    hash.write_bytes(bytemuck::bytes_of(guest.output()));
    hash.end_step();
    Ok(())
}

/// Tells the guest what is around him, and where to be if the host has moved its hero.
fn export_surroundings(world: &mut World, guest: &mut Guest) {
    let hero = world.entity(world.resource::<TheHero>().0);
    let mut centre = guest.output().position;
    if let Ok((hero, body)) = hero.get_components::<(&Hero, &Body)>()
        && guest.placed_after_warp.replace(hero.warps) != Some(hero.warps)
    {
        centre = to_guest(body.feet());
        guest.mailbox.input.placement.send(centre);
    }

    let (tiles, mut cells) = (&world.resource::<Terrain>().tiles, 0);
    guest.mailbox.input.terrain = TerrainWindow::around(centre, |x, y| {
        cells += 1;
        match tiles.get(Cell::new(x, y)) {
            Tile::Solid => Ground::Solid,
            Tile::Platform | Tile::LadderTop => Ground::Platform,
            Tile::Water => Ground::Water,
            // He floats, and has no use for a ladder.
            Tile::Air | Tile::Ladder => Ground::Air,
        }
    });
    count(world, |meters| meters.terrain_cell, cells);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps_in(frames: u32, hertz: f64) -> u32 {
        let mut clock = GuestClock { is_running: true, ..GuestClock::default() };
        (0..frames).map(|_| clock.steps_due(Nanos::from_seconds(1.0 / hertz))).sum()
    }

    #[test]
    fn a_host_within_three_percent_gets_one_step_a_frame() {
        assert_eq!(steps_in(1_000, 58.1), 1_000);
        assert_eq!(steps_in(1_000, 61.6), 1_000);
        assert_eq!(steps_in(1_000, 62.0), 964);
    }

    #[test]
    fn the_guest_catches_up_on_a_quarter_of_a_second_at_most() {
        assert_eq!(steps_in(1, 2.5), 15);
    }
}
