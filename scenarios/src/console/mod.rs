//! The console that a scenario asks for, with its game.

mod choice;
mod guest_settings;
mod hosting;
#[cfg(feature = "libretro")]
mod isolated;
mod rom_map;
mod settings;

use std::path::PathBuf;

use framelab_console::{Console, ConsoleError, MappedGame, Rom};
use framelab_sim::Failure;

pub use choice::ConsoleChoice;
pub(crate) use guest_settings::GuestSettings;
pub use hosting::host_consoles;

use crate::{InputError, Scenario, StartError};

impl Scenario {
    /// The name of the console that runs it.
    pub fn console_name(&self) -> String {
        self.console_in_use().name()
    }

    /// The file name of the user's ROM, if it has one.
    pub fn rom_name(&self) -> Option<String> {
        Some(self.rom.as_ref()?.file_name()?.to_string_lossy().into_owned())
    }

    /// Whether the native console would give its figures, which it does in a fraction of an emulator's time.
    pub fn plays_alike_on_native(&self) -> bool {
        let is_own_core = matches!(self.console, Some(ConsoleChoice::Libretro(_)));
        self.rom.is_none() && self.rom_map.is_none() && !is_own_core && !self.measures_time()
    }

    /// Leaves the emulator out if that changes no figure, and no setting asks for it.
    pub fn skip_needless_emulator(&mut self) {
        let is_asked_for = self.console.is_some() || self.tuned().guest.cpu() != Default::default();
        if self.plays_alike_on_native() && !is_asked_for {
            self.console = Some(ConsoleChoice::Native);
        }
    }

    /// The file name of its ROM map, if it has one.
    pub fn rom_map_name(&self) -> Option<String> {
        self.rom_map.as_ref().map(|map| map.from.file_name())
    }

    /// Whether it asks for the emulator in a build that lacks it, and gets the native console. A
    /// saved run must replay in any build, and the built-in guest is the same on both consoles.
    pub(crate) fn falls_back_to_native(&self) -> bool {
        self.rom.is_none() && self.console.as_ref().is_some_and(|it| !it.is_built_in())
    }

    fn console_in_use(&self) -> ConsoleChoice {
        if self.falls_back_to_native() {
            return ConsoleChoice::Native;
        }
        self.console.clone().unwrap_or_default()
    }

    pub(crate) fn open_console(&self) -> Result<Box<dyn Console>, ConsoleError> {
        let rom =
            self.rom.as_deref().map(framelab_sim::as_input).map_or(Ok(Rom::GUEST), Rom::open)?;
        let console = hosting::open(&self.console_in_use(), &rom)?;
        Ok(match &self.rom_map {
            Some(map) => Box::new(MappedGame::new(console, map.value.clone())),
            None => console,
        })
    }

    /// The error for a console that did not start, which names the file or the console at fault.
    pub(crate) fn console_error(&self, error: ConsoleError) -> StartError {
        let culprit = format!("the console `{}`", self.console_name());
        match (error, &self.rom_map) {
            (ConsoleError::Refused { file, cause }, _) => InputError::new(file, cause).into(),
            (error @ ConsoleError::OutsideRam { .. }, Some(map)) => {
                InputError::new(&map.document.name, format!("on {culprit}, {error}")).into()
            }
            (error, _) => {
                let place =
                    format!("booting {}", self.rom_name().unwrap_or(Rom::GUEST.to_string()));
                Failure { culprit, place, cause: error.to_string() }.into()
            }
        }
    }
}

/// Expands a leading `~/`. A shell does not do so in `libretro:~/core.so`, or in a scenario file.
fn with_home_expanded(path: &str) -> PathBuf {
    let in_home = path.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| path.into())
}
