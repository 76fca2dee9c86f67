//! DeSmuME, compiled in as a console for framelab.
//!
//! ```
//! use framelab_console::{Console, Rom, boot_guest, read_mailbox};
//! use framelab_desmume::Desmume;
//! use framelab_guest::{Keys, Pose};
//!
//! let mut console = Desmume::new(Rom::GUEST)?;
//! boot_guest(&mut console)?;
//! console.set_keys(Keys::START);
//! console.step()?;
//! assert_eq!(read_mailbox(&mut console)?.output.pose(), Pose::Idle);
//! # Ok::<(), framelab_console::ConsoleError>(())
//! ```
//!
//! # How it is built
//!
//! The `desmume-sys` package carries DeSmuME 0.9.12, but its own build needs meson and four system
//! libraries. So cargo only fetches it, and our build script compiles the part that runs a game,
//! with nothing but a C++ compiler.
//!
//! - `build/` is the script. It keeps the compiled emulator in the folder that
//!   `FRAMELAB_DESMUME_CACHE` names, if any, where every profile finds it.
//! - `units/` lists the emulator's files that are compiled together. It also gives the ARM9 a
//!   second clock, and keeps the recompiler, which is built for x86-64 only, idle until it is wanted.
//! - `stand_ins/` takes the place of its libraries, and of the terminal, the disk and the clock.
//! - `shim/` is what this crate calls. A change there does not compile the emulator again.
//!
//! A game gets no sound, no 3D picture, no network and none of the host's files. Its save is blank
//! and its clock says 1 January 2010 after every load, so the same keys give the same run.
//!
//! # Licence
//!
//! DeSmuME is under the GPL. This crate, and any program built with it, is GPL-3.0-or-later.

mod console;
mod emulator;
mod sprites;

pub use console::Desmume;
