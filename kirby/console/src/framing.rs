//! Where on the console the hero's picture is.

use std::ops::RangeInclusive;

use framelab_guest::{BACKDROP, PICTURE_PIVOT, SCREEN_FEET};
use serde::{Deserialize, Serialize};

/// The width and height of each of the DS's screens, in pixels.
pub const SCREEN_SIZE: (i32, i32) = (256, 192);

/// One of the DS's two screens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Screen {
    /// The upper screen.
    #[default]
    Top,
    /// The touch screen.
    Bottom,
}

/// How to cut the hero's picture out of the screen. The default suits our own guest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Framing {
    /// The screen that the hero is on.
    pub screen: Screen,
    /// The middle of his feet on that screen, as (x, y). It may be off the screen.
    pub feet: (i32, i32),
    /// His hardware sprites, for a console that can see sprites.
    pub sprites: RangeInclusive<u8>,
    /// The 15-bit colour of the background, for a console that sees only the screen.
    pub backdrop: u16,
}

impl Default for Framing {
    fn default() -> Self {
        Self { screen: Screen::Top, feet: SCREEN_FEET, sprites: 0..=127, backdrop: BACKDROP }
    }
}

impl Framing {
    /// The picture's top left corner on the screen.
    pub fn corner(&self) -> (i32, i32) {
        // Far enough to be off the screen, and near enough that no sum overflows.
        let near = |coordinate: i32| coordinate.clamp(-1_000, 1_000);
        (near(self.feet.0) - PICTURE_PIVOT.0, near(self.feet.1) - PICTURE_PIVOT.1)
    }
}
