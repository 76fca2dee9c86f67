//! The emulator as a [`Console`].

use framelab_console::{Console, ConsoleError, CpuOptions, Framing, Rom, Screen, in_main_ram};
use framelab_guest::{Keys, OPAQUE, Picture};

use crate::emulator::{Emulator, Running};
use crate::sprites;

/// A DS in DeSmuME. A process can have one at a time.
pub struct Desmume {
    emulator: Emulator,
    rom: Rom,
    keys: Keys,
    paints: bool,
}

impl Desmume {
    /// A console that is switched off, with `rom` in its slot.
    ///
    /// # Errors
    ///
    /// [`ConsoleError::InUse`] while another console exists in this process.
    pub fn new(rom: Rom) -> Result<Self, ConsoleError> {
        let emulator = Emulator::claim().ok_or(ConsoleError::InUse)?;
        Ok(Self { emulator, rom, keys: Keys::NONE, paints: false })
    }

    /// Whether the steps from now on paint the screens. At first they do not: the hero's picture
    /// comes from the sprites' memory, and painting is most of a frame's time.
    pub fn set_painting(&mut self, paints: bool) {
        self.paints = paints;
    }

    /// A screen as it was last painted, or white if it never was: 192 rows of 256 15-bit pixels,
    /// with red in the low bits.
    pub fn screen(&mut self, screen: Screen) -> Result<Vec<u16>, ConsoleError> {
        Ok(self.running()?.screen(screen).iter().map(|pixel| pixel & !OPAQUE).collect())
    }

    pub(crate) fn running(&mut self) -> Result<Running<'_>, ConsoleError> {
        let off = || ConsoleError::Failed("the console is not switched on".to_owned());
        self.emulator.running().ok_or_else(off)
    }
}

impl std::fmt::Debug for Desmume {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Desmume").field("rom", &self.rom).finish_non_exhaustive()
    }
}

impl Console for Desmume {
    fn name(&self) -> &str {
        "desmume"
    }

    /// The recompiler needs x86-64, and a system that lets a program run code which it has written.
    /// It does not notice code that [`Self::write_ram`] replaces.
    fn set_cpu(&mut self, wanted: CpuOptions) -> Result<CpuOptions, ConsoleError> {
        Ok(self.emulator.set_cpu(wanted))
    }

    fn load(&mut self) -> Result<(), ConsoleError> {
        self.emulator.unload();
        self.keys = Keys::NONE;
        let bytes = self.rom.read()?;
        self.emulator.load(bytes).map_err(|cause| ConsoleError::refused(&self.rom, cause))
    }

    fn set_keys(&mut self, keys: Keys) {
        self.keys = keys;
    }

    fn step(&mut self) -> Result<(), ConsoleError> {
        let Self { keys, paints, .. } = *self;
        self.running()?.step(keys, paints).map_err(ConsoleError::Failed)
    }

    fn read_ram(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), ConsoleError> {
        let range = in_main_ram(address, bytes.len())?;
        bytes.copy_from_slice(&self.running()?.main_ram()[range]);
        Ok(())
    }

    fn write_ram(&mut self, address: u32, bytes: &[u8]) -> Result<(), ConsoleError> {
        let range = in_main_ram(address, bytes.len())?;
        self.running()?.main_ram()[range].copy_from_slice(bytes);
        Ok(())
    }

    fn read_picture(
        &mut self,
        framing: &Framing,
        picture: &mut Picture,
    ) -> Result<(), ConsoleError> {
        sprites::draw(&self.running()?.sprites(framing.screen), framing, picture);
        Ok(())
    }
}
