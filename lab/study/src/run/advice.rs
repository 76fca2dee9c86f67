//! What to fix first, from the ledger alone.

use std::collections::BTreeMap;

use framelab_scenarios::{BUILT_IN_MOD, Scenario, is_fixture};
use framelab_sim::{Account, Bill, Ledger, MeterKind, Purpose};
use serde::{Deserialize, Serialize};

use super::blame::Blame;
use super::summary::is_zero;
use crate::statistics::ratio;

/// A cost matters if it takes this share of a frame's work, and this many milliseconds.
const LEAST_TIME: (f64, f64) = (0.005, 0.01);
/// Or if it makes this share of the garbage, and this many KB a frame.
const LEAST_GARBAGE: (f64, f64) = (0.01, 1.0);

/// Why a mod pays for something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Finding {
    /// Its handlers change some calls or do priced work, and every call pays for them.
    #[default]
    Toll,
    /// Its handlers passed every call on as it came. They may still have changed the world.
    PassThrough,
    /// Calls take its detour and find no handler.
    BareDetour,
    /// It is the mod's work outside any hook.
    FrameEvent,
}

/// One mod's cost at one hook point, or in its frame event.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Advice {
    /// A hook point's name, or `@MOD` for a frame event.
    pub hook: String,
    #[serde(rename = "mod")]
    pub owner: String,
    pub finding: Finding,
    /// Whether its calls come from a table of declared hooks.
    pub declared: bool,
    pub crossings_per_frame: f64,
    /// Its time, with its share of the collectors' pauses. Only real .NET measures any of it.
    pub modelled_ms_per_frame: f64,
    #[serde(skip_serializing_if = "is_zero")]
    pub measured_ms_per_frame: f64,
    pub time_share: f64,
    pub garbage_kb_per_frame: f64,
    pub garbage_share: f64,
    /// The parts of its time and its garbage that are the mod's own work, and not the loader's toll.
    pub own_modelled_ms_per_frame: f64,
    #[serde(skip_serializing_if = "is_zero")]
    pub own_measured_ms_per_frame: f64,
    pub own_garbage_kb_per_frame: f64,
    /// About how many of the run's stutters would not have happened without it.
    pub stutters: f64,
    /// The what-if that gives an upper bound on what a fix could save.
    #[serde(rename = "try")]
    pub what_if: String,
    /// Whether `merge` could save anything.
    pub has_second_handler: bool,
}

impl Advice {
    /// Its modelled and its measured time together.
    pub fn ms_per_frame(&self) -> f64 {
        self.modelled_ms_per_frame + self.measured_ms_per_frame
    }

    /// The part of [`Self::ms_per_frame`] that is the mod's own work.
    pub fn own_ms_per_frame(&self) -> f64 {
        self.own_modelled_ms_per_frame + self.own_measured_ms_per_frame
    }

    pub fn is_users(&self) -> bool {
        self.owner != BUILT_IN_MOD
    }

    /// What a what-if calls it: `HOOK`, `HOOK@MOD` or `@MOD`.
    pub fn target(&self) -> &str {
        self.what_if.split_once(':').map_or("", |(_, target)| target)
    }

    pub(crate) fn own_time_matters(&self) -> bool {
        let own_share = ratio(self.own_ms_per_frame(), self.ms_per_frame());
        own_share * self.time_share >= LEAST_TIME.0 && self.own_ms_per_frame() >= LEAST_TIME.1
    }

    /// Whether it is large enough to matter, and a fix could remove it. None could remove the built-in
    /// mod's frame event, which runs the guest.
    pub(super) fn is_worth_giving(&self) -> bool {
        self.matters() && (self.is_users() || self.finding != Finding::FrameEvent)
    }

    fn matters(&self) -> bool {
        let reaches = |(share, amount), least: (f64, f64)| share >= least.0 && amount >= least.1;
        reaches((self.time_share, self.ms_per_frame()), LEAST_TIME)
            || reaches((self.garbage_share, self.garbage_kb_per_frame), LEAST_GARBAGE)
            || self.stutters >= 1.0
    }
}

pub(super) fn is_declared(scenario: &Scenario, name: &str) -> bool {
    scenario.mods.iter().any(|it| it.is_declared() && it.name() == name)
}

/// Shares the managed heap's pauses among those who caused them.
pub(crate) struct Pauses {
    /// Garbage decides how many collections there are.
    pub(crate) ms_per_kb: f64,
    /// Finalizers decide how long each one is.
    ms_per_finalizer: f64,
    are_measured: bool,
}

impl Pauses {
    pub(crate) fn of(ledger: &Ledger) -> Self {
        let all: Bill = ledger.accounts().iter().map(|account| account.bill).sum();
        let meter_ms = |name: &str| {
            let mut pauses = ledger.meters().filter(|meter| meter.kind == MeterKind::Pause);
            pauses.find(|meter| meter.name == name).map_or(0.0, |meter| meter.time.millis())
        };
        Self {
            ms_per_kb: (meter_ms("gc.managed_collection") + meter_ms("gc.walked_kib"))
                / all.garbage.kb().max(f64::MIN_POSITIVE),
            ms_per_finalizer: [
                "gc.finalizable_object",
                "gc.suppressed_finalizer",
                "gc.finalizer_run",
            ]
            .map(meter_ms)
            .into_iter()
            .sum::<f64>()
                / all.finalizers.max(1) as f64,
            are_measured: ledger.has_real_runtime(),
        }
    }

    /// The milliseconds of `bill`, with its share of the pauses.
    pub(crate) fn added_to(&self, bill: Bill) -> f64 {
        bill.time().millis()
            + bill.garbage.kb() * self.ms_per_kb
            + bill.finalizers as f64 * self.ms_per_finalizer
    }

    /// The modelled and the measured part of [`Self::added_to`].
    pub(super) fn by_origin(&self, bill: Bill) -> [f64; 2] {
        let all = self.added_to(bill);
        let modelled =
            if self.are_measured { (bill.time() - bill.measured_time()).millis() } else { all };
        [modelled, all - modelled]
    }
}

/// Every cost that a mod's author could change: the user's mods first, and then the most expensive.
pub(super) fn advise(ledger: &Ledger, scenario: &Scenario, blame: &Blame) -> Vec<Advice> {
    let (pauses, frames) = (Pauses::of(ledger), ledger.frames() as f64);
    let all: Bill = ledger.accounts().iter().map(|account| account.bill).sum();
    // Each hook point's name, and how many mods pay for handlers there.
    let mut hooks: BTreeMap<_, _> = ledger.hooks().map(|it| (it.id, (it.name, 0))).collect();
    for account in ledger.accounts().iter().filter(|it| it.bill.crossings > 0) {
        if let Purpose::Handlers(id) = account.purpose {
            hooks.entry(id).and_modify(|(_, payers)| *payers += 1);
        }
    }

    let advice_on = |(index, account): (usize, &Account)| {
        let Account { owner, purpose, bill, has_second_handler, .. } = *account;
        let owner = Some(ledger.mod_name(owner?)).filter(|name| !is_fixture(name))?;
        let (hook, is_shared) = match purpose.hook().map(|id| hooks[&id]) {
            Some((name, payers)) => (name.to_owned(), payers > 1),
            None => (format!("@{owner}"), false),
        };
        let (finding, what_if) = match purpose {
            Purpose::OwnWork => (Finding::FrameEvent, format!("drop:{hook}")),
            Purpose::BareDetour(_) => (Finding::BareDetour, format!("lift:{hook}")),
            Purpose::Handlers(_) => {
                let passes_on = bill.altered_calls == 0 && !bill.has_own_work;
                let only = if is_shared { format!("@{owner}") } else { String::new() };
                (
                    if passes_on { Finding::PassThrough } else { Finding::Toll },
                    format!("drop:{hook}{only}"),
                )
            }
        };
        let garbage_share = ratio(bill.garbage.kb(), all.garbage.kb());
        let has_cost = if purpose == Purpose::OwnWork {
            pauses.added_to(bill) > 0.0
        } else {
            bill.crossings > 0
        };
        let [modelled, measured] = pauses.by_origin(bill);
        has_cost.then(|| Advice {
            hook,
            owner: owner.to_owned(),
            finding,
            declared: is_declared(scenario, owner),
            crossings_per_frame: ratio(bill.crossings as f64, frames),
            modelled_ms_per_frame: ratio(modelled, frames),
            measured_ms_per_frame: ratio(measured, frames),
            time_share: ratio(pauses.added_to(bill), pauses.added_to(all)),
            garbage_kb_per_frame: ratio(bill.garbage.kb(), frames),
            garbage_share,
            own_modelled_ms_per_frame: ratio(
                (bill.own_time() - bill.own_measured_time()).millis(),
                frames,
            ),
            own_measured_ms_per_frame: ratio(bill.own_measured_time().millis(), frames),
            own_garbage_kb_per_frame: ratio(bill.own_garbage.kb(), frames),
            stutters: blame.frames(index, garbage_share),
            what_if,
            has_second_handler,
        })
    };
    let mut advice: Vec<Advice> =
        ledger.accounts().iter().enumerate().filter_map(advice_on).collect();
    advice.sort_by(|a, b| {
        b.is_users().cmp(&a.is_users()).then(b.ms_per_frame().total_cmp(&a.ms_per_frame()))
    });
    advice
}
