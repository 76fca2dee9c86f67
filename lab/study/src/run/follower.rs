//! A run at other prices, which follows one that is being played.

use framelab_scenarios::Assignments;
use framelab_sim::Repricing;

use super::{Frame, Run, Summary, Totals};

pub(crate) struct Follower {
    set: Assignments,
    repricing: Repricing,
    totals: Totals,
}

impl Follower {
    /// `set` stands for that of `played`, which must keep its tape and have had no frame yet.
    pub(crate) fn new(played: &Run, set: Assignments) -> Self {
        Self { repricing: played.scenario.repricing(&set), set, totals: Totals::default() }
    }

    /// Adds `frame`, which `played` has just had. Gives false if these prices need a run of their own.
    pub(crate) fn follow(&mut self, played: &Run, frame: &Frame) -> bool {
        if !self.repricing.follow(played.ledger()) {
            return false;
        }
        let ledger = self.repricing.ledger();
        let mut frame = Frame { record: *ledger.last_frame(), cause: "", ..*frame };
        self.totals.add(&mut frame, ledger, played.world(), played.scenario.pace);
        true
    }

    /// This leaves the ledger and the totals of `played` at these prices.
    pub(crate) fn summary(self, played: &mut Run) -> Summary {
        self.repricing.replace_prices_of(&mut played.world_mut().resource_mut());
        played.totals = self.totals;
        let own_set = std::mem::replace(&mut played.scenario.set, self.set);
        let summary = played.summary();
        played.scenario.set = own_set;
        summary
    }
}
