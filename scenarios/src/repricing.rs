//! Which scenarios play the same game, so that one run can be priced again for the others.

use framelab_sim::{Clock, Pace, Repricing};

use crate::{Assignments, Runtime, Scenario};

impl Scenario {
    /// A text that scenarios share if they differ only in what their work costs. There is none if a
    /// cost may decide what happens, or is measured.
    pub fn game_apart_from_prices(&self) -> Option<String> {
        let is_modelled = self.clock == Clock::Model && self.runtime == Runtime::Model;
        let is_paced = matches!(self.pace, Pace::Fixed(_)) && !self.is_recording();
        let is_blind = self.mods.iter().all(|it| !it.content.can_read_costs());
        (is_modelled && is_paced && is_blind).then(|| {
            let mut game = self.clone();
            game.set.0.retain(|it| !it.path.is_only_a_price());
            game.to_one_file()
        })
    }

    /// A ledger that prices this scenario's game as `set` does, in place of its own.
    pub fn repricing(&self, set: &Assignments) -> Repricing {
        Repricing::new(self.loop_settings(self.tuned_by(set)))
    }
}
