//! The DS core system: runs the guest at the DS's own rate, in the frame event.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use framelab_guest::Hold;
use framelab_mobs::run_now;
use framelab_sim::{FrameTime, Ledger, Notices, StateHash, run_schedule};

use crate::arrival::Arrival;
use crate::controls::Controls;
use crate::guest::to_host;
use crate::guest_clock::GuestClock;
use crate::meters::Counter;
use crate::pairing::Pairs;
use crate::{Guest, GuestThread, compiling, pairing, picture, surroundings};

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct GuestStep;

pub(crate) fn add(app: &mut App, thread: GuestThread) {
    let before =
        (surroundings::pass_on_warps_and_hurts, surroundings::export_terrain, pairing::pair);
    let step = (before.chain(), run_console).chain();
    let after = (count_result, pairing::move_held_enemies, pairing::deal_damage, hash_step).chain();
    app.init_resource::<GuestClock>().init_resource::<Pairs>();
    match thread {
        GuestThread::Game => app.add_systems(GuestStep, (step, after).chain()),
        // The last step's answer comes first, while the enemies are still in the slots that it means.
        GuestThread::Own => {
            let last_step = (catch_up, pairing::forget_gone_enemies, after).chain();
            let is_ahead = |guest: Res<Guest>| guest.is_ahead();
            app.add_systems(GuestStep, (last_step.run_if(is_ahead), step).chain())
        }
    };
}

pub(crate) fn run_due_steps(world: &mut World) {
    let is_absent = !world.contains_resource::<Guest>() || world.contains_resource::<Arrival>();
    if is_absent || !framelab_mobs::level_is_running(world) {
        // Forget taps, or a key that was tapped seconds ago would act in the guest's next step.
        _ = world.get_resource_mut::<Controls>().map(|mut it| it.take_for_step());
    }
    if is_absent {
        return;
    }
    let dt = world.resource::<FrameTime>().dt();
    let due = world.resource_mut::<GuestClock>().steps_due(dt);
    if due == 0 {
        return;
    }
    run_now(world, compiling::warm_up, ());
    for _ in 0..due {
        world.resource_mut::<Ledger>().open_span("guest step");
        run_schedule(world, GuestStep);
        world.resource_mut::<Ledger>().close_span();
    }
    run_now(world, picture::follow_guest, ());
}

fn run_console(
    mut guest: ResMut<Guest>,
    mut controls: ResMut<Controls>,
    mut counter: Counter,
    mut notices: ResMut<Notices>,
) {
    let enemies = guest.mailbox.input.enemies.iter().filter(|enemy| enemy.id != 0).count();
    counter.add_on(guest.lane(), |meters| meters.guest_step, 1);
    counter.add_on(guest.lane(), |meters| meters.emulated_enemy, enemies as u64);
    guest.step(controls.take_for_step(), &mut counter.ledger, &mut notices);
}

fn catch_up(mut guest: ResMut<Guest>, mut ledger: ResMut<Ledger>, mut notices: ResMut<Notices>) {
    guest.catch_up(&mut ledger, &mut notices);
}

fn count_result(mut counter: Counter) {
    counter.add(|meters| meters.apply_result, 1);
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
