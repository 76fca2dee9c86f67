//! Who pays: the host, a mod's frame event, or a mod's handlers on one hook point.

use bevy_ecs::prelude::World;

use super::{HookId, Ledger};
use crate::units::Picos;
use crate::{Bytes, Nanos};

/// A registered mod.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ModId(usize);

/// The index of an [`Account`] in the ledger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct AccountId(pub(super) usize);

impl AccountId {
    pub(crate) const HOST: Self = Self(0);
}

/// What has been charged to an account.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bill {
    /// Crossings at which this account had a handler, or had left a bare detour.
    pub crossings: u64,
    /// Garbage on the managed heap.
    pub garbage: Bytes,
    /// Objects with a finalizer, each of which lengthens the next pause.
    pub finalizers: u64,
    /// Calls in which a handler did anything but pass the call on, once and unchanged.
    pub altered_calls: u64,
    /// Whether any of the bill is for the payer's own work, and not for the loader's toll.
    pub has_own_work: bool,
    /// The part of `garbage` that the payer's own work made.
    pub own_garbage: Bytes,
    pub(super) time: Picos,
    pub(super) own_time: Picos,
    pub(super) measured_time: Picos,
    pub(super) own_measured_time: Picos,
}

impl Bill {
    /// Its time, before jitter and without the collectors' pauses. It is modelled, but for
    /// [`Self::measured_time`].
    pub fn time(&self) -> Nanos {
        self.time.nanos()
    }

    /// The part of [`Self::time`] that is the payer's own work, and not the loader's toll.
    pub fn own_time(&self) -> Nanos {
        self.own_time.nanos()
    }

    /// The part of [`Self::time`] that real .NET has measured.
    pub fn measured_time(&self) -> Nanos {
        self.measured_time.nanos()
    }

    /// The part of [`Self::own_time`] that real .NET has measured.
    #[doc(hidden)]
    pub fn own_measured_time(&self) -> Nanos {
        self.own_measured_time.nanos()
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
            sum.own_garbage += bill.own_garbage;
            sum.time.add(bill.time);
            sum.own_time.add(bill.own_time);
            sum.measured_time.add(bill.measured_time);
            sum.own_measured_time.add(bill.own_measured_time);
            sum
        })
    }
}

/// What an account pays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    /// Work outside any handler.
    OwnWork,
    /// A mod's handlers on one hook point: the loader's toll, and their own work.
    Handlers(HookId),
    /// The toll at a detour that the mod left with no handler.
    BareDetour(HookId),
}

impl Purpose {
    /// The hook point that the account is for, if any.
    pub fn hook(self) -> Option<HookId> {
        match self {
            Self::OwnWork => None,
            Self::Handlers(hook) | Self::BareDetour(hook) => Some(hook),
        }
    }
}

/// One payer and its bill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Account {
    /// The mod, or `None` for the host.
    pub owner: Option<ModId>,
    /// What this account pays for.
    pub purpose: Purpose,
    /// What it has been charged so far.
    pub bill: Bill,
    /// Whether the mod has ever had two handlers on the point at once.
    pub has_second_handler: bool,
}

impl Account {
    pub(super) fn new(owner: Option<ModId>, purpose: Purpose) -> Self {
        Self { owner, purpose, bill: Bill::default(), has_second_handler: false }
    }
}

impl Ledger {
    /// The id of the mod called `name`, which is registered if it is new.
    #[doc(hidden)]
    pub fn register_mod(&mut self, name: &str) -> ModId {
        let mods = &mut self.mods;
        ModId(mods.iter().position(|known| known == name).unwrap_or_else(|| {
            mods.push(name.to_owned());
            mods.len() - 1
        }))
    }

    /// Every mod with its name, in load order.
    #[doc(hidden)]
    pub fn mods(&self) -> impl Iterator<Item = (ModId, &str)> {
        self.mods.iter().enumerate().map(|(index, name)| (ModId(index), name.as_str()))
    }

    /// The name that `id` was registered under.
    pub fn mod_name(&self, id: ModId) -> &str {
        &self.mods[id.0]
    }

    /// Every account, with what it has been charged.
    pub fn accounts(&self) -> &[Account] {
        &self.accounts
    }

    /// The account of `owner` for `purpose`, which is opened if it is new.
    pub(crate) fn account(&mut self, owner: ModId, purpose: Purpose) -> AccountId {
        *self.account_ids.entry((owner, purpose)).or_insert_with(|| {
            self.accounts.push(Account::new(Some(owner), purpose));
            AccountId(self.accounts.len() - 1)
        })
    }

    #[inline]
    pub(super) fn bill(&mut self, payer: AccountId) -> &mut Bill {
        &mut self.accounts[payer.0].bill
    }

    pub(crate) fn owner_of(&self, account: AccountId) -> Option<ModId> {
        self.accounts[account.0].owner
    }

    pub(crate) fn count_altered_call(&mut self, account: AccountId) {
        self.bill(account).altered_calls += 1;
    }
}

/// Runs `work`, and charges what it costs to the mod `owner`.
pub fn as_mod<T>(world: &mut World, owner: ModId, work: impl FnOnce(&mut World) -> T) -> T {
    let mut ledger = world.resource_mut::<Ledger>();
    let (before, account) = (ledger.counters.payer(), ledger.account(owner, Purpose::OwnWork));
    ledger.counters.set_payer(account);
    let result = work(world);
    world.resource::<Ledger>().counters.set_payer(before);
    result
}
