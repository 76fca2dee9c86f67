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
use crate::repl::{HELP, Repl};
use crate::terminal::tell;

const LOOK_PERIOD: Duration = Duration::from_millis(150);

#[derive(Default)]
pub struct Workbench<'a> {
    pub(super) recording: Option<&'a Recording>,
    repl: Option<(Repl, Receiver<String>)>,
    looked_at: Duration,
    /// What the last look found. An editor may have been half-way through writing it.
    unsettled: Vec<Edit>,
    warnings_told: usize,
}

impl<'a> Workbench<'a> {
    pub fn new(recording: Option<&'a Recording>, reads_stdin: bool) -> Self {
        let repl = reads_stdin.then(|| {
            let (sender, lines) = mpsc::channel();
            std::thread::spawn(move || {
                let mut lines = std::io::stdin().lock().split(b'\n').map_while(Result::ok);
                lines.try_for_each(|it| {
                    sender.send(String::from_utf8_lossy(it.trim_ascii_end()).into_owned())
                })
            });
            _ = write!(std::io::stderr(), "{HELP}\n> ");
            (Repl::default(), lines)
        });
        Self { recording, repl, ..Self::default() }
    }

    /// Makes a change between two frames, and records it. Says whether it worked.
    pub(super) fn make(&self, run: &mut Run, change: Change) -> bool {
        let has_worked = change.make(run.world_mut()).is_ok();
        self.recording.iter().for_each(|file| file.add_change(run.now(), change.clone()));
        has_worked
    }

    /// Does what has come up by `now`, which is real time. Gives the news, for the window.
    pub(super) fn work(&mut self, run: &mut Run, now: Duration) -> Option<String> {
        self.answer_lines(run);
        let mut news = None;
        // A recording has its own files, and its own edits.
        if now - self.looked_at >= LOOK_PERIOD && !run.scenario().is_recording() {
            self.looked_at = now;
            news = self.reload_what_was_saved(run);
            news.iter().for_each(tell);
        }
        let warnings = &run.world().resource::<Notices>().warnings()[self.warnings_told..];
        warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
        self.warnings_told += warnings.len();
        warnings.last().cloned().or(news)
    }

    fn reload_what_was_saved(&mut self, run: &mut Run) -> Option<String> {
        let edits = edits_on_disk(run.world());
        if edits != self.unsettled {
            self.unsettled = edits;
            return None;
        }
        let names: IndexSet<String> = edits.iter().filter_map(|edit| edit.name.clone()).collect();
        edits.into_iter().for_each(|edit| _ = self.make(run, Change::Edit(edit)));
        let reloaded =
            names.into_iter().filter(|name| self.make(run, Change::Reload(name.clone())));
        let reloaded: Vec<String> = reloaded.collect();
        let is_on = |name: &String| loaded_mods(run.world()).contains(&(name.clone(), true));
        let reloaded: Vec<String> = reloaded.into_iter().filter(is_on).collect();
        (!reloaded.is_empty()).then(|| format!("Reloaded {}.", reloaded.join(", ")))
    }

    fn answer_lines(&mut self, run: &mut Run) {
        let Some((repl, lines)) = &mut self.repl else { return };
        for line in lines.try_iter() {
            let mut made = Vec::new();
            match repl.take(&line, run.world_mut(), &mut made) {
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
