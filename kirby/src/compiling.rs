//! .NET compiles each method of a mod when it is first called, and the guest's first frame calls
//! a great many for the first time.

use bevy_ecs::prelude::*;

use crate::Guest;
use crate::meters::Counter;

/// The numbers of methods that first run with the guest: hot ones, which run often, and others.
/// Only their compile time was published (31 ms for all, and 15 ms without the hot ones), so these
/// counts are our choice.
const HOT_METHODS: u64 = 64;
const OTHER_METHODS: u64 = 60;

/// What has been compiled so far.
#[derive(Resource, Debug, Default)]
pub(crate) struct Compiled {
    hot_paths: bool,
    everything: bool,
}

impl Compiled {
    fn compile_hot_paths(&mut self, counter: &mut Counter) {
        if !std::mem::replace(&mut self.hot_paths, true) {
            counter.add(|meters| meters.compiled_method, HOT_METHODS);
        }
    }
}

/// The `precompile` fix.
pub(crate) fn precompile(mut compiled: ResMut<Compiled>, mut counter: Counter) {
    compiled.compile_hot_paths(&mut counter);
}

/// Charges for the compiling that the guest's first step waits for. Later calls do nothing.
pub(crate) fn warm_up(mut compiled: ResMut<Compiled>, guest: Res<Guest>, mut counter: Counter) {
    if !std::mem::replace(&mut compiled.everything, true) {
        compiled.compile_hot_paths(&mut counter);
        counter.add(|meters| meters.compiled_method, OTHER_METHODS);
        // The emulator has a recompiler too, which has compiled nothing yet either.
        counter.add_on(guest.lane(), |meters| meters.cold_console, 1);
    }
}
