//! A run at other prices, which follows one that is being played.

use framelab_scenarios::Assignments;
use framelab_sim::Repricing;

use super::{Frame, LatencyMeter, Run, Summary, Totals};

pub(crate) struct Follower {
    set: Assignments,
    repricing: Repricing,
    totals: Totals,
    latency: LatencyMeter,
}

impl Follower {
    /// `set` stands for that of `played`, which must keep its tape and have had no frame yet.
    pub(crate) fn new(played: &Run, set: Assignments) -> Self {
        let (totals, latency) = Default::default();
        Self { repricing: played.scenario.repricing(&set), set, totals, latency }
    }

    /// Adds `frame`, which `played` has just had. Gives false if these prices need a run of their own.
    pub(crate) fn follow(&mut self, played: &Run, frame: &Frame) -> bool {
        if !self.repricing.follow(played.ledger()) {
            return false;
        }
        let ledger = self.repricing.ledger();
        let mut frame = Frame { record: *ledger.last_frame(), cause: "", ..*frame };
        self.totals.add(&mut frame, ledger, played.scenario.pace);
        self.totals.add_stall(&frame, played.world());
        self.latency.add(&frame, played.world());
        true
    }

    /// The summaries of `all`, or `None` for those that need a run of their own. This leaves `played`
    /// with the prices of the last.
    pub(crate) fn summaries(all: Vec<Option<Self>>, played: &mut Run) -> Vec<Option<Summary>> {
        let agrees = |it: &Self| it.repricing.agrees_with(played.ledger());
        let all = Vec::from_iter(all.into_iter().map(|it| it.filter(agrees)));
        all.into_iter().map(|it| Some(it?.summary(played))).collect()
    }

    fn summary(self, played: &mut Run) -> Summary {
        self.repricing.replace_prices_of(&mut played.world_mut().resource_mut());
        played.totals = self.totals;
        (played.scenario.set, played.latency) = (self.set, self.latency);
        played.summary()
    }
}
