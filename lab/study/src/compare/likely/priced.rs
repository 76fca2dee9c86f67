//! A run's mean frame as a function of what we do not know, so that it can be priced again without
//! being played again.

use framelab_scenarios::{DeclaredRanges, declared_ranges};
use framelab_sim::{Bill, COLD_METER, COOLING_TIME, Clock, Ledger, MeterKind, Pace};
use serde::{Deserialize, Serialize};

use crate::Run;
use crate::run::Pauses;

/// Work that comes so many times a second. At a free pace, a longer frame holds more of it.
const TIMED: [MeterKind; 4] =
    [MeterKind::Guest, MeterKind::FixedStep, MeterKind::Compiling, MeterKind::Loading];
/// The game caps its steps, so such work never takes all the time.
const MOST_TIMED_SHARE: f64 = 0.9;

/// A price or a declared figure, with the ends of its likely range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Unknown {
    /// A path for `--set`, or a figure of a declared hook.
    pub(super) name: String,
    /// Its low and its high end, in times what the run has played.
    pub(super) factors: [f64; 2],
    /// Whether it is more likely to be off by a factor than by an amount.
    pub(super) is_guess: bool,
}

/// One meter's modelled time in a frame.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct MeterCost {
    ms: f64,
    /// An index into [`PricedRun::unknowns`], as are those of [`DeclaredCost`].
    price: Option<usize>,
    part: Part,
    is_timed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Part {
    Toll,
    Pause,
    Other,
}

/// What one mod's declared handlers on one function cost in a frame.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct DeclaredCost {
    toll_ms: f64,
    own_ms: f64,
    /// Their shares of the pauses.
    toll_pause_ms: f64,
    own_pause_ms: f64,
    calls: Option<usize>,
    us: Option<usize>,
    bytes: Option<usize>,
}

/// The costs of a run's mean frame. It is empty on the wall clock, where no price is in a frame.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PricedRun {
    pub(super) unknowns: Vec<Unknown>,
    meters: Vec<MeterCost>,
    declared: Vec<DeclaredCost>,
    /// The whole frame, before jitter.
    pub(super) frame_ms: f64,
}

impl PricedRun {
    pub fn of(run: &Run) -> Self {
        let (ledger, prices) = (run.ledger(), run.scenario().profile().prices);
        if ledger.clock() == Clock::Wall || ledger.frames() == 0 {
            return Self::default();
        }
        let frames = ledger.frames() as f64;
        let bills: Bill = ledger.accounts().iter().map(|it| it.bill).sum();
        let pauses = ledger.meters().filter(|it| it.kind == MeterKind::Pause).map(|it| it.time);
        let frame_ms = (bills.time() + pauses.sum()).millis() / frames;
        let mut priced = Self { frame_ms, ..Self::default() };
        for meter in ledger.meters().filter(|it| it.time > it.measured_time) {
            let price = prices.get(meter.name).filter(|it| it.us > 0.0);
            let factors = price.map(|it| it.likely_us().map(|end| end / it.us));
            let follows_dt = meter.name == COLD_METER && frame_ms < COOLING_TIME.millis();
            let cost = MeterCost {
                ms: (meter.time - meter.measured_time).millis() / frames,
                price: priced.add_unknown(format!("prices.{}.us", meter.name), factors, false),
                part: match meter.kind {
                    MeterKind::Loader => Part::Toll,
                    MeterKind::Pause => Part::Pause,
                    _ => Part::Other,
                },
                is_timed: run.scenario().pace == Pace::Free
                    && (TIMED.contains(&meter.kind) || follows_dt),
            };
            priced.meters.push(cost);
        }
        declared_ranges(run.world()).into_iter().for_each(|it| priced.add_declared(ledger, it));
        priced
    }

    fn add_declared(&mut self, ledger: &Ledger, ranges: DeclaredRanges) {
        let DeclaredRanges { hook, owner, calls, us, bytes } = ranges;
        let accounts = ledger.accounts().iter();
        let own = accounts.filter(|it| it.owner == Some(owner) && it.purpose.hook() == Some(hook));
        let (bill, pauses): (Bill, _) = (own.map(|it| it.bill).sum(), Pauses::of(ledger));
        let own_pause = bill.own_garbage.kb() * pauses.ms_per_kb;
        let toll_pause = pauses.added_to(bill) - bill.time().millis() - own_pause;
        let [toll_ms, own_ms, toll_pause_ms, own_pause_ms] = [
            (bill.time() - bill.own_time()).millis(),
            bill.own_time().millis(),
            toll_pause,
            own_pause,
        ]
        .map(|ms| ms / ledger.frames() as f64);
        let name = ledger.hooks().find(|it| it.id == hook).map_or("", |it| it.name);
        let [calls, us, bytes] = [("calls", calls), ("us", us), ("bytes", bytes)]
            .map(|(what, factors)| self.add_unknown(format!("{what} of {name}"), factors, true));
        self.declared.push(DeclaredCost {
            toll_ms,
            own_ms,
            toll_pause_ms,
            own_pause_ms,
            calls,
            us,
            bytes,
        });
    }

    fn add_unknown(
        &mut self,
        name: String,
        factors: Option<[f64; 2]>,
        is_guess: bool,
    ) -> Option<usize> {
        let factors = factors.filter(|[low, high]| low < high)?;
        self.unknowns.push(Unknown { name, factors, is_guess });
        Some(self.unknowns.len() - 1)
    }

    /// The mean frame if each of the unknowns were `factors` times what the run has played.
    pub(super) fn frame_ms_with(&self, factors: &[f64]) -> f64 {
        let factor = |unknown: Option<usize>| unknown.map_or(1.0, |it| factors[it]);
        let sums = |is_counted: &dyn Fn(&MeterCost) -> bool| {
            let counted = self.meters.iter().filter(|it| is_counted(it));
            counted.fold([0.0; 2], |[then, now], it| [then + it.ms, now + it.ms * factor(it.price)])
        };
        let [toll, pause] = [Part::Toll, Part::Pause].map(|part| {
            let [then, now] = sums(&|it| it.part == part);
            if then > 0.0 { now / then } else { 1.0 }
        });
        let declared = self.declared.iter().map(|it| {
            let cost = |us: f64, bytes: f64| {
                toll * it.toll_ms
                    + us * it.own_ms
                    + pause * (it.toll_pause_ms + bytes * it.own_pause_ms)
            };
            factor(it.calls) * cost(factor(it.us), factor(it.bytes)) - cost(1.0, 1.0)
        });
        let ([untimed_then, untimed], [timed_then, timed]) =
            (sums(&|it| !it.is_timed), sums(&|it| it.is_timed));
        let each_frame =
            self.frame_ms - untimed_then - timed_then + untimed + declared.sum::<f64>();
        // Timed work takes a share of every second, and frames get the rest.
        let most = MOST_TIMED_SHARE.max(timed_then / self.frame_ms);
        each_frame / (1.0 - (timed / self.frame_ms).min(most))
    }
}
