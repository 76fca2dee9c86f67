//! The name of a console.

use std::path::PathBuf;
use std::str::FromStr;

use framelab_sim::{UnknownName, same_name};

/// What runs the guest.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[non_exhaustive]
pub enum ConsoleChoice {
    /// DeSmuME, compiled in by the feature `desmume`.
    #[display("desmume")]
    Desmume,
    /// The guest game, compiled for this machine.
    #[display("native")]
    Native,
    /// The libretro core in this file.
    #[display("libretro:{}", _0.display())]
    Libretro(PathBuf),
}

impl Default for ConsoleChoice {
    /// The emulator, in a program that has it and has called [`host_consoles`](crate::host_consoles).
    /// Any other program gets the native console, since one process holds only one emulator.
    fn default() -> Self {
        if cfg!(feature = "desmume") && super::hosting::can_isolate() {
            Self::Desmume
        } else {
            Self::Native
        }
    }
}

impl ConsoleChoice {
    /// Parses the value of `--console`, and refuses an emulator that this build lacks.
    pub fn in_this_build(word: &str) -> Result<Self, String> {
        let missing = "this framelab was built without the emulator, by --no-default-features; it \
                       has native and libretro:PATH";
        Some(word.parse()?).filter(Self::is_built_in).ok_or(missing.to_owned())
    }

    /// False for the emulator, in a build without it.
    pub(super) fn is_built_in(&self) -> bool {
        cfg!(feature = "desmume") || *self != Self::Desmume
    }

    /// Its name in reports, which is the same wherever a core's file is.
    pub(crate) fn name(&self) -> String {
        let Self::Libretro(core) = self else { return self.to_string() };
        Self::Libretro(core.file_name().unwrap_or_default().into()).to_string()
    }
}

impl FromStr for ConsoleChoice {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        let (kind, core) = word.split_once(':').unwrap_or((word, ""));
        if same_name(kind, "libretro") {
            let core = Some(core).filter(|core| !core.is_empty()).map(super::with_home_expanded);
            return core.map(Self::Libretro).ok_or("name the core's file: libretro:PATH".into());
        }
        let named = [("desmume", Self::Desmume), ("native", Self::Native)];
        // The last entry never matches. It is there so that an error lists it.
        let listed = named.into_iter().chain([("libretro:PATH", Self::Native)]);
        UnknownName::choose("console", word, listed).map_err(|unknown| unknown.to_string())
    }
}
