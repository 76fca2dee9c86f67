//! Which of a table's ranges matter, and where the first of them starts to make the game stutter.

mod break_even;

pub use break_even::{BreakEven, break_even};
use framelab_scenarios::{Column, DeclaredRanges, Played, declared_ranges};
use framelab_sim::{Bill, Ledger, Purpose};
use serde::{Deserialize, Serialize};

use crate::Run;
use crate::run::Pauses;
use crate::statistics::{ratio, rounded};
use crate::words::{figure, two_digits};

const MOST_LISTED: usize = 5;

/// A figure that a table gives as a range.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Guess {
    pub hook: String,
    #[serde(rename = "mod")]
    pub owner: String,
    pub column: Column,
    /// Its two ends. Calls are for each frame of this run, and the others for each call of a handler.
    pub range: [f64; 2],
    /// What the mod's handlers there cost at each end, with their share of the pauses.
    pub ms_per_frame: [f64; 2],
}

/// What one mod's declared handlers on one function cost in a frame: each part's time, and its share of the pauses.
pub(crate) struct DeclaredCost {
    pub(crate) ranges: DeclaredRanges,
    pub(crate) toll: [f64; 2],
    /// In the order of [`DeclaredRanges::own`].
    pub(crate) own: [[f64; 2]; 3],
}

impl DeclaredCost {
    /// Those that have a range.
    pub(crate) fn all(run: &Run) -> Vec<Self> {
        let (ledger, all) = (run.ledger(), declared_ranges(run.world(), run.scenario()));
        let pauses = Pauses::of(ledger);
        all.into_iter().map(|it| Self::of(it, ledger, &pauses)).collect()
    }

    fn of(ranges: DeclaredRanges, ledger: &Ledger, pauses: &Pauses) -> Self {
        let is_its = |purpose: Purpose| purpose.hook() == ranges.hook;
        let accounts = ledger
            .accounts()
            .iter()
            .filter(|it| it.owner == Some(ranges.owner) && is_its(it.purpose));
        let bill: Bill = accounts.map(|it| it.bill).sum();
        let (own_ms, own_pause) =
            (bill.own_time().millis(), bill.own_garbage.kb() * pauses.ms_per_kb);
        let toll = [
            bill.time().millis() - own_ms,
            pauses.added_to(bill) - bill.time().millis() - own_pause,
        ];
        let per_frame = |ms: [f64; 2]| ms.map(|it| ratio(it, ledger.frames() as f64));
        let own =
            ranges.own.map(|(_, [time, garbage])| per_frame([time * own_ms, garbage * own_pause]));
        Self { toll: per_frame(toll), own, ranges }
    }

    fn guesses(&self, ledger: &Ledger) -> impl Iterator<Item = Guess> {
        let DeclaredRanges { name, owner, calls, own, .. } = &self.ranges;
        let whole: f64 = self.own.iter().flatten().chain(&self.toll).sum();
        let calls = Played { value: ratio(calls.value, ledger.frames() as f64), ..*calls };
        let parts = own.iter().zip(self.own).map(|(it, [time, pause])| (it.0, time + pause));
        [(calls, whole)].into_iter().chain(parts).filter_map(move |(played, part)| {
            let factors = played.factors.filter(|_| part > 0.0)?;
            Some(Guess {
                hook: name.clone(),
                owner: ledger.mod_name(*owner).to_owned(),
                column: played.column,
                range: factors.map(|it| rounded(it * played.value)),
                ms_per_frame: factors.map(|it| rounded(whole + (it - 1.0) * part)),
            })
        })
    }
}

impl Guess {
    /// The few that move the frame most, the greatest first.
    pub(crate) fn weightiest(run: &Run) -> Vec<Self> {
        let mut all =
            Vec::from_iter(DeclaredCost::all(run).iter().flat_map(|it| it.guesses(run.ledger())));
        let swing = |it: &Self| it.ms_per_frame[1] - it.ms_per_frame[0];
        all.sort_by(|a, b| swing(b).total_cmp(&swing(a)));
        all.truncate(MOST_LISTED);
        all
    }

    fn unit(&self) -> &'static str {
        match self.column {
            Column::Calls => "calls a frame",
            Column::Us => "us a call",
            Column::Bytes => "bytes a call",
            Column::GameCalls => "calls into the game each time",
        }
    }

    /// The start of the answer's sentence, without its full stop.
    fn opening(&self) -> String {
        let (hook, [low, high]) = (&self.hook, self.range.map(two_digits));
        let subject = match self.column {
            Column::Calls => format!("how often {hook} is called"),
            Column::Us => format!("the time of the handler on {hook}"),
            Column::Bytes => format!("the garbage of the handler on {hook}"),
            Column::GameCalls => format!("what the handler on {hook} calls"),
        };
        format!("The guess that matters most is {subject} ({low} to {high} {})", self.unit())
    }

    pub(crate) fn sentence(&self) -> String {
        let [low, high] = self.ms_per_frame.map(figure);
        format!("{}: over that range it costs {low} to {high} ms a frame.", self.opening())
    }
}
