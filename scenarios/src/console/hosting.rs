//! Which process a console runs in.
//!
//! The built-in ROM on the built-in emulator runs in this process. A user's ROM or core may crash,
//! hang or print, so it gets a process of its own. That needs the feature `libretro`.

use std::path::Path;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use framelab_console::{Console, ConsoleError, NativeConsole, Rom};

use super::ConsoleChoice;

static CAN_ISOLATE: AtomicBool = AtomicBool::new(false);

/// Lets consoles run in processes of their own. Call it first in `main`. If it gives an exit code,
/// this process was started as a console and is done: return that code.
///
/// Without this call, or without the feature `libretro`, every console runs in the caller's
/// process, which can hold one emulator of each kind.
pub fn host_consoles() -> Option<ExitCode> {
    #[cfg(feature = "libretro")]
    if let Some(code) = super::isolated::serve_if_asked() {
        return Some(code);
    }
    CAN_ISOLATE.store(cfg!(feature = "libretro"), Relaxed);
    None
}

pub(super) fn can_isolate() -> bool {
    CAN_ISOLATE.load(Relaxed)
}

pub(super) fn open(choice: &ConsoleChoice, rom: &Rom) -> Result<Box<dyn Console>, ConsoleError> {
    let core = match choice {
        ConsoleChoice::Native if *rom == Rom::GUEST => return Ok(Box::<NativeConsole>::default()),
        ConsoleChoice::Native => {
            let emulators = if cfg!(feature = "desmume") { "desmume or " } else { "" };
            let cause = format!(
                "the console `native` has no emulator; pass --console {emulators}libretro:PATH"
            );
            return Err(ConsoleError::refused(rom, cause));
        }
        ConsoleChoice::Desmume => None,
        ConsoleChoice::Libretro(core) => Some(framelab_sim::as_input(core)),
    };
    #[cfg(feature = "libretro")]
    if can_isolate() {
        let is_all_built_in = core.is_none() && *rom == Rom::GUEST;
        return match is_all_built_in.then(|| open_emulator(core, rom.clone())) {
            None | Some(Err(ConsoleError::InUse)) => super::isolated::open(core, rom),
            Some(opened) => opened,
        };
    }
    open_emulator(core, rom.clone())
}

/// Opens the libretro `core`, or else the built-in emulator, in this process.
pub(super) fn open_emulator(
    core: Option<&Path>,
    rom: Rom,
) -> Result<Box<dyn Console>, ConsoleError> {
    match core {
        #[cfg(feature = "libretro")]
        Some(core) => Ok(Box::new(framelab_libretro::Libretro::open(core, rom)?)),
        #[cfg(not(feature = "libretro"))]
        Some(core) => Err(ConsoleError::refused(
            core.display(),
            "this build cannot load a core; it needs the feature `libretro`",
        )),
        #[cfg(feature = "desmume")]
        None => Ok(Box::new(framelab_desmume::Desmume::new(rom)?)),
        #[cfg(not(feature = "desmume"))]
        None => Err(ConsoleError::refused(
            rom,
            "this build has no emulator of its own; pass --console libretro:PATH",
        )),
    }
}
