//! What a core says before it sees a game, and so cannot be asked for by the game's title. A copy of
//! the library is patched instead.

/// Its last byte is the number of the variant that this library is.
static MARK: [u8; 20] = *b"test core variant: -";

/// A patched copy of the library at [`core_path`](crate::core_path).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// Reads the game from its file, and not from memory.
    NeedsFile,
    /// Has version 2 of libretro's interface.
    OtherApi,
    /// Takes games for another console.
    OtherConsole,
    /// Is no libretro core: it has no `retro_api_version`.
    NoCore,
    /// Has melonDS's options for a recompiler. It loads no game with fast memory, and sets the last
    /// word of RAM to 1 if the recompiler is on.
    Recompiler,
}

impl Variant {
    /// The bytes of such a library, to be written to a file.
    ///
    /// # Panics
    ///
    /// If the core has not been built.
    pub fn library(self) -> Vec<u8> {
        let mut library = std::fs::read(crate::core_path()).expect("the core should be readable");
        let target: &[u8] = if self == Self::NoCore { b"retro_api_version" } else { &MARK };
        for end in target.len()..=library.len() {
            if library[..end].ends_with(target) {
                library[end - 1] = self.number();
            }
        }
        library
    }

    pub(crate) fn is_this_library(self) -> bool {
        // SAFETY: it is a byte of a static. Volatile, or the compiler would assume the unpatched one.
        unsafe { std::ptr::read_volatile(&MARK[MARK.len() - 1]) == self.number() }
    }

    fn number(self) -> u8 {
        b'0' + self as u8
    }
}
