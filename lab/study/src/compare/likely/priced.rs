//! A run's mean frame as a function of what we do not know, so that it can be priced again without
//! being played again.

use framelab_scenarios::Played;
use framelab_sim::{Bill, COLD_METER, COOLING_TIME, Clock, MeterKind, Pace};
use serde::{Deserialize, Serialize};

use crate::Run;
use crate::guess::DeclaredCost;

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
    /// An index into [`PricedRun::unknowns`], as are those of [`PricedHandlers`].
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

/// A [`DeclaredCost`], with the unknown that each part grows with.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct PricedHandlers {
    calls: Option<usize>,
    toll: [f64; 2],
    own: [(Option<usize>, [f64; 2]); 3],
}

/// The costs of a run's mean frame. It is empty on the wall clock, where no price is in a frame.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PricedRun {
    pub(super) unknowns: Vec<Unknown>,
    meters: Vec<MeterCost>,
    declared: Vec<PricedHandlers>,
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
        DeclaredCost::all(run).into_iter().for_each(|it| priced.add_declared(it));
        priced
    }

    fn add_declared(&mut self, DeclaredCost { ranges, toll, own }: DeclaredCost) {
        let mut unknown = |Played { column, factors, .. }| {
            self.add_unknown(format!("{column} of {}", ranges.name), factors, true)
        };
        let (calls, own) =
            (unknown(ranges.calls), [0, 1, 2].map(|it| (unknown(ranges.own[it].0), own[it])));
        self.declared.push(PricedHandlers { calls, toll, own });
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
            let own = |factor: &dyn Fn(Option<usize>) -> f64| {
                it.own
                    .iter()
                    .map(|&(unknown, [ms, pause_ms])| factor(unknown) * (ms + pause * pause_ms))
                    .sum::<f64>()
            };
            let toll = toll * it.toll[0] + pause * it.toll[1];
            factor(it.calls) * (toll + own(&factor)) - (toll + own(&|_| 1.0))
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
