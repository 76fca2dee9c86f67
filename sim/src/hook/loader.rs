//! Mod loaders: what a call has to do once it takes a detour.

use std::any::Any;
use std::hint::black_box;
use std::sync::Arc;

use super::HookPoint;
use super::chain::{Callback, Handler};

/// A mod loader, described by the costly things that it may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loader {
    /// Each crossing copies its arguments into a new array.
    pub boxes_arguments: bool,
    /// Each crossing builds the chain of handlers from nothing.
    pub rebuilds_chain: bool,
    /// Each handler, at each crossing, gets a callback object with a finalizer.
    pub makes_finalizer: bool,
    /// That finalizer is called off at once, so it keeps nothing alive.
    pub suppresses_finalizer: bool,
    /// The detour stays when the last handler is removed.
    pub keeps_detour: bool,
}

impl Loader {
    /// The real loader.
    pub const DCCM: Self = Self {
        boxes_arguments: true,
        rebuilds_chain: true,
        makes_finalizer: true,
        suppresses_finalizer: false,
        keeps_detour: true,
    };

    /// Boxes the arguments and makes a new callback for each handler, if this loader does so.
    /// Gives the rebuilt chain.
    #[inline(never)]
    pub(super) fn do_real_work<P: HookPoint>(
        self,
        handlers: &[Handler<P>],
        args: &mut P::Args,
    ) -> Option<Vec<Handler<P>>> {
        if self.boxes_arguments {
            let array: Vec<Box<dyn Any>> = black_box(vec![Box::new(*args)]);
            *args = array[0].downcast_ref().copied().unwrap_or(*args);
        }
        let relink = |handler: &Handler<P>| {
            let inner = handler.callback.clone();
            let callback: Callback<P> =
                Arc::new(move |world, original, args| inner(world, original, args));
            Handler { callback, ..*handler }
        };
        self.rebuilds_chain.then(|| handlers.iter().map(relink).collect())
    }
}
