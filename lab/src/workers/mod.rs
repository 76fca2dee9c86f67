//! Playing many runs, each in a worker process of this same executable.
//!
//! A process, and not a thread, so that no run warms or disturbs another, and a crash loses only one.
//! A program that registers mods of its own has them in its workers too.

mod protocol;
mod worker;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::Path;
use std::process::{ChildStdin, Command, Output, Stdio};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};

use framelab_study::{Error, Job, JobError, Runner};
use protocol::{Reply, Request, WORKER_FLAG, last_message, to_line};
pub(crate) use worker::work_if_asked;

use crate::interrupt::{self, Deferral};
use crate::progress::Progress;

/// A pool of worker processes.
pub(crate) struct Workers<'a> {
    at_once: usize,
    /// The folder below which jobs are saved.
    out: Option<&'a Path>,
    progress: Progress,
}

/// The standard input of each running worker, by process id. Closing one ends its worker, and
/// `None` closes them all, those that start later too.
struct OpenInputs(Mutex<Option<BTreeMap<u32, ChildStdin>>>);

impl OpenInputs {
    fn lock(&self) -> MutexGuard<'_, Option<BTreeMap<u32, ChildStdin>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<'a> Workers<'a> {
    pub(crate) fn new(at_once: usize, out: Option<&'a Path>) -> Self {
        Self { at_once, out, progress: Progress::default() }
    }
}

impl Runner for Workers<'_> {
    /// After an error or Ctrl-C, the workers that are running are ended and waited for.
    fn run_each(
        &self,
        count: usize,
        job: &(dyn Fn(usize) -> Job + Sync),
        finish: &mut dyn FnMut(usize, Reply) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (next, out, _ends_workers_first) = (&AtomicUsize::new(0), self.out, Deferral::begin());
        let inputs = &OpenInputs(Mutex::new(Some(BTreeMap::new())));
        std::thread::scope(|scope| {
            let (sender, replies) = mpsc::channel();
            for sender in vec![sender; self.at_once.max(1).min(count)] {
                scope.spawn(move || {
                    std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                        .take_while(|&index| index < count)
                        .try_for_each(|it| sender.send((it, run_one(job(it), out, inputs))).ok())
                });
            }
            let mut take_replies = || loop {
                match replies.recv_timeout(interrupt::TICK) {
                    _ if interrupt::is_asked() => return Err(Error::Interrupted(String::new())),
                    Ok((index, reply)) => finish(index, reply)?,
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return Ok(()),
                }
            };
            let outcome = take_replies();
            drop(replies);
            inputs.lock().take();
            outcome
        })
    }

    fn show_progress(&self, title: &str, done: usize, all: usize) {
        self.progress.show(title, done as u64, all as u64);
    }
}

fn run_one(job: Job, out: Option<&Path>, inputs: &OpenInputs) -> Reply {
    let output = output_of(job, out, inputs)
        .map_err(|error| JobError::Failed(format!("cannot start it: {error}")))?;
    last_message(&output.stdout).unwrap_or_else(|| {
        let printed = String::from_utf8_lossy(&output.stderr);
        let cause = format!("its process ended with {}. {}", output.status, printed.trim());
        Err(JobError::Failed(cause.trim_end().to_owned()))
    })
}

fn output_of(mut job: Job, out: Option<&Path>, inputs: &OpenInputs) -> std::io::Result<Output> {
    // The command checks budgets itself, with all its runs in view.
    job.scenario.budgets.clear();
    let request = Request::of(&job);
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(WORKER_FLAG).args(out.zip(job.save_as).map(|(out, name)| out.join(name)));
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let id = child.id();
    if let Some(mut stdin) = child.stdin.take() {
        // A process that ends before it has read this says why itself.
        _ = stdin.write_all(to_line(&request).as_bytes());
        inputs.lock().as_mut().map(|all| all.insert(id, stdin));
    }
    let output = child.wait_with_output();
    inputs.lock().as_mut().map(|all| all.remove(&id));
    output
}
