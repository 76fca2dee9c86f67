//! A core behind the [`Console`] trait.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use framelab_console::{Console, ConsoleError, CpuOptions, Framing, Rom, in_main_ram};
use framelab_guest::{Keys, Picture};

use crate::frontend::{Claim, frontend};
use crate::game::Game;
use crate::library::Library;
use crate::machine::Machine;
use crate::options::Options;

/// A libretro core for the DS, with a game in it. A process can have one at a time.
///
/// The core sees no BIOS and no save of the user's. Its own files go to a temporary folder, which
/// each [`load`](Console::load) starts afresh and which is removed on drop.
pub struct Libretro {
    name: String,
    /// The core's file as the user wrote it, for messages.
    file: PathBuf,
    absolute_file: PathBuf,
    /// The name and version that the core reports.
    title: String,
    rom: Rom,
    /// `None` after a `load` that failed.
    machine: Option<Machine>,
    has_run: bool,
    /// Whether its RAM or its options are no longer those that it was switched on with.
    was_changed: bool,
    recompiles: bool,
    /// The last field, so that it is released only once the machine is gone.
    _claim: Claim,
}

impl Libretro {
    /// Loads the core in the file `core`, and `rom` into it. A bare file name is one in the working
    /// folder.
    ///
    /// A core that hides the DS's RAM opens too: only reading and writing RAM are refused.
    pub fn open(core: &Path, rom: Rom) -> Result<Self, ConsoleError> {
        let unreadable = |error| format!("cannot read it: {error}");
        let mut console = Self {
            name: format!("libretro:{}", core.file_name().unwrap_or_default().display()),
            file: core.to_owned(),
            absolute_file: std::path::absolute(core)
                .map_err(|error| ConsoleError::refused(core.display(), unreadable(error)))?,
            title: String::new(),
            rom,
            machine: None,
            has_run: false,
            was_changed: false,
            recompiles: false,
            _claim: Claim::take()?,
        };
        console.restart()?;
        Ok(console)
    }

    /// Unloads the library too. A reset would keep the save, and DeSmuME cannot start twice on the
    /// same globals.
    fn restart(&mut self) -> Result<(), ConsoleError> {
        (self.machine, self.has_run, self.was_changed) = (None, false, false);
        let library = Library::open(&self.absolute_file)
            .map_err(|cause| ConsoleError::refused(self.file.display(), cause))?;
        self.title.clone_from(&library.title);
        let game = Game::copy_to_folder(&self.rom, library.needs_file)?;
        // SAFETY: this console holds the claim, and has just dropped its last machine.
        let machine = unsafe { Machine::switch_on(library, game, Options::new(self.recompiles)) };
        let unloadable = || self.refusal(format_args!("would not load {}", self.rom));
        self.machine = Some(machine.ok_or_else(unloadable)?);
        Ok(())
    }

    fn machine(&mut self) -> Result<&mut Machine, ConsoleError> {
        let failed = |what| ConsoleError::Failed(format!("{}: {what}", self.file.display()));
        match &mut self.machine {
            None => Err(failed("the core has no game, since its last load failed")),
            Some(_) if frontend().is_shut_down => Err(failed("the core shut itself down")),
            Some(machine) => Ok(machine),
        }
    }

    fn with_ram(&mut self, work: impl FnOnce(&mut [u8])) -> Result<(), ConsoleError> {
        // Some cores build their DS on the first frame, and only running it tells them from those
        // that never show RAM.
        if !self.has_run && self.machine()?.ram().is_none() {
            self.step()?;
        }
        self.machine()?.ram().map(work).ok_or_else(|| {
            self.refusal(
                "gives no access to the DS's RAM. Use a core that exposes system RAM, such as \
                 melonDS 0.9.3 or a recent DeSmuME",
            )
        })
    }

    /// An error whose message is the core's name followed by `action`.
    fn refusal(&self, action: impl Display) -> ConsoleError {
        ConsoleError::refused(self.file.display(), format_args!("{} {action}", self.title))
    }
}

impl Console for Libretro {
    fn name(&self) -> &str {
        &self.name
    }

    /// Only the recompilers of melonDS and DeSmuME are known, and no option for a clock.
    fn set_cpu(&mut self, wanted: CpuOptions) -> Result<CpuOptions, ConsoleError> {
        let recompiler = wanted.recompiler && frontend().options.has_recompiler();
        self.was_changed |= std::mem::replace(&mut self.recompiles, recompiler) != recompiler;
        Ok(CpuOptions { recompiler, double_clock: false })
    }

    fn load(&mut self) -> Result<(), ConsoleError> {
        self.set_keys(Keys::NONE);
        let is_as_new = !self.has_run && !self.was_changed && self.machine().is_ok();
        if is_as_new { Ok(()) } else { self.restart() }
    }

    fn set_keys(&mut self, keys: Keys) {
        frontend().keys = keys;
    }

    fn step(&mut self) -> Result<(), ConsoleError> {
        self.machine()?.run_frame();
        self.has_run = true;
        // The frame may have shut it down.
        self.machine().map(drop)
    }

    /// If the core shows no RAM before its first frame, this runs that frame.
    fn read_ram(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), ConsoleError> {
        let range = in_main_ram(address, bytes.len())?;
        self.with_ram(|ram| bytes.copy_from_slice(&ram[range]))
    }

    /// If the core shows no RAM before its first frame, this runs that frame.
    fn write_ram(&mut self, address: u32, bytes: &[u8]) -> Result<(), ConsoleError> {
        let range = in_main_ram(address, bytes.len())?;
        self.was_changed = true;
        self.with_ram(|ram| ram[range].copy_from_slice(bytes))
    }

    /// A core shows no sprites, so all that is not the backdrop counts as the hero.
    fn read_picture(
        &mut self,
        framing: &Framing,
        picture: &mut Picture,
    ) -> Result<(), ConsoleError> {
        self.machine()?;
        frontend().screens.cut(framing, picture).map_err(|action| self.refusal(action))
    }
}

impl fmt::Debug for Libretro {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { file, title, rom, .. } = self;
        write!(f, "Libretro({title} from {}, with {rom})", file.display())
    }
}
