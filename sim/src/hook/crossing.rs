//! One call's way through a detour: the toll, the handlers, the body.

use std::any::Any;
use std::hint::black_box;
use std::sync::Arc;

use bevy_ecs::prelude::*;

use super::chain::Chain;
use super::{HandlerId, HookPoint, Loader, PointBody};
use crate::ledger::AccountId;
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
    /// A mod with two handlers on a point still crosses once.
    pub(super) is_owners_first: bool,
    pub(super) callback: Callback<P>,
}

impl<P: HookPoint> Clone for Handler<P> {
    fn clone(&self) -> Self {
        Self { callback: self.callback.clone(), ..*self }
    }
}

/// What a handler stands in front of: the older handlers, and then the point's body.
pub struct Original<'a, P: HookPoint> {
    handlers: &'a [Handler<P>],
    body: &'a mut PointBody<P>,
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
        let result = run_chain(world, self.handlers, self.body, self.caller, args);
        world.resource_mut::<Ledger>().switch_payer(self.handler);
        self.called = Some((args, result, self.called.is_none()));
        result
    }
}

#[inline(never)]
pub(super) fn cross<P: HookPoint>(
    world: &mut World,
    body: &mut PointBody<P>,
    mut args: P::Args,
) -> P::Out {
    let chain = world.resource::<Chain<P>>();
    let (id, tolls, mut handlers) = (chain.id, chain.tolls, chain.handlers.clone());
    let merges = chain.merges_handlers;
    let first_payer = handlers.first().map_or(chain.left_by, |handler| handler.account);

    let mut ledger = world.resource_mut::<Ledger>();
    let caller = ledger.switch_payer(first_payer);
    ledger.count_crossings(id, handlers.is_empty(), 1);
    tolls.charge_entry(&mut ledger, handlers.is_empty(), 1);
    for handler in handlers.iter().filter(|handler| handler.is_owners_first || !merges) {
        ledger.switch_payer(handler.account);
        tolls.charge_handler(&mut ledger, 1);
        if handler.is_owners_first {
            ledger.count_payers_crossings(1);
        }
    }
    if tolls.does_the_work {
        do_the_loaders_work(tolls.loader, &mut handlers, &mut args);
    }

    let result = run_chain(world, &handlers, body, caller, args);
    world.resource_mut::<Ledger>().switch_payer(caller);
    result
}

fn run_chain<P: HookPoint>(
    world: &mut World,
    handlers: &[Handler<P>],
    body: &mut PointBody<P>,
    caller: AccountId,
    args: P::Args,
) -> P::Out {
    let Some((handler, handlers)) = handlers.split_last() else {
        world.resource_mut::<Ledger>().switch_payer(caller);
        return run_body::<P>(world, body, args);
    };
    world.resource_mut::<Ledger>().switch_payer(handler.account);
    let mut original = Original { handlers, body, caller, handler: handler.account, called: None };
    let result = (handler.callback)(world, &mut original, args).unwrap_or_else(|error| {
        let culprit = format!("mod `{}`", world.resource::<Ledger>().mod_name(handler.owner));
        record_failure(world, culprit, P::NAME, &*error);
        // The game goes on as if the handler were not there, so the original runs just once.
        original.called.map(|(_, result, _)| result).unwrap_or_else(|| original.call(world, args))
    });
    if original.called != Some((args, result, true)) {
        world.resource_mut::<Ledger>().count_altered_call();
    }
    result
}

#[inline]
pub(super) fn run_body<P: HookPoint>(
    world: &mut World,
    body: &mut PointBody<P>,
    args: P::Args,
) -> P::Out {
    // A body cannot start if a mod has removed something that it needs.
    body.run(args, world).unwrap_or_else(|error| {
        record_failure(world, "the host".to_owned(), P::NAME, &error);
        P::Out::default()
    })
}

#[cold]
fn record_failure(world: &mut World, culprit: String, place: &str, cause: &dyn std::fmt::Display) {
    let failure = Failure { culprit, place: place.to_owned(), cause: cause.to_string() };
    world.resource_mut::<Notices>().fail(failure);
}

/// Boxes the arguments and makes a new callback for each handler, as the real loader does.
fn do_the_loaders_work<P: HookPoint>(
    loader: Loader,
    handlers: &mut Arc<[Handler<P>]>,
    args: &mut P::Args,
) {
    if loader.boxes_arguments {
        let array: Vec<Box<dyn Any>> = black_box(vec![Box::new(*args)]);
        *args = array[0].downcast_ref().copied().unwrap_or(*args);
    }
    if loader.rebuilds_chain {
        let relink = |handler: &Handler<P>| {
            let inner = handler.callback.clone();
            let callback: Callback<P> =
                Arc::new(move |world, original, args| inner(world, original, args));
            Handler { callback, ..*handler }
        };
        *handlers = handlers.iter().map(relink).collect();
    }
}
