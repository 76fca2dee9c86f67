//! The ROM map file. docs/console.md describes it.

use framelab_console::{
    Camera, FacingFlag, Framing, MAIN_RAM, Number, NumberType, Press, RomMap, Screen, in_main_ram,
};
use framelab_guest::Keys;
use serde::Deserialize;

use crate::loaded::FileFormat;
use crate::read::word::Written;
use crate::read::{Bounded, Document, Version};
use crate::{Catalogue, Choice, InputError};

/// Ten minutes of the game.
const MOST_BOOT_FRAMES: u64 = 36_000;
const MOST_POINTERS: usize = 8;
/// The size in pixels of the built-in guest's body. A host creature's is about the same.
const DEFAULT_BODY: (u16, u16) = (30, 30);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "RomMap")]
struct MapFile {
    #[serde(default, rename = "version")]
    _version: Version,
    #[serde(default, rename = "about")]
    _about: String,
    #[serde(default)]
    boot: Vec<PressFile>,
    x: CheckedNumber,
    y: CheckedNumber,
    facing: Option<FacingFile>,
    camera: Option<CameraFile>,
    #[serde(default)]
    feet: Option<(i16, i16)>,
    screen: Option<Written<Screen>>,
    sprites: Option<(Bounded<0, 127>, Bounded<0, 127>)>,
    backdrop: Option<u32>,
    body: Option<(Bounded<1, 64>, Bounded<1, 64>)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PressFile {
    #[serde(default)]
    hold: Vec<Written<Keys>>,
    frames: Bounded<1, MOST_BOOT_FRAMES>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NumberFile {
    at: Address,
    #[serde(default)]
    offsets: Vec<i32>,
    #[serde(rename = "type")]
    kind: Written<NumberType>,
    per_pixel: Option<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FacingFile {
    at: Address,
    #[serde(default)]
    offsets: Vec<i32>,
    #[serde(rename = "type")]
    kind: Written<NumberType>,
    mask: Option<i64>,
    left: i64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CameraFile {
    x: CheckedNumber,
    y: CheckedNumber,
}

/// The address of a byte of main RAM.
#[derive(Deserialize)]
#[serde(try_from = "i64")]
struct Address(u32);

impl TryFrom<i64> for Address {
    type Error = String;

    fn try_from(address: i64) -> Result<Self, String> {
        u32::try_from(address).ok().filter(|it| MAIN_RAM.contains(it)).map(Self).ok_or_else(|| {
            let (first, last) = (MAIN_RAM.start, MAIN_RAM.end - 1);
            format!("{address:#010x} is outside main RAM, which is {first:#010x} to {last:#010x}")
        })
    }
}

/// A number, checked as it is read so that an error has its place.
#[derive(Deserialize)]
#[serde(try_from = "NumberFile")]
struct CheckedNumber(Number);

impl TryFrom<NumberFile> for CheckedNumber {
    type Error = String;

    fn try_from(file: NumberFile) -> Result<Self, String> {
        let NumberFile { at: Address(at), offsets, kind: Written(kind), per_pixel } = file;
        let per_pixel = per_pixel.unwrap_or(1.0);
        let first_read = if offsets.is_empty() { kind } else { NumberType::U32 };
        in_main_ram(at, first_read.bytes()).map_err(|outside| outside.to_string())?;
        if !per_pixel.is_normal() {
            Err(format!("`per_pixel` must be a number other than 0, not {per_pixel}"))
        } else if offsets.len() > MOST_POINTERS {
            Err(format!("`offsets` may follow at most {MOST_POINTERS} pointers"))
        } else {
            Ok(Self(Number { at, offsets, kind, per_pixel }))
        }
    }
}

impl FacingFile {
    fn check(self) -> Result<FacingFlag, String> {
        let Self { at, offsets, kind, mask, left } = self;
        let CheckedNumber(number) = NumberFile { at, offsets, kind, per_pixel: None }.try_into()?;
        // So that -1 and 0xFF are the same byte, whichever sign the type has.
        let all_bits = (1 << (8 * number.kind.bytes())) - 1;
        Ok(FacingFlag { number, mask: mask.unwrap_or(all_bits) & all_bits, left })
    }
}

impl FileFormat for RomMap {
    const FOLDER: &'static str = "rom_map";
    const BUILT_IN: Option<Catalogue> = None;

    fn parse(document: &Document) -> Result<Self, InputError> {
        let file: MapFile = document.parse()?;
        if file.boot.iter().map(|press| press.frames.whole()).sum::<u64>() > MOST_BOOT_FRAMES {
            let cause = format!("these inputs take over {MOST_BOOT_FRAMES} frames");
            return Err(document.error_at("boot", cause));
        }
        let default = Framing::default();
        let sprites =
            file.sprites.map_or(default.sprites, |(a, b)| a.whole() as u8..=b.whole() as u8);
        if sprites.is_empty() {
            return Err(document.error_at("sprites", "give the first sprite, and then the last"));
        }
        if file.backdrop > Some(0xFF_FFFF) {
            return Err(document.error_at("backdrop", "expected a colour as 0xRRGGBB"));
        }
        let feet = file.feet.or(file.camera.as_ref().map(|_| (0, 0))).ok_or_else(|| {
            let cause =
                "say where the hero is on the screen: with `feet: (X, Y)`, or with a `camera`";
            InputError::new(&document.name, cause)
        })?;
        let press = |press: &PressFile| Press {
            keys: press.hold.iter().fold(Keys::NONE, |keys, key| keys | key.0),
            frames: press.frames.whole() as u32,
        };
        let facing = file.facing.map(FacingFile::check).transpose();
        Ok(RomMap {
            boot: file.boot.iter().map(press).collect(),
            x: file.x.0,
            y: file.y.0,
            facing: facing.map_err(|cause| document.error_at("facing", cause))?,
            camera: file.camera.map(|CameraFile { x, y }| Camera { x: x.0, y: y.0 }),
            feet: (feet.0.into(), feet.1.into()),
            screen: file.screen.map_or(default.screen, |it| it.0),
            sprites,
            backdrop: file.backdrop.map_or(default.backdrop, five_bits_a_channel),
            body: file.body.map_or(DEFAULT_BODY, |(a, b)| (a.whole() as u16, b.whole() as u16)),
        })
    }
}

fn five_bits_a_channel(colour: u32) -> u16 {
    let [_, red, green, blue] = colour.to_be_bytes().map(|channel| u16::from(channel >> 3));
    red | green << 5 | blue << 10
}

impl Choice for Keys {
    const KIND: &'static str = "button";
    const ALL: &'static [(&'static str, Self)] = &[
        ("A", Self::A),
        ("B", Self::B),
        ("L", Self::L),
        ("R", Self::R),
        ("Start", Self::START),
        ("Select", Self::SELECT),
        ("Left", Self::LEFT),
        ("Right", Self::RIGHT),
        ("Up", Self::UP),
        ("Down", Self::DOWN),
    ];
}

impl Choice for NumberType {
    const KIND: &'static str = "type";
    const ALL: &'static [(&'static str, Self)] = &[
        ("u8", Self::U8),
        ("i8", Self::I8),
        ("u16", Self::U16),
        ("i16", Self::I16),
        ("u32", Self::U32),
        ("i32", Self::I32),
    ];
}

impl Choice for Screen {
    const KIND: &'static str = "screen";
    const ALL: &'static [(&'static str, Self)] = &[("top", Self::Top), ("bottom", Self::Bottom)];
}
