//! .NET compiles each method of a mod when it is first called, and the guest's first frame calls
//! a great many for the first time.

use bevy_ecs::prelude::*;

use crate::meters::count;

/// The mod's methods that wait for the guest, by how often they then run. Only their time was
/// published, so these counts are ours: 31 ms for all, and 15 ms without the hot ones.
const HOT_METHODS: u64 = 64;
const OTHER_METHODS: u64 = 60;

/// What has been compiled so far.
#[derive(Resource, Debug, Default)]
pub(crate) struct Compiled {
    hot_paths: bool,
    everything: bool,
}

pub(crate) fn compile_hot_paths(world: &mut World) {
    if !std::mem::replace(&mut world.resource_mut::<Compiled>().hot_paths, true) {
        count(world, |meters| meters.compiled_method, HOT_METHODS);
    }
}

/// Does what the guest's first step must wait for, if that is still to do.
pub(crate) fn warm_up(world: &mut World) {
    if !std::mem::replace(&mut world.resource_mut::<Compiled>().everything, true) {
        compile_hot_paths(world);
        count(world, |meters| meters.compiled_method, OTHER_METHODS);
        // The emulator has a recompiler too, and it is as cold.
        count(world, |meters| meters.cold_console, 1);
    }
}
