//! One call of a hook point, in order: the call site, the detour, each handler, and the body.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::chain::{Chain, Handler};
use super::nesting::{SHALLOW_HANDLERS, cross_deeply};
use super::{HandlerError, HookPoint, Hooking, PointBody, Value, Wire};
use crate::ledger::{AccountId, SharedCounters, cross_for_real};
use crate::notices::record_failure;
use crate::{Clock, Ledger, ModId};

/// The system parameter through which a system calls the hook point `P`.
#[derive(SystemParam)]
pub struct Hook<'s, P: HookPoint>(Local<'s, CallSite<P>>);

impl<P: HookPoint> Hook<'_, P> {
    /// Calls the point: its body directly, or through its handlers if it has a detour.
    #[inline(always)]
    pub fn call(&mut self, world: &mut World, args: P::Args) -> P::Out {
        self.0.call(world, args)
    }
}

/// A place from which the hook point `P` is called.
///
/// It owns all that a call needs, so nothing stays borrowed from the world, and calls can nest.
pub struct CallSite<P: HookPoint> {
    body: P::Body,
    /// A copy of the point's handlers. So a handler may add or remove any, itself included, and
    /// the call under way still runs those that it started with.
    chain: Chain<P>,
    counters: Arc<SharedCounters>,
}

impl<P: HookPoint> FromWorld for CallSite<P> {
    fn from_world(world: &mut World) -> Self {
        let chain = world.add_hook_point::<P>().resource::<Chain<P>>().clone();
        let counters = world.resource::<Ledger>().shared_counters();
        Self { body: P::Body::from_world(world), chain, counters }
    }
}

impl<P: HookPoint> CallSite<P> {
    /// Counts the call, and runs the body directly unless the point has a detour.
    #[inline(always)]
    pub fn call(&mut self, world: &mut World, args: P::Args) -> P::Out {
        self.chain.state.calls.add_one();
        self.counters.calls_in_frame.add_one();
        if self.chain.state.has_detour() {
            self.take_detour(world, args)
        } else {
            self.body.run(world, args)
        }
    }

    /// Keeps count of how deeply handlers nest, so that no recursion can overflow the stack.
    #[inline(never)]
    fn take_detour(&mut self, world: &mut World, args: P::Args) -> P::Out {
        if self.chain.is_outdated() {
            self.chain = world.resource::<Chain<P>>().clone();
        }
        let outer = self.counters.handlers_under_way.get();
        let all = outer + self.chain.handlers.len() as u64;
        self.counters.handlers_under_way.set(all);
        let result = if all > SHALLOW_HANDLERS {
            self.cross_deeply(world, args)
        } else {
            self.cross(world, args)
        };
        self.counters.handlers_under_way.set(outer);
        result
    }

    /// Past the limit on nesting, only the body runs.
    #[cold]
    #[inline(never)]
    fn cross_deeply(&mut self, world: &mut World, args: P::Args) -> P::Out {
        let (call, handlers) = ((self.counters.payer(), P::NAME), self.chain.handlers.len());
        cross_deeply(world, call, handlers, |world| self.cross(world, args))
            .unwrap_or_else(|| self.body.run(world, args))
    }

    /// A crossing: the call takes the detour into the loader, which runs the handlers.
    #[inline(always)]
    fn cross(&mut self, world: &mut World, mut args: P::Args) -> P::Out {
        let ledger = world.resource_mut::<Ledger>().into_inner();
        if ledger.has_real_runtime() {
            return self.cross_for_real(world, args);
        }

        // The mods pay the loader's toll. Its garbage may set off a collection, there and then.
        ledger.charge_crossings(&self.chain.payers, 1);

        // The wall clock can measure only work that is really done.
        let rebuilt = match ledger.clock() {
            Clock::Model => None,
            Clock::Wall => ledger.loader().do_real_work(&self.chain.handlers, &mut args),
        };

        let handlers = rebuilt.as_deref().unwrap_or(&self.chain.handlers);
        Original::whole(handlers, &mut self.body, &self.counters).call(world, args)
    }

    /// The same crossing under a real runtime, whose loader is measured instead of priced.
    #[inline(never)]
    fn cross_for_real(&mut self, world: &mut World, args: P::Args) -> P::Out {
        let (words, mut result) = (args.to_values().map(Value::to_word), P::Out::default());
        let mut whole = Original::whole(&self.chain.handlers, &mut self.body, &self.counters);
        let mut handlers = |world: &mut World| result = whole.call(world, args);
        cross_for_real(world, &self.chain.payers, &words[..P::Args::TYPES.len()], &mut handlers);
        result
    }
}

/// The rest of a call, as a handler is given it: the older handlers, and then the point's body.
pub struct Original<'a, P: HookPoint> {
    /// Oldest first.
    handlers: &'a [Handler<P>],
    body: &'a mut P::Body,
    counters: &'a SharedCounters,
    /// The account of whoever called the hook point, which pays for the body.
    caller: AccountId,
    /// The account of whoever holds this original, which pays again once it has returned.
    holder: AccountId,
    /// The last call's arguments and result, and whether that call was the only one.
    last_call: Option<(P::Args, P::Out, bool)>,
}

impl<'a, P: HookPoint> Original<'a, P> {
    /// The whole chain, which is the original that the point's caller asked for.
    #[inline(always)]
    fn whole(
        handlers: &'a [Handler<P>],
        body: &'a mut P::Body,
        counters: &'a SharedCounters,
    ) -> Self {
        let caller = counters.payer();
        Self { handlers, body, counters, caller, holder: caller, last_call: None }
    }

    /// Runs the next older handler, or the body if there is none.
    #[inline(always)]
    pub fn call(&mut self, world: &mut World, args: P::Args) -> P::Out {
        let result = if let Some((newest, older)) = self.handlers.split_last() {
            let holder = newest.account;
            let rest =
                Original { handlers: older, body: self.body, holder, last_call: None, ..*self };
            rest.give_to(newest, world, args)
        } else {
            self.counters.set_payer(self.caller);
            self.body.run(world, args)
        };
        self.counters.set_payer(self.holder);
        self.last_call = Some((args, result, self.last_call.is_none()));
        result
    }

    /// Runs `handler` on its mod's account. It may call this original, or skip it.
    #[inline(always)]
    fn give_to(mut self, handler: &Handler<P>, world: &mut World, args: P::Args) -> P::Out {
        self.counters.set_payer(handler.account);
        let result = (handler.callback)(world, &mut self, args)
            .unwrap_or_else(|error| self.recover(world, handler.owner, &error, args));

        // Reports point out handlers that only ever pass the call on, once and unchanged.
        if self.last_call != Some((args, result, true)) {
            world.resource_mut::<Ledger>().count_altered_call(handler.account);
        }
        result
    }

    /// Records that a handler failed, and goes on as if it were not there: the original is called
    /// only if the handler had not called it.
    #[cold]
    fn recover(
        &mut self,
        world: &mut World,
        owner: ModId,
        error: &HandlerError,
        args: P::Args,
    ) -> P::Out {
        let culprit = format!("mod `{}`", world.resource::<Ledger>().mod_name(owner));
        record_failure(world, culprit, P::NAME, error);
        self.last_call.map(|(_, result, _)| result).unwrap_or_else(|| self.call(world, args))
    }
}

/// A system that only calls `P`, as a process does for its own update.
pub fn call_point<P: HookPoint<Args = (), Out = ()>>(world: &mut World, mut point: Hook<P>) {
    point.call(world, ());
}
