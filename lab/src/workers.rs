//! Running many scenarios, each in a process of its own.
//!
//! A process, and not a thread, so that no run warms or disturbs another, and a crash loses one.
//! A worker gets its scenario on standard input, which then stays open as its lifeline: when that
//! closes, by our will or by our death, the worker takes it for Ctrl-C.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::{ChildStdin, Command, Output, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};

use framelab_scenarios::{LARGEST_FILE, Scenario};

use crate::error::Error;
use crate::interrupt::{self, Deferral};
use crate::run::{Progress, Summary};

/// Set for a worker, to the bytes in its scenario.
const LENGTH_VARIABLE: &str = "FRAMELAB_WORKER_SCENARIO_BYTES";

/// Those of the workers that are running, by process id. Nothing once they have been cut.
struct Lifelines(Mutex<Option<BTreeMap<u32, ChildStdin>>>);

impl Lifelines {
    fn lock(&self) -> MutexGuard<'_, Option<BTreeMap<u32, ChildStdin>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The scenario on standard input. A worker goes on to watch its lifeline.
pub(crate) fn read_scenario_text() -> std::io::Result<Vec<u8>> {
    let length = std::env::var(LENGTH_VARIABLE).ok().and_then(|it| it.parse().ok());
    let mut text = Vec::new();
    std::io::stdin().take(length.unwrap_or(LARGEST_FILE + 1)).read_to_end(&mut text)?;
    if length.is_some() {
        std::thread::spawn(|| {
            _ = std::io::stdin().read_to_end(&mut Vec::new());
            interrupt::ask();
        });
    } else if text.len() as u64 > LARGEST_FILE {
        return Err(std::io::Error::other(format!("it is over {} MiB", LARGEST_FILE >> 20)));
    }
    Ok(text)
}

/// One run to make.
#[derive(Clone)]
pub(crate) struct Job {
    /// What messages call it.
    pub(crate) name: String,
    pub(crate) scenario: Scenario,
    /// Where to save it, if anywhere.
    pub(crate) out: Option<PathBuf>,
}

/// Why a run gave no summary.
pub(crate) struct Fault {
    pub(crate) cause: String,
    blames_input: bool,
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Gives the jobs' summaries in their order. The first that fails ends them all.
pub(crate) fn run_all(title: &str, jobs: &[Job], at_once: usize) -> Result<Vec<Summary>, Error> {
    let mut summaries = vec![Summary::default(); jobs.len()];
    let progress = Progress::of_runs(title, jobs.len());
    run_each(
        jobs.len(),
        |index| jobs[index].clone(),
        at_once,
        |index, result| {
            let name = &jobs[index].name;
            summaries[index] = result.map_err(|Fault { cause, blames_input }| {
                if blames_input {
                    Error::input(name, cause)
                } else {
                    Error::RunFailed(format!("the run of {name} failed: {cause}"))
                }
            })?;
            progress.count_run();
            Ok(())
        },
    )?;
    Ok(summaries)
}

/// Starts `count` jobs in order, `at_once` at a time, and hands each to `finish` as it ends. After
/// an error from that, or Ctrl-C, those under way are ended and waited for.
pub(crate) fn run_each(
    count: usize,
    job: impl Fn(usize) -> Job + Sync,
    at_once: usize,
    mut finish: impl FnMut(usize, Result<Summary, Fault>) -> Result<(), Error>,
) -> Result<(), Error> {
    let (next, job, _ends_workers_first) = (&AtomicUsize::new(0), &job, Deferral::begin());
    let lifelines = &Lifelines(Mutex::new(Some(BTreeMap::new())));
    std::thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in vec![sender; at_once.max(1).min(count)] {
            scope.spawn(move || {
                std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                    .take_while(|&index| index < count)
                    .try_for_each(|index| sender.send((index, run_one(job(index), lifelines))).ok())
            });
        }
        let mut take_results = || loop {
            match results.recv_timeout(interrupt::TICK) {
                _ if interrupt::is_asked() => return Err(Error::Interrupted(String::new())),
                Ok((index, result)) => finish(index, result)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        };
        let outcome = take_results();
        drop(results);
        lifelines.lock().take();
        outcome
    })
}

fn run_one(job: Job, lifelines: &Lifelines) -> Result<Summary, Fault> {
    let failed = |cause: String| Fault { cause, blames_input: false };
    let output =
        output_of(job, lifelines).map_err(|error| failed(format!("cannot start it: {error}")))?;
    let printed = String::from_utf8_lossy(&output.stderr);
    // Whatever a mod printed comes before the error.
    let lines = format!("\n{printed}");
    let message = lines.rsplit_once("\nerror: ").map_or(&*lines, |(_, error)| error).trim();
    match output.status.code() {
        Some(0) => last_summary(&output.stdout).map_err(|error| failed(error.to_string())),
        Some(2) => Err(Fault { cause: message.to_owned(), blames_input: true }),
        Some(3) => Err(failed(message.to_owned())),
        _ => {
            let cause = format!("its process ended with {}. {}", output.status, printed.trim());
            Err(failed(cause.trim_end().to_owned()))
        }
    }
}

/// A mod in Rust may have printed lines of its own before it.
fn last_summary(printed: &[u8]) -> serde_json::Result<Summary> {
    const START: &[u8] = b"{\n  \"format_version\"";
    let start = printed.windows(START.len()).rposition(|window| window == START);
    serde_json::from_slice(&printed[start.unwrap_or_default()..])
}

fn output_of(Job { mut scenario, out, .. }: Job, lifelines: &Lifelines) -> std::io::Result<Output> {
    // Whoever asked for the runs checks these, with all of them in view.
    scenario.budgets.clear();
    let mut command = Command::new(std::env::current_exe()?);
    let text = scenario.to_one_file();
    command.args(["run", "--json", "-"]).env(LENGTH_VARIABLE, text.len().to_string());
    if let Some(out) = out {
        command.arg("--force").arg("--out").arg(std::path::absolute(out)?);
    }
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let id = child.id();
    if let Some(mut stdin) = child.stdin.take() {
        // A process that ends before it has read this says why itself.
        _ = stdin.write_all(text.as_bytes());
        lifelines.lock().as_mut().map(|all| all.insert(id, stdin));
    }
    let output = child.wait_with_output();
    lifelines.lock().as_mut().map(|all| all.remove(&id));
    output
}
