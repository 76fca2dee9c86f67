//! One build of the live lab: a scene with flags, read as the command line reads them.

use std::ffi::OsStr;

use framelab_scenarios::{ConsoleChoice, Overrides, SETTINGS, Scenario};
use framelab_sim::{Clock, UnknownName};
use framelab_study::Error;
use framelab_study::words::shell_word;
use serde::Deserialize;

const TABLE_FILE: &str = "my-mod.csv";

#[derive(Deserialize)]
pub(crate) struct Build {
    scene: String,
    /// Each without its dashes, with its value.
    flags: Vec<(String, String)>,
    /// A table of declared hooks, or nothing.
    table: String,
}

impl Build {
    fn has_table(&self) -> bool {
        !self.table.trim().is_empty()
    }

    pub(crate) fn scenario(&self) -> Result<Scenario, Error> {
        let Self { scene, table, .. } = self;
        let own = format!(", mod: {TABLE_FILE:?}, files: {{ {TABLE_FILE:?}: {table:?} }}");
        let text = format!(
            "(based_on: {scene:?}, console: native{})",
            if self.has_table() { &own } else { "" }
        );
        let (mut scenario, mut changes) = (Scenario::parse(scene, &text)?, Overrides::default());
        let flags = || SETTINGS.iter().filter_map(|it| Some((it.flag()?.0, it)));
        for (name, _) in &self.flags {
            let setting =
                UnknownName::choose("flag", name, flags()).map_err(|it| Error::input(name, it))?;
            let values = self.flags.iter().filter(|it| it.0 == *name).map(|it| OsStr::new(&it.1));
            setting.parse_into(&mut changes, &Vec::from_iter(values))?;
        }
        scenario.apply(changes)?;
        Ok(scenario)
    }

    /// The lines for a shell that play it with the installed program.
    pub(crate) fn command(&self) -> String {
        let flags =
            self.flags.iter().map(|(name, value)| format!(" --{name} {}", shell_word(value)));
        let run = format!(
            "framelab run {} --console native{}",
            shell_word(&self.scene),
            String::from_iter(flags)
        );
        if !self.has_table() {
            return run;
        }
        let lines =
            String::from_iter(self.table.lines().map(|line| format!(" {}", shell_word(line))));
        format!("printf '%s\\n'{lines} >{TABLE_FILE}\n{run} --mod {TABLE_FILE}")
    }
}

/// A module has no clock, no thread and no emulator.
pub(crate) fn check_runs_in_browser(scenario: &Scenario) -> Result<(), Error> {
    let has_own_thread = scenario.set.0.iter().any(|it| it.to_string() == "guest.thread=own");
    let needs = [
        (scenario.clock == Clock::Wall, "clock: wall"),
        (has_own_thread, "guest.thread=own"),
        (matches!(scenario.console, Some(ConsoleChoice::Libretro(_))), "console: libretro"),
    ];
    let refuse = |(_, what)| {
        Err(Error::input(what, "this needs the installed program, and cannot run in a browser"))
    };
    needs.into_iter().find(|it| it.0).map_or(Ok(()), refuse)
}
