//! Changing the mods while the game runs: saved files, lines of Lua, and fixes.

use std::io::{BufRead, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use framelab_scenarios::Change;
use framelab_script::{Edit, edits_on_disk, loaded_mods};
use framelab_sim::Notices;
use framelab_study::Run;
use indexmap::IndexSet;

use super::Recording;
use crate::repl::{REPL_HELP, Repl};
use crate::terminal::tell;

/// How often the mods' files are checked for edits.
const POLL_PERIOD: Duration = Duration::from_millis(150);

/// Applies changes to the mods between frames, and adds them to the recording.
#[derive(Default)]
pub struct LiveEditor<'a> {
    pub(super) recording: Option<&'a Recording>,
    repl: Option<(Repl, Receiver<String>)>,
    polled_at: Duration,
    /// The edits that the last poll found. They are applied once two polls agree, since an editor
    /// may be half-way through writing a file.
    pending_edits: Vec<Edit>,
    warnings_printed: usize,
}

impl<'a> LiveEditor<'a> {
    /// With `reads_stdin`, starts a REPL on standard input.
    pub fn new(recording: Option<&'a Recording>, reads_stdin: bool) -> Self {
        let repl = reads_stdin.then(|| {
            let (sender, lines) = mpsc::channel();
            std::thread::spawn(move || {
                let mut lines = std::io::stdin().lock().split(b'\n').map_while(Result::ok);
                lines.try_for_each(|it| {
                    sender.send(String::from_utf8_lossy(it.trim_ascii_end()).into_owned())
                })
            });
            _ = write!(std::io::stderr(), "{REPL_HELP}\n> ");
            (Repl::default(), lines)
        });
        Self { recording, repl, ..Self::default() }
    }

    /// Makes a change between two frames, and records it. Returns whether it worked.
    pub(super) fn apply(&self, run: &mut Run, change: Change) -> bool {
        let has_worked = change.make(run.world_mut()).is_ok();
        self.recording.iter().for_each(|file| file.add_change(run.now(), change.clone()));
        has_worked
    }

    /// Runs REPL lines, reloads saved mods and prints new warnings. `now` is real time. Returns a
    /// message for the window to show.
    pub(super) fn poll(&mut self, run: &mut Run, now: Duration) -> Option<String> {
        self.run_repl_lines(run);
        let mut message = None;
        // A replay ignores the disk: the recording holds its own files and edits.
        if now - self.polled_at >= POLL_PERIOD && !run.scenario().is_recording() {
            self.polled_at = now;
            message = self.reload_saved_mods(run);
            message.iter().for_each(tell);
        }
        let warnings = &run.world().resource::<Notices>().warnings()[self.warnings_printed..];
        warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
        self.warnings_printed += warnings.len();
        warnings.last().cloned().or(message)
    }

    fn reload_saved_mods(&mut self, run: &mut Run) -> Option<String> {
        let edits = edits_on_disk(run.world());
        if edits != self.pending_edits {
            self.pending_edits = edits;
            return None;
        }
        let names: IndexSet<String> = edits.iter().filter_map(|edit| edit.name.clone()).collect();
        edits.into_iter().for_each(|edit| _ = self.apply(run, Change::Edit(edit)));
        let mut reloaded = Vec::from_iter(names);
        reloaded.retain(|name| self.apply(run, Change::Reload(name.clone())));
        reloaded.retain(|name| loaded_mods(run.world()).contains(&(name.clone(), true)));
        (!reloaded.is_empty()).then(|| format!("Reloaded {}.", reloaded.join(", ")))
    }

    fn run_repl_lines(&mut self, run: &mut Run) {
        let Some((repl, lines)) = &mut self.repl else { return };
        for line in lines.try_iter() {
            let mut made = Vec::new();
            match repl.run_line(&line, run.world_mut(), &mut made) {
                Ok(text) if text.is_empty() => {}
                Ok(text) => tell(text),
                Err(cause) => tell(format_args!("error: {cause}")),
            }
            for change in made {
                self.recording.iter().for_each(|file| file.add_change(run.now(), change.clone()));
            }
            _ = write!(std::io::stderr(), "{}", repl.prompt());
        }
    }
}
