//! A progress bar, for runs that are long enough to want one.

use std::time::Duration;

use framelab_scenarios::Scenario;
use framelab_sim::Nanos;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A run that ends sooner shows nothing.
const QUIET_FOR: Duration = Duration::from_millis(400);

/// On standard error, and only if that is a terminal. It is cleared when dropped.
pub(crate) struct Progress(ProgressBar);

impl Progress {
    pub(crate) fn new(scenario: &Scenario) -> Self {
        let style = ProgressStyle::with_template("{msg} {bar:40} {percent}%, {eta} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(scenario.seconds.nanos().0).with_style(style);
        Self(bar.with_message(scenario.name.clone()).with_finish(ProgressFinish::AndClear))
    }

    pub(crate) fn show(&self, now: Nanos) {
        if !self.0.is_hidden() && self.0.elapsed() >= QUIET_FOR {
            self.0.set_position(now.0);
        }
    }
}
