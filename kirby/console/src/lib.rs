//! The hidden DS that runs the mod's guest game, behind one trait for every emulator.
//!
//! ```
//! use framelab_console::{Console, NativeConsole, boot_guest, read_mailbox};
//! use framelab_guest::{Keys, Pose};
//!
//! let mut console = NativeConsole::default();
//! boot_guest(&mut console)?;
//! console.set_keys(Keys::START);
//! console.step()?;
//! assert_eq!(read_mailbox(&mut console)?.output.pose(), Pose::Idle);
//! # Ok::<(), framelab_console::ConsoleError>(())
//! ```

mod console;
mod cpu;
mod framing;
#[cfg(feature = "isolated")]
mod isolated;
mod mailbox;
mod mapped;
mod native;
mod rom;

pub use console::{Console, ConsoleError, MAIN_RAM, in_main_ram};
pub use cpu::CpuOptions;
pub use framing::{Framing, SCREEN_SIZE, Screen};
#[cfg(feature = "isolated")]
pub use isolated::{Isolated, serve};
pub use mailbox::{boot_guest, post_input, read_mailbox};
pub use mapped::{Camera, FacingFlag, MappedGame, Number, NumberType, Press, RomMap};
pub use native::NativeConsole;
pub use rom::Rom;
