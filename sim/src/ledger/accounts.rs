//! Who pays: the host, a mod's frame event, or a mod's handlers on one hook point.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use bevy_ecs::prelude::World;

use super::Ledger;
use super::meters::Cost;
use crate::units::Picos;
use crate::{Bytes, Nanos};

/// A registered mod.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ModId(usize);

/// A registered hook point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HookId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AccountId(usize);

impl AccountId {
    pub(crate) const HOST: Self = Self(0);
}

/// A count that call sites share with the ledger.
///
/// It is atomic only because Bevy's resources must be `Sync`. A world runs on one thread, so a
/// plain load and store will do, where a locked add would cost more than the call that it counts.
#[derive(Debug, Default)]
pub(crate) struct CallCounter(AtomicU64);

impl CallCounter {
    #[inline]
    pub(crate) fn add_one(&self) {
        self.0.store(self.get() + 1, Relaxed);
    }

    #[inline]
    pub(super) fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }

    pub(super) fn clear(&self) {
        self.0.store(0, Relaxed);
    }
}

/// All that an unhooked call touches.
#[derive(Debug, Default)]
pub(crate) struct Gate {
    pub(crate) detoured: AtomicBool,
    pub(crate) calls: CallCounter,
}

/// What has been charged to an account.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bill {
    /// Crossings at which this payer had a handler, or had left a bare detour.
    pub crossings: u64,
    /// Garbage on the managed heap.
    pub garbage: Bytes,
    /// Objects with a finalizer, each of which lengthens the next pause.
    pub finalizers: u64,
    /// Calls in which a handler did anything to the call but pass it on once, as it came.
    pub altered_calls: u64,
    /// Whether any of it is for work of the payer's own, and not the loader's toll.
    pub has_own_work: bool,
    time: Picos,
}

impl Bill {
    /// Modelled time, before jitter and without the collectors' pauses.
    pub fn time(&self) -> Nanos {
        self.time.nanos()
    }
}

impl std::iter::Sum for Bill {
    fn sum<I: Iterator<Item = Self>>(bills: I) -> Self {
        bills.fold(Self::default(), |mut sum, bill| {
            sum.crossings += bill.crossings;
            sum.garbage += bill.garbage;
            sum.finalizers += bill.finalizers;
            sum.altered_calls += bill.altered_calls;
            sum.has_own_work |= bill.has_own_work;
            sum.time.add(bill.time);
            sum
        })
    }
}

/// What an account pays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Work outside any handler.
    OwnWork,
    /// The loader's toll for its handlers on a point, and their work.
    Handlers(HookId),
    /// The toll at a detour that it left with no handler.
    BareDetour(HookId),
}

impl Purpose {
    /// The hook point, if it is about one.
    pub fn hook(self) -> Option<HookId> {
        match self {
            Self::OwnWork => None,
            Self::Handlers(hook) | Self::BareDetour(hook) => Some(hook),
        }
    }
}

/// One payer and its bill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Account {
    /// The mod, or nothing for the host.
    pub owner: Option<ModId>,
    /// What it pays for here.
    pub purpose: Purpose,
    /// What that has come to.
    pub bill: Bill,
    /// Whether the mod has ever had two handlers on the point at once.
    pub has_second_handler: bool,
}

impl Account {
    fn new(owner: Option<ModId>, purpose: Purpose) -> Self {
        Self { owner, purpose, bill: Bill::default(), has_second_handler: false }
    }
}

/// One hook point's calls over the frames so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HookTally<'a> {
    /// The point.
    pub id: HookId,
    /// Its name.
    pub name: &'a str,
    /// All its calls.
    pub calls: u64,
    /// Those of them that a user has declared, and that nothing in the game makes.
    pub declared_calls: u64,
    /// Those of the declared calls that took the detour.
    pub declared_crossings: u64,
    /// Whether any are declared, made yet or not.
    pub is_declared: bool,
    /// Those that took the detour.
    pub crossings: u64,
    /// Those that took it and found no handler.
    pub empty_crossings: u64,
    /// The frames in which a call found a handler.
    pub handled_frames: u64,
}

struct HookLine {
    name: String,
    declared_calls: Option<u64>,
    declared_crossings: u64,
    gate: Arc<Gate>,
    crossings: u64,
    empty_crossings: u64,
    handled_frames: u64,
    last_handled_frame: Option<u64>,
}

pub(super) struct Accounts {
    mods: Vec<String>,
    hooks: Vec<HookLine>,
    list: Vec<Account>,
    pub(super) payer: AccountId,
}

impl Accounts {
    pub(super) fn new() -> Self {
        let host = Account::new(None, Purpose::OwnWork);
        Self { mods: Vec::new(), hooks: Vec::new(), list: vec![host], payer: AccountId::HOST }
    }

    #[inline]
    pub(super) fn charge(&mut self, cost: Cost, finalizers: u64) {
        let bill = &mut self.list[self.payer.0].bill;
        bill.time.add(cost.time);
        bill.garbage += cost.managed;
        bill.finalizers += finalizers;
    }

    #[inline]
    pub(super) fn note_own_work(&mut self) {
        self.list[self.payer.0].bill.has_own_work = true;
    }

    pub(super) fn clear(&mut self) {
        self.list.iter_mut().for_each(|account| account.bill = Bill::default());
        for hook in &mut self.hooks {
            hook.gate.calls.clear();
            (hook.crossings, hook.empty_crossings, hook.handled_frames) = (0, 0, 0);
        }
    }
}

impl Ledger {
    /// The mod called `name`, which gets its own line in the bill.
    pub fn register_mod(&mut self, name: &str) -> ModId {
        let mods = &mut self.accounts.mods;
        ModId(mods.iter().position(|known| known == name).unwrap_or_else(|| {
            mods.push(name.to_owned());
            mods.len() - 1
        }))
    }

    /// Every mod with its name, in load order.
    pub fn mods(&self) -> impl Iterator<Item = (ModId, &str)> {
        self.accounts.mods.iter().enumerate().map(|(index, name)| (ModId(index), name.as_str()))
    }

    /// The name that `id` was registered under.
    pub fn mod_name(&self, id: ModId) -> &str {
        &self.accounts.mods[id.0]
    }

    /// Every hook point's calls, hooked or not.
    pub fn hooks(&self) -> impl Iterator<Item = HookTally<'_>> {
        self.accounts.hooks.iter().enumerate().map(|(index, hook)| HookTally {
            id: HookId(index),
            name: &hook.name,
            calls: hook.gate.calls.get() + hook.declared_calls.unwrap_or_default(),
            declared_calls: hook.declared_calls.unwrap_or_default(),
            declared_crossings: hook.declared_crossings,
            is_declared: hook.declared_calls.is_some(),
            crossings: hook.crossings,
            empty_crossings: hook.empty_crossings,
            handled_frames: hook.handled_frames,
        })
    }

    /// Every payer's bill.
    pub fn accounts(&self) -> &[Account] {
        &self.accounts.list
    }

    pub(crate) fn register_hook(&mut self, name: &str) -> (HookId, Arc<Gate>) {
        let (hooks, gate) = (&mut self.accounts.hooks, Arc::<Gate>::default());
        hooks.push(HookLine {
            name: name.to_owned(),
            declared_calls: None,
            declared_crossings: 0,
            gate: gate.clone(),
            crossings: 0,
            empty_crossings: 0,
            handled_frames: 0,
            last_handled_frame: None,
        });
        (HookId(hooks.len() - 1), gate)
    }

    /// The line for declared calls of `name`, which is the game's own if it has that function.
    pub(crate) fn declare_hook(&mut self, name: &str) -> HookId {
        let known = self.accounts.hooks.iter().position(|hook| hook.name == name).map(HookId);
        let id = known.unwrap_or_else(|| self.register_hook(name).0);
        self.count_declared_calls(id, 0, false);
        id
    }

    pub(crate) fn count_declared_calls(&mut self, hook: HookId, calls: u64, cross: bool) {
        let line = &mut self.accounts.hooks[hook.0];
        *line.declared_calls.get_or_insert_default() += calls;
        line.declared_crossings += if cross { calls } else { 0 };
    }

    pub(crate) fn account(&mut self, owner: ModId, purpose: Purpose) -> AccountId {
        let (list, owner) = (&mut self.accounts.list, Some(owner));
        let known =
            list.iter().position(|account| (account.owner, account.purpose) == (owner, purpose));
        AccountId(known.unwrap_or_else(|| {
            list.push(Account::new(owner, purpose));
            list.len() - 1
        }))
    }

    pub(crate) fn owner_of(&self, account: AccountId) -> Option<ModId> {
        self.accounts.list[account.0].owner
    }

    pub(crate) fn note_second_handler(&mut self, account: AccountId) {
        self.accounts.list[account.0].has_second_handler = true;
    }

    pub(crate) fn count_altered_call(&mut self) {
        self.accounts.list[self.accounts.payer.0].bill.altered_calls += 1;
    }

    /// Charges what follows to `payer`, and gives the payer before it.
    #[inline]
    pub(crate) fn switch_payer(&mut self, payer: AccountId) -> AccountId {
        std::mem::replace(&mut self.accounts.payer, payer)
    }

    #[inline]
    pub(crate) fn count_crossings(&mut self, hook: HookId, is_empty: bool, calls: u64) {
        let (line, empty) = (&mut self.accounts.hooks[hook.0], if is_empty { calls } else { 0 });
        line.crossings += calls;
        line.empty_crossings += empty;
        if !is_empty && line.last_handled_frame.replace(self.frame.index) != Some(self.frame.index)
        {
            line.handled_frames += 1;
        }
        self.frame.crossings += calls;
        self.frame.empty_crossings += empty;
    }

    #[inline]
    pub(crate) fn count_payers_crossings(&mut self, calls: u64) {
        self.accounts.list[self.accounts.payer.0].bill.crossings += calls;
    }
}

/// Runs `work` on a mod's account, as its frame event should be run.
pub fn as_mod<T>(world: &mut World, owner: ModId, work: impl FnOnce(&mut World) -> T) -> T {
    let mut ledger = world.resource_mut::<Ledger>();
    let account = ledger.account(owner, Purpose::OwnWork);
    let before = ledger.switch_payer(account);
    let result = work(world);
    world.resource_mut::<Ledger>().switch_payer(before);
    result
}
