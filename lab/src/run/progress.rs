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
        Self::with_length(&scenario.name, scenario.seconds.nanos().0)
    }

    /// A bar that counts whole runs.
    pub(crate) fn of_runs(title: &str, runs: usize) -> Self {
        let progress = Self::with_length(title, runs as u64);
        progress.0.tick();
        progress
    }

    fn with_length(title: &str, length: u64) -> Self {
        let style = ProgressStyle::with_template("{msg} {bar:40} {percent}%, {eta} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(length).with_style(style).with_message(title.to_owned());
        Self(bar.with_finish(ProgressFinish::AndClear))
    }

    pub(crate) fn count_run(&self) {
        self.0.inc(1);
    }

    pub(crate) fn show(&self, now: Nanos) {
        if !self.0.is_hidden() && self.0.elapsed() >= QUIET_FOR {
            self.0.set_position(now.0);
        }
    }
}
