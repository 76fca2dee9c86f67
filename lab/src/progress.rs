//! Progress bars. They go to standard error, and only if that is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Work that ends sooner shows no bar.
const QUIET_FOR: Duration = Duration::from_millis(400);

/// One bar, which is cleared when its work is done or it is dropped.
#[derive(Default)]
pub(crate) struct Progress(std::cell::RefCell<Option<ProgressBar>>);

impl Progress {
    /// Shows that `done` of `all` is done, of the work called `title`.
    pub(crate) fn show(&self, title: &str, done: u64, all: u64) {
        let mut bar = self.0.borrow_mut();
        if done == 0 || bar.is_none() {
            let style = ProgressStyle::with_template("{msg} {bar:40} {percent}%, {eta} left")
                .unwrap_or_else(|_| ProgressStyle::default_bar());
            let new = ProgressBar::new(all).with_style(style).with_message(title.to_owned());
            *bar = Some(new.with_finish(ProgressFinish::AndClear));
        }
        if done >= all {
            *bar = None;
        } else if let Some(bar) = bar.as_ref().filter(|it| !it.is_hidden())
            && (done == 0 || bar.elapsed() >= QUIET_FOR)
        {
            bar.set_position(done);
        }
    }

    /// Shows how far `run` has got.
    pub(crate) fn show_run(&self, run: &framelab_study::Run) {
        self.show(&run.scenario().name, run.now().0, run.scenario().seconds.nanos().0);
    }
}
