//! A console in a process of its own, which is this same program, started again.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitCode};

use framelab_console::{Console, ConsoleError, Isolated, Rom};

use super::hosting::open_emulator;

/// The core's path and the ROM's path follow this flag. An empty path means the built-in one.
const SERVE_FLAG: &str = "--serve-console";

/// If this process was started to be a console, serves as one, and gives the exit code.
pub(super) fn serve_if_asked() -> Option<ExitCode> {
    let args: Vec<OsString> = std::env::args_os().skip(1).collect();
    let [flag, core, rom] = &args[..] else { return None };
    (flag == SERVE_FLAG).then(|| {
        let served = framelab_console::serve(|| {
            let rom = if rom.is_empty() { Rom::GUEST } else { Rom::open(Path::new(rom))? };
            let core = (!core.is_empty()).then_some(Path::new(core));
            if let Some(core) = core {
                framelab_libretro::forbid_network()
                    .map_err(|cause| ConsoleError::refused(core.display(), cause))?;
            }
            open_emulator(core, rom)
        });
        if served.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    })
}

pub(super) fn open(core: Option<&Path>, rom: &Rom) -> Result<Box<dyn Console>, ConsoleError> {
    let program = std::env::current_exe().map_err(|it| ConsoleError::Failed(it.to_string()))?;
    let mut command = Command::new(program);
    command.arg(SERVE_FLAG).args([core, rom.path()].map(|it| it.unwrap_or(Path::new(""))));
    match (Isolated::start(command), core) {
        (Ok(console), _) => Ok(Box::new(console)),
        // A damaged library crashes the process that opens it.
        (Err(ConsoleError::Failed(cause)), Some(core)) => {
            Err(ConsoleError::refused(core.display(), format!("not a working core: {cause}")))
        }
        (Err(error), _) => Err(error),
    }
}
