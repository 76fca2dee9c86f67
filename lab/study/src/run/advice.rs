//! What to fix first, from the ledger alone.

use framelab_scenarios::Scenario;
use framelab_sim::{Account, Bill, Ledger, Purpose};
use serde::{Deserialize, Serialize};

use crate::statistics::ratio;

/// Why a hook point costs a mod something.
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
}

/// One mod's cost at one hook point.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Advice {
    pub hook: String,
    #[serde(rename = "mod")]
    pub owner: String,
    pub finding: Finding,
    /// Whether its calls come from a table of declared hooks.
    pub declared: bool,
    pub crossings_per_frame: f64,
    /// Its time, with its share of the collectors' pauses.
    pub modelled_ms_per_frame: f64,
    pub time_share: f64,
    pub garbage_kb_per_frame: f64,
    pub garbage_share: f64,
    /// The what-if that gives an upper bound on what a fix could save.
    #[serde(rename = "try")]
    pub what_if: String,
    /// Whether `merge` could save anything.
    pub has_second_handler: bool,
}

pub(super) fn is_declared(scenario: &Scenario, name: &str) -> bool {
    scenario.mods.iter().any(|it| it.is_declared() && it.name() == name)
}

/// Each mod's cost at each hook point, the most expensive first.
pub(super) fn advise(ledger: &Ledger, scenario: &Scenario) -> Vec<Advice> {
    let meter_ms = |name: &str| {
        ledger
            .meters()
            .filter(|meter| meter.name == name)
            .map(|meter| meter.time.millis())
            .sum::<f64>()
    };
    let all: Bill = ledger.accounts().iter().map(|account| account.bill).sum();
    // Garbage decides how many collections there are, and finalizers how long each one is.
    let pause_per_kb = meter_ms("gc.managed_collection") / all.garbage.kb().max(f64::MIN_POSITIVE);
    let pause_per_finalizer = meter_ms("gc.finalizable_object") / all.finalizers.max(1) as f64;
    let with_pauses = |bill: Bill| {
        bill.time().millis()
            + bill.garbage.kb() * pause_per_kb
            + bill.finalizers as f64 * pause_per_finalizer
    };
    let frames = ledger.frames() as f64;

    let advice_on = |&Account { owner, purpose, bill, has_second_handler, .. }: &Account| {
        let hook = ledger.hooks().find(|hook| Some(hook.id) == purpose.hook())?.name;
        let (finding, verb) = match purpose {
            Purpose::BareDetour(_) => (Finding::BareDetour, "lift"),
            _ if bill.altered_calls == 0 && !bill.has_own_work => (Finding::PassThrough, "drop"),
            _ => (Finding::Toll, "drop"),
        };
        let is_shared = ledger.accounts().iter().any(|other| {
            other.purpose == purpose && other.owner != owner && other.bill.crossings > 0
        });
        let owner = ledger.mod_name(owner?).to_owned();
        let only = if is_shared && verb == "drop" { format!("@{owner}") } else { String::new() };
        Some(Advice {
            hook: hook.to_owned(),
            declared: is_declared(scenario, &owner),
            owner,
            has_second_handler,
            finding,
            crossings_per_frame: ratio(bill.crossings as f64, frames),
            modelled_ms_per_frame: ratio(with_pauses(bill), frames),
            time_share: ratio(with_pauses(bill), with_pauses(all)),
            garbage_kb_per_frame: ratio(bill.garbage.kb(), frames),
            garbage_share: ratio(bill.garbage.kb(), all.garbage.kb()),
            what_if: format!("{verb}:{hook}{only}"),
        })
    };
    let crossed = ledger.accounts().iter().filter(|account| account.bill.crossings > 0);
    let mut advice: Vec<Advice> = crossed.filter_map(advice_on).collect();
    advice.sort_by(|a, b| b.modelled_ms_per_frame.total_cmp(&a.modelled_ms_per_frame));
    advice
}
