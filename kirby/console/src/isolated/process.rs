//! The client's side: starting the console's process, watching it, and ending it.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use tempfile::TempDir;

use super::wire::{self, Reply, Request};
use crate::ConsoleError;

/// Waits are counted in ticks, not read from a clock, so time spent suspended does not count.
const TICKS_PER_SECOND: u32 = 20;
const TICK: Duration = Duration::from_millis(1_000 / TICKS_PER_SECOND as u64);
const LONGEST_QUOTE: u64 = 200;
#[cfg(windows)]
const NEW_PROCESS_GROUP: u32 = 0x200;

#[derive(Debug)]
pub(super) struct Process {
    child: Child,
    /// In a mutex only to be `Sync`.
    replies: Mutex<Receiver<Reply>>,
    last_printed: Arc<Mutex<String>>,
    /// Why the process has ended, if it has.
    exit_error: Option<ConsoleError>,
    /// Holds the process's temporary files, so that they are removed even if it crashes.
    _scratch: TempDir,
}

impl Process {
    pub(super) fn start(mut command: Command) -> Result<Self, ConsoleError> {
        let failed = |error| ConsoleError::Failed(format!("cannot start its process: {error}"));
        let scratch = tempfile::tempdir().map_err(failed)?;
        command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, scratch.path())));
        // Ctrl-C must not reach the child: we may still need the console while we save the run.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, NEW_PROCESS_GROUP);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(failed)?;

        let (sender, replies) = mpsc::channel();
        if let Some(mut stdout) = child.stdout.take().map(BufReader::new) {
            std::thread::spawn(move || {
                while wire::receive(&mut stdout).is_some_and(|it| sender.send(it).is_ok()) {}
            });
        }
        let last_printed = Arc::<Mutex<String>>::default();
        if let Some(stderr) = child.stderr.take() {
            let last_printed = last_printed.clone();
            std::thread::spawn(move || keep_last_line(BufReader::new(stderr), &last_printed));
        }
        let replies = Mutex::new(replies);
        Ok(Self { child, replies, last_printed, exit_error: None, _scratch: scratch })
    }

    /// Sends a request, and kills the process if it has not replied after `seconds`.
    pub(super) fn ask(&mut self, request: &Request, seconds: u32) -> Reply {
        if let Some(exit_error) = &self.exit_error {
            return Err(exit_error.clone());
        }
        // A write fails only if the process has gone, which the wait finds out.
        _ = self.child.stdin.as_mut().map(|stdin| wire::send(request, stdin));
        let what = match self.wait(seconds) {
            Ok(reply) => return reply,
            Err(RecvTimeoutError::Timeout) => format!("it hung for {seconds} s, and was stopped"),
            Err(RecvTimeoutError::Disconnected) => {
                // Gives the last line of its stderr time to arrive.
                std::thread::sleep(TICK);
                format!("it crashed ({})", self.kill())
            }
        };
        self.kill();
        let printed = self.last_printed.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let quote =
            if printed.is_empty() { printed } else { format!(". It last said {printed:?}") };
        Err(self.exit_error.insert(ConsoleError::Failed(what + &quote)).clone())
    }

    fn wait(&mut self, seconds: u32) -> Result<Reply, RecvTimeoutError> {
        let replies = self.replies.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut ticks = (0..seconds * TICKS_PER_SECOND).map(|_| replies.recv_timeout(TICK));
        let is_news = |it: &Result<_, _>| !matches!(it, Err(RecvTimeoutError::Timeout));
        ticks.find(is_news).unwrap_or(Err(RecvTimeoutError::Timeout))
    }

    /// Kills the process, and describes its exit status.
    fn kill(&mut self) -> String {
        _ = self.child.kill();
        self.child.wait().map_or_else(|error| error.to_string(), |status| status.to_string())
    }
}

impl Drop for Process {
    /// Killing the process loses nothing: its files are all in the scratch folder.
    fn drop(&mut self) {
        self.kill();
    }
}

fn keep_last_line(mut printed: impl BufRead, last: &Mutex<String>) {
    let mut line = Vec::new();
    while (&mut printed).take(LONGEST_QUOTE).read_until(b'\n', &mut line).is_ok_and(|it| it > 0) {
        if !line.trim_ascii().is_empty() {
            *last.lock().unwrap_or_else(PoisonError::into_inner) =
                String::from_utf8_lossy(line.trim_ascii()).into();
        }
        line.clear();
    }
}
