//! The table of declared hooks that a scan writes.
//!
//! Code does not tell which of its paths a call takes. So each cost is a range, from what every call
//! must do up to all that it can reach.

use crate::reach::Reach;
use crate::report::{Kind, Listed, Scan};

pub(crate) const HEADER: &str = "hook,calls,per,handlers,us,bytes,game_calls,note";
/// A comment of a table that starts so is a warning in every run.
const NOT_FOLLOWED: &str = "# not followed: ";

/// A loop is taken to run at most once for each mob of a level.
const MOST_ROUNDS: f64 = 50.0;
/// An instruction may be a call into .NET, or a miss of the cache.
const MOST_US_AN_INSTRUCTION: f64 = 0.005;
/// The least of a range, by which a call seldom gets past its first test.
const LEAST: Costs<f64> = Costs { us: 0.01, bytes: 1.0, game_calls: 0.01 };
/// The most for a handler that could not be followed.
const UNKNOWN: Costs<f64> = Costs { us: 10.0, bytes: 1_000.0, game_calls: 0.0 };
const MOST: Costs<f64> = Costs { us: 5_000.0, bytes: 1e6, game_calls: 1_000.0 };
/// A table holds no more on one function.
const MOST_HANDLERS: usize = 64;

#[derive(Clone, Copy, Default)]
pub(crate) struct Costs<T> {
    pub(crate) us: T,
    bytes: T,
    game_calls: T,
}

/// The least and the most that one call costs, over all the handlers.
pub(crate) type Guess = Costs<[f64; 2]>;

/// The size of a usual object of each kind, on 64-bit .NET. A call into the game has a price of its own.
fn bytes_of(kind: Kind) -> f64 {
    match kind {
        Kind::StaticCall | Kind::GameCall => 0.0,
        Kind::Box => 24.0,
        Kind::Closure | Kind::Enumerator | Kind::Object => 40.0,
        Kind::Linq | Kind::HaxeString | Kind::Dynamic => 96.0,
        _ => 64.0,
    }
}

impl Guess {
    pub(crate) fn add(&mut self, reach: &Reach, is_unknown: bool) {
        let runs = |[plain, in_loops]: [usize; 2]| plain as f64 + MOST_ROUNDS * in_loops as f64;
        let sum = |weight: fn(Kind) -> f64| {
            reach.places.iter().fold([0.0; 2], |[low, high], (&kind, it)| {
                [low + weight(kind) * it.certain as f64, high + weight(kind) * runs(it.counts)]
            })
        };
        let unknown = if is_unknown { UNKNOWN } else { Costs::default() };
        let add = |total: &mut [f64; 2], [low, high]: [f64; 2], of: fn(Costs<f64>) -> f64| {
            let high = (high + of(unknown)).min(of(MOST));
            *total = [total[0] + low.max(of(LEAST)).min(high), total[1] + high];
        };
        add(&mut self.us, [0.0, MOST_US_AN_INSTRUCTION * runs(reach.instructions)], |it| it.us);
        add(&mut self.bytes, sum(bytes_of), |it| it.bytes);
        add(&mut self.game_calls, sum(|kind| f64::from(bytes_of(kind) == 0.0)), |it| it.game_calls);
    }
}

/// `LOW..HIGH` with two digits each, which is all that a guess has.
fn range(ends: [f64; 2]) -> String {
    let [low, high] = ends.map(|it| format!("{it:.1e}").parse().unwrap_or(it));
    match () {
        () if high == 0.0 => String::new(),
        () if low == high => low.to_string(),
        () => format!("{low}..{high}"),
    }
}

impl Listed {
    pub(crate) fn handler_count(&self) -> usize {
        self.handlers.len().min(MOST_HANDLERS)
    }

    /// Its line of the table, without the line end.
    pub(crate) fn row(&self) -> String {
        let (Costs { us, bytes, game_calls }, rate) = (self.guess, &self.rate);
        let costs =
            [us, bytes, game_calls].map(|it| range(it.map(|sum| sum / self.handlers.len() as f64)));
        let calls = if rate.calls[0] == rate.calls[1] {
            rate.calls[0].to_string()
        } else {
            format!("{}..{}", rate.calls[0], rate.calls[1])
        };
        let note = format!(
            "rate: {}; costs: guess from {:.200}",
            rate.source,
            self.handlers.join(" and ")
        );
        let start =
            [self.name().to_owned(), calls, rate.per.to_owned(), self.handler_count().to_string()];
        let mut writer = csv::Writer::from_writer(Vec::new());
        // Writing to memory cannot fail.
        _ = writer.write_record(start.into_iter().chain(costs).chain([note]));
        String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).trim_end().to_owned()
    }
}

impl Scan {
    pub(crate) fn listed(&self) -> impl Iterator<Item = &Listed> {
        self.hooks.iter().chain(&self.events)
    }

    /// The comments that a table of this mod ends with.
    pub(crate) fn doubts(&self) -> String {
        self.not_followed
            .iter()
            .map(|it| {
                format!(
                    "{NOT_FOLLOWED}{}\n",
                    it.replace(|it: char| it.is_control() || it == '"', " ")
                )
            })
            .collect()
    }

    /// Its hooks and events as a table of declared hooks, in CSV.
    pub fn table(&self) -> String {
        let rows = String::from_iter(self.listed().map(|it| it.row() + "\n"));
        format!("{HEADER}\n{rows}{}", self.doubts())
    }
}
