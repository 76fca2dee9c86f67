//! What the core does differently when the game's title asks for it.

/// The frame on which a core aborts, hangs, stalls or shuts down. The first frame is 1, and boots.
pub const FAULTY_FRAME: u32 = 30;
/// The line that [`Quirk::Prints`] prints.
pub const PRINTED: &str = "the test core has something to say";

/// The first 11 bytes of a title that asks for a quirk. The twelfth is its number.
const TITLE_START: &[u8] = b"TEST QUIRK ";

/// A way to differ from a well-behaved core that draws XRGB8888.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk {
    /// Gives no access to RAM.
    NoRam,
    /// Gives access to RAM only once it has run a frame.
    LateRam,
    /// Names no pixel format, which means 0RGB1555.
    Xrgb1555,
    /// Draws RGB565.
    Rgb565,
    /// Draws XRGB8888, as with no quirk.
    Xrgb8888,
    /// Shows the top screen alone.
    OneScreen,
    /// Prints [`PRINTED`] to stdout and stderr as it loads the game, and on each frame.
    Prints,
    /// Aborts the process on [`FAULTY_FRAME`].
    Aborts,
    /// Never returns from [`FAULTY_FRAME`].
    Hangs,
    /// Steps the guest no more from [`FAULTY_FRAME`] on.
    Stalls,
    /// Asks to be shut down on [`FAULTY_FRAME`].
    ShutsDown,
    /// Will not load the game.
    RefusesGame,
    /// Will not load the game if it can open a UDP port on this machine.
    TriesNetwork,
}

impl Quirk {
    const ALL: [Self; 13] = [
        Self::NoRam,
        Self::LateRam,
        Self::Xrgb1555,
        Self::Rgb565,
        Self::Xrgb8888,
        Self::OneScreen,
        Self::Prints,
        Self::Aborts,
        Self::Hangs,
        Self::Stalls,
        Self::ShutsDown,
        Self::RefusesGame,
        Self::TriesNetwork,
    ];

    /// The guest's ROM, with a title that asks for this quirk.
    pub fn rom(self) -> Vec<u8> {
        let title = self.title();
        [&title, &framelab_guest::ROM[title.len()..]].concat()
    }

    pub(crate) fn asked_by(rom: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|quirk| rom.starts_with(&quirk.title()))
    }

    fn title(self) -> Vec<u8> {
        [TITLE_START, &[b'A' + self as u8]].concat()
    }
}
