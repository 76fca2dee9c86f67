//! The garbage made by the probes with which the real mod's author measured it.
//!
//! The published figures include it, and no call explains it, so it is a named residual with its
//! own line in reports.

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_sim::{FrameTime, Ledger, Meter, MeterKind, ModId, Nanos, Present, as_mod};

use crate::Guest;

/// The residual's name in reports.
pub const PROBES_NAME: &str = "lab-probes";
const MILLISECOND: Nanos = Nanos::from_millis(1);

#[derive(Resource)]
struct Probes {
    owner: ModId,
    frame: Meter,
    host_hero_ms: Meter,
    guest_hero_ms: Meter,
    /// Time that has not made a whole millisecond yet.
    unbilled: Nanos,
}

impl FromWorld for Probes {
    fn from_world(world: &mut World) -> Self {
        let mut ledger = world.resource_mut::<Ledger>();
        Self {
            owner: ledger.register_mod(PROBES_NAME),
            frame: ledger.meter_of(MeterKind::Residual, "residual.probes_frame"),
            host_hero_ms: ledger.meter_of(MeterKind::Residual, "residual.probes_host_hero_ms"),
            guest_hero_ms: ledger.meter_of(MeterKind::Residual, "residual.probes_guest_hero_ms"),
            unbilled: Nanos::ZERO,
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    // Outside every hook, so that no what-if on a hook seems to save this garbage.
    app.init_resource::<Probes>().add_systems(Present, sample);
}

fn sample(world: &mut World) {
    let (dt, has_guest) = (world.resource::<FrameTime>().dt(), world.contains_resource::<Guest>());
    let mut probes = world.resource_mut::<Probes>();
    let watched = probes.unbilled + dt;
    probes.unbilled = Nanos(watched.0 % MILLISECOND.0);
    let hero_ms = if has_guest { probes.guest_hero_ms } else { probes.host_hero_ms };
    let (owner, frame) = (probes.owner, probes.frame);
    as_mod(world, owner, |world| {
        let mut ledger = world.resource_mut::<Ledger>();
        ledger.count(frame, 1);
        ledger.count(hero_ms, watched.0 / MILLISECOND.0);
    });
}
