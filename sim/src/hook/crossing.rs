//! One call's way through a detour: the handlers, and then the body.

use std::any::Any;
use std::hint::black_box;
use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::{HandlerId, HookPoint, Loader, PointBody};
use crate::ledger::{AccountId, Fare, Till};
use crate::{Failure, Ledger, ModId, Notices};

/// Why a handler failed.
pub type HandlerError = Box<dyn std::error::Error + Send + Sync>;

pub(super) type Callback<P> = Arc<
    dyn Fn(
            &mut World,
            &mut Original<P>,
            <P as HookPoint>::Args,
        ) -> Result<<P as HookPoint>::Out, HandlerError>
        + Send
        + Sync,
>;

pub(super) struct Handler<P: HookPoint> {
    pub(super) id: HandlerId,
    pub(super) owner: ModId,
    pub(super) account: AccountId,
    pub(super) callback: Callback<P>,
}

impl<P: HookPoint> Clone for Handler<P> {
    fn clone(&self) -> Self {
        Self { callback: self.callback.clone(), ..*self }
    }
}

/// All that a crossing of one point needs to know. Each call site has a copy.
pub(super) struct Route<P: HookPoint> {
    pub(super) fare: Arc<Fare>,
    /// Oldest first. A change replaces the whole list, so a crossing under way keeps its own.
    pub(super) handlers: Arc<[Handler<P>]>,
}

impl<P: HookPoint> Clone for Route<P> {
    fn clone(&self) -> Self {
        Self { fare: self.fare.clone(), handlers: self.handlers.clone() }
    }
}

/// What a handler stands in front of: the older handlers, and then the point's body.
pub struct Original<'a, P: HookPoint> {
    handlers: &'a [Handler<P>],
    body: &'a mut P::Body,
    till: &'a Till,
    /// Who pays for the body: whoever made the call.
    caller: AccountId,
    /// Who pays once the original has returned.
    handler: AccountId,
    /// The last call of it, and whether that was the only one.
    called: Option<(P::Args, P::Out, bool)>,
}

impl<P: HookPoint> Original<'_, P> {
    /// Calls it.
    #[inline]
    pub fn call(&mut self, world: &mut World, args: P::Args) -> P::Out {
        let result = run_chain(world, self.handlers, self.body, self.till, self.caller, args);
        self.till.switch_payer(self.handler);
        self.called = Some((args, result, self.called.is_none()));
        result
    }
}

#[inline]
pub(super) fn cross<P: HookPoint>(
    world: &mut World,
    route: &Route<P>,
    till: &Till,
    body: &mut P::Body,
    mut args: P::Args,
) -> P::Out {
    let (handlers, tolls, caller) = (&route.handlers, &route.fare.tolls, till.payer());
    let result = if tolls.does_the_work {
        let rebuilt = do_the_loaders_work(tolls.loader, handlers, &mut args);
        run_chain(world, rebuilt.as_deref().unwrap_or(handlers), body, till, caller, args)
    } else {
        run_chain(world, handlers, body, till, caller, args)
    };
    till.switch_payer(caller);
    result
}

#[inline(always)]
fn run_chain<P: HookPoint>(
    world: &mut World,
    handlers: &[Handler<P>],
    body: &mut P::Body,
    till: &Till,
    caller: AccountId,
    args: P::Args,
) -> P::Out {
    let Some((handler, handlers)) = handlers.split_last() else {
        till.switch_payer(caller);
        return body.run(world, args);
    };
    till.switch_payer(handler.account);
    let mut original =
        Original { handlers, body, till, caller, handler: handler.account, called: None };
    let result = (handler.callback)(world, &mut original, args)
        .unwrap_or_else(|error| go_on_without(world, handler.owner, &error, &mut original, args));
    if original.called != Some((args, result, true)) {
        world.resource_mut::<Ledger>().count_altered_call();
    }
    result
}

/// The game goes on as if a handler that failed were not there, so the original runs just once.
#[cold]
fn go_on_without<P: HookPoint>(
    world: &mut World,
    owner: ModId,
    error: &HandlerError,
    original: &mut Original<P>,
    args: P::Args,
) -> P::Out {
    let culprit = format!("mod `{}`", world.resource::<Ledger>().mod_name(owner));
    record_failure(world, culprit, P::NAME, error);
    original.called.map(|(_, result, _)| result).unwrap_or_else(|| original.call(world, args))
}

#[cold]
pub(super) fn record_failure(
    world: &mut World,
    culprit: String,
    place: &str,
    cause: &dyn std::fmt::Display,
) {
    let failure = Failure { culprit, place: place.to_owned(), cause: cause.to_string() };
    world.resource_mut::<Notices>().fail(failure);
}

/// Boxes the arguments and makes a new callback for each handler, as the real loader does.
#[inline(never)]
fn do_the_loaders_work<P: HookPoint>(
    loader: Loader,
    handlers: &[Handler<P>],
    args: &mut P::Args,
) -> Option<Vec<Handler<P>>> {
    if loader.boxes_arguments {
        let array: Vec<Box<dyn Any>> = black_box(vec![Box::new(*args)]);
        *args = array[0].downcast_ref().copied().unwrap_or(*args);
    }
    let relink = |handler: &Handler<P>| {
        let inner = handler.callback.clone();
        let callback: Callback<P> =
            Arc::new(move |world, original, args| inner(world, original, args));
        Handler { callback, ..*handler }
    };
    loader.rebuilds_chain.then(|| handlers.iter().map(relink).collect())
}
