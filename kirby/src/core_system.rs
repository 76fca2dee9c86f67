//! The DS core system: runs the guest at the DS's own rate, in the frame event.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use framelab_guest::{Hold, STEP_MILLIHERTZ};
use framelab_sim::{Accumulator, FrameTime, Ledger, Nanos, Notices, Rate, StateHash};

use crate::arrival::Arrival;
use crate::controls::Controls;
use crate::guest::to_host;
use crate::meters::Meters;
use crate::pairing::{self, Pairs};
use crate::{Guest, compiling, picture, surroundings};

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

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct GuestStep;

pub(crate) fn plugin(app: &mut App) {
    let before =
        (surroundings::pass_on_warps_and_hurts, surroundings::export_terrain, pairing::pair);
    let after = (pairing::move_the_held, pairing::deal_damage, hash_step);
    app.init_resource::<GuestClock>()
        .init_resource::<Pairs>()
        .add_systems(GuestStep, (before.chain(), run_console, after.chain()).chain());
}

pub(crate) fn run_due_steps(world: &mut World) {
    let is_absent = !world.contains_resource::<Guest>() || world.contains_resource::<Arrival>();
    if is_absent || !framelab_mobs::level_is_running(world) {
        // Or a key that was tapped seconds ago would act in his next step.
        _ = world.get_resource_mut::<Controls>().map(|mut it| it.take_for_step());
    }
    if is_absent {
        return;
    }
    let dt = world.resource::<FrameTime>().dt();
    let due = world.resource_mut::<GuestClock>().steps_due(dt);
    for _ in 0..due {
        compiling::warm_up(world);
        world.resource_mut::<Ledger>().open_span("guest step");
        world.run_schedule(GuestStep);
        world.resource_mut::<Ledger>().close_span();
    }
    if due > 0 {
        picture::follow(world);
    }
}

fn run_console(
    mut guest: ResMut<Guest>,
    mut controls: ResMut<Controls>,
    mut ledger: ResMut<Ledger>,
    meters: Res<Meters>,
    mut notices: ResMut<Notices>,
) {
    let enemies = guest.mailbox.input.enemies.iter().filter(|enemy| enemy.id != 0).count();
    ledger.count(meters.guest_step, 1);
    ledger.count(meters.emulated_enemy, enemies as u64);
    ledger.count(meters.apply_result, 1);
    if let Err(failure) = guest.step(controls.take_for_step()) {
        notices.fail(failure);
    }
    guest.take_warning().into_iter().for_each(|warning| notices.warn(warning.to_owned()));
}

fn hash_step(guest: Res<Guest>, mut hash: ResMut<StateHash>) {
    let output = guest.output();
    hash.about("guest", None);
    hash.note("x", guest.feet().x);
    hash.note("y", guest.feet().y);
    hash.note("speed across", guest.velocity().x);
    hash.note("speed down", guest.velocity().y);
    hash.note("facing", output.facing().sign());
    hash.note("pose", output.pose() as u8);
    for (slot, effect) in output.enemies.iter().enumerate() {
        if effect.hold() != Hold::Free {
            hash.about("enemy in slot", Some(slot));
            hash.note("hold", effect.hold() as u8);
            hash.note("x", to_host(effect.position).x);
            hash.note("y", to_host(effect.position).y);
        }
    }
    hash.end_step("guest step");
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
