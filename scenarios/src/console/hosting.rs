//! Which process a console runs in.
//!
//! Our own ROM on our own emulator runs in ours. A user's ROM or core may crash, hang or print,
//! so it gets a process of its own: this same program, started again.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use framelab_console::{Console, ConsoleError, Isolated, NativeConsole, Rom};
use framelab_libretro::Libretro;

use super::ConsoleChoice;

/// The core's path and the ROM's follow it. An empty one means the built-in one.
const SERVE_FLAG: &str = "--serve-console";

static IS_ON: AtomicBool = AtomicBool::new(false);

/// Lets consoles run in processes of their own. Call it first in `main`, and if it gives an exit
/// code, return that: this process was one of those.
///
/// Without it, every console runs in the caller's process, which can hold one emulator of each kind.
pub fn host_consoles() -> Option<ExitCode> {
    let args: Vec<OsString> = std::env::args_os().skip(1).collect();
    match &args[..] {
        [flag, core, rom] if flag == SERVE_FLAG => {
            let served = framelab_console::serve(|| {
                let rom = if rom.is_empty() { Rom::GUEST } else { Rom::open(Path::new(rom))? };
                open_emulator((!core.is_empty()).then_some(Path::new(core)), rom)
            });
            Some(if served.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
        }
        _ => {
            IS_ON.store(true, Relaxed);
            None
        }
    }
}

pub(super) fn is_on() -> bool {
    IS_ON.load(Relaxed)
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
        ConsoleChoice::Libretro(core) => Some(core.as_path()),
    };
    let is_all_ours = core.is_none() && *rom == Rom::GUEST;
    if is_all_ours || !is_on() {
        match open_emulator(core, rom.clone()) {
            Err(ConsoleError::InUse) if is_on() => {}
            opened => return opened,
        }
    }
    open_apart(core, rom)
}

fn open_apart(core: Option<&Path>, rom: &Rom) -> Result<Box<dyn Console>, ConsoleError> {
    let program = std::env::current_exe().map_err(|it| ConsoleError::Failed(it.to_string()))?;
    let mut command = Command::new(program);
    command.arg(SERVE_FLAG).args([core, rom.path()].map(|it| it.unwrap_or(Path::new(""))));
    match (Isolated::start(command), core) {
        (Ok(console), _) => Ok(Box::new(console)),
        // A damaged library crashes whoever opens it.
        (Err(ConsoleError::Failed(cause)), Some(core)) => {
            Err(ConsoleError::refused(core.display(), format!("not a working core: {cause}")))
        }
        (Err(error), _) => Err(error),
    }
}

fn open_emulator(core: Option<&Path>, rom: Rom) -> Result<Box<dyn Console>, ConsoleError> {
    match core {
        Some(core) => Ok(Box::new(Libretro::open(core, rom)?)),
        #[cfg(feature = "desmume")]
        None => Ok(Box::new(framelab_desmume::Desmume::new(rom)?)),
        #[cfg(not(feature = "desmume"))]
        None => Err(ConsoleError::refused(
            rom,
            "this build has no emulator of its own; pass --console libretro:PATH",
        )),
    }
}
