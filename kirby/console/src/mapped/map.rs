//! A ROM map: where in RAM a game keeps its hero's state.

use std::ops::RangeInclusive;

use framelab_guest::{Facing, Fixed, Keys, Vector};

use crate::{Console, ConsoleError, Framing, Screen, in_main_ram};

/// What framelab must know of a game that keeps no mailbox.
#[derive(Clone, Debug, PartialEq)]
pub struct RomMap {
    /// The inputs that lead from power-on to play.
    pub boot: Vec<Press>,
    /// The hero's horizontal position.
    pub x: Number,
    /// His vertical position.
    pub y: Number,
    /// Which way he faces. Without this, he faces the way that he last moved.
    pub facing: Option<FacingFlag>,
    /// Where the screen's top left corner is, in a game in which he moves over the screen.
    pub camera: Option<Camera>,
    /// Where his feet are on the screen. With a camera, this is an offset from his position.
    pub feet: (i32, i32),
    /// The screen that he is on.
    pub screen: Screen,
    /// His hardware sprites.
    pub sprites: RangeInclusive<u8>,
    /// The 15-bit colour of the background, for a console that sees only the screen.
    pub backdrop: u16,
    /// The width and height of the body that can be hit.
    pub body: (u16, u16),
}

/// Keys, held for a while.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    /// The keys.
    pub keys: Keys,
    /// For how many frames they are held.
    pub frames: u32,
}

/// A number in the game's RAM.
#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    /// Its address, or that of the first pointer on the way to it.
    pub at: u32,
    /// For each pointer on the way, what to add to it.
    pub offsets: Vec<i32>,
    /// Its width and sign.
    pub kind: NumberType,
    /// What it grows by when the hero moves a pixel right or down.
    pub per_pixel: f64,
}

/// A little-endian integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are Rust's names")]
pub enum NumberType {
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
}

/// The number that says which way the hero faces.
#[derive(Clone, Debug, PartialEq)]
pub struct FacingFlag {
    /// Where the number is.
    pub number: Number,
    /// The bits of it that count.
    pub mask: i64,
    /// The value of those bits when he faces left.
    pub left: i64,
}

/// The position of the screen in the game's world.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    /// The screen's left edge.
    pub x: Number,
    /// The screen's top edge.
    pub y: Number,
}

/// What the game's RAM says of the hero.
#[derive(Clone, Debug)]
pub(super) struct HeroState {
    pub(super) position: Vector,
    pub(super) facing: Option<Facing>,
    pub(super) framing: Framing,
}

impl NumberType {
    /// The integer's size in bytes.
    pub fn bytes(self) -> usize {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::U32 | Self::I32 => 4,
        }
    }

    fn read(self, console: &mut dyn Console, address: u32) -> Result<i64, ConsoleError> {
        in_main_ram(address, self.bytes())?;
        let mut bytes = [0; 4];
        console.read_ram(address, &mut bytes[..self.bytes()])?;
        let bits = u32::from_le_bytes(bytes);
        Ok(match self {
            Self::U8 | Self::U16 | Self::U32 => bits.into(),
            Self::I8 => (bits as i8).into(),
            Self::I16 => (bits as i16).into(),
            Self::I32 => (bits as i32).into(),
        })
    }
}

impl Number {
    fn read(&self, console: &mut dyn Console) -> Result<i64, ConsoleError> {
        let mut address = self.at;
        for &offset in &self.offsets {
            address = (NumberType::U32.read(console, address)? as u32).wrapping_add_signed(offset);
        }
        self.kind.read(console, address)
    }

    fn length(&self, console: &mut dyn Console) -> Result<Fixed, ConsoleError> {
        let pixels = self.read(console)? as f64 / self.per_pixel;
        Ok(Fixed::from_raw((pixels * f64::from(Fixed::RAW_PER_PIXEL)).round() as i32))
    }
}

impl RomMap {
    pub(super) fn read_hero(&self, console: &mut dyn Console) -> Result<HeroState, ConsoleError> {
        let position = Vector { x: self.x.length(console)?, y: self.y.length(console)? };
        let mut feet = self.feet;
        if let Some(camera) = &self.camera {
            // Each in whole pixels, as a game works out where a sprite goes.
            feet.0 += position.x.pixels() - camera.x.length(console)?.pixels();
            feet.1 += position.y.pixels() - camera.y.length(console)?.pixels();
        }
        let facing = match &self.facing {
            None => None,
            Some(FacingFlag { number, mask, left }) => {
                let is_left = number.read(console)? & mask == left & mask;
                Some(if is_left { Facing::Left } else { Facing::Right })
            }
        };
        let Self { screen, backdrop, .. } = *self;
        let framing = Framing { screen, feet, sprites: self.sprites.clone(), backdrop };
        Ok(HeroState { position, facing, framing })
    }
}
