//! A user's own melonDS or DeSmuME libretro core, as a [`Console`](framelab_console::Console).
//!
//! A core is native code in this process: it may print, hang or crash. A caller that must survive
//! that should run it in a child process.
//!
//! ```no_run
//! use framelab_console::{Rom, boot_guest};
//! use framelab_libretro::Libretro;
//!
//! let mut console = Libretro::open("melonds_libretro.so".as_ref(), Rom::GUEST)?;
//! let mailbox = boot_guest(&mut console)?;
//! # Ok::<(), framelab_console::ConsoleError>(())
//! ```

mod abi;
mod callbacks;
mod console;
mod core_file;
mod frontend;
mod game;
mod joypad;
mod library;
mod machine;
mod network;
mod options;
mod screens;

pub use console::Libretro;
pub use network::forbid_network;
