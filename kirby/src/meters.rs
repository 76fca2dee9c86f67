//! The kinds of work that the mod reports to the ledger.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use framelab_sim::{Lane, Ledger, Meter, MeterKind};

/// The meter that counts the console's frames.
pub const GUEST_STEP_METER: &str = "guest.step";

#[derive(Resource, Clone, Copy)]
pub(crate) struct Meters {
    pub(crate) guest_step: Meter,
    pub(crate) terrain_cell: Meter,
    pub(crate) scanned_mob: Meter,
    pub(crate) paired_enemy: Meter,
    pub(crate) emulated_enemy: Meter,
    pub(crate) apply_result: Meter,
    pub(crate) cold_console: Meter,
    pub(crate) compiled_method: Meter,
    pub(crate) guest_picture: Meter,
    pub(crate) input_read: Meter,
    pub(crate) device_read: Meter,
    pub(crate) static_call: Meter,
}

impl FromWorld for Meters {
    fn from_world(world: &mut World) -> Self {
        let mut ledger = world.resource_mut::<Ledger>();
        Self {
            guest_step: ledger.meter_of(MeterKind::Guest, GUEST_STEP_METER),
            terrain_cell: ledger.meter_of(MeterKind::Guest, "guest.terrain_cell"),
            scanned_mob: ledger.meter_of(MeterKind::Guest, "guest.scanned_mob"),
            paired_enemy: ledger.meter_of(MeterKind::Guest, "guest.paired_enemy"),
            emulated_enemy: ledger.meter_of(MeterKind::Guest, "guest.emulated_enemy"),
            cold_console: ledger.meter_of(MeterKind::Compiling, "compile.cold_console"),
            compiled_method: ledger.meter_of(MeterKind::Compiling, "compile.method"),
            apply_result: ledger.meter_of(MeterKind::Guest, "guest.apply_result"),
            guest_picture: ledger.meter_of(MeterKind::Drawing, "draw.guest_picture"),
            input_read: ledger.meter_of(MeterKind::Input, "input.read"),
            device_read: ledger.meter_of(MeterKind::Input, "input.device_read"),
            static_call: ledger.meter_of(MeterKind::Loader, framelab_sim::STATIC_CALL_METER),
        }
    }
}

/// Records work on the mod's meters.
#[derive(SystemParam)]
pub(crate) struct Counter<'w> {
    pub(crate) ledger: ResMut<'w, Ledger>,
    meters: Res<'w, Meters>,
}

impl Counter<'_> {
    pub(crate) fn add(&mut self, meter: impl FnOnce(&Meters) -> Meter, count: u64) {
        self.ledger.count(meter(&self.meters), count);
    }

    /// Records work that is done on `lane`, or else in the frame.
    pub(crate) fn add_on(&mut self, lane: Option<Lane>, meter: fn(&Meters) -> Meter, count: u64) {
        match lane {
            Some(lane) => self.ledger.count_on(lane, meter(&self.meters), count),
            None => self.add(meter, count),
        }
    }
}
