//! Random sprites of each kind, against the emulator's own painter.

use std::sync::{Mutex, PoisonError};

use framelab_console::{Console, Framing, Rom, SCREEN_SIZE, Screen, boot_guest};
use framelab_guest::{BACKDROP, OPAQUE, PICTURE_PIVOT, PICTURE_SIZE, Picture};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::Desmume;

// DISPCNT.
const SHOWN: u32 = 0x1_1000;
const TILES_IN_A_ROW: u32 = 1 << 4;
const WIDE_SHEET: u32 = 1 << 5;
const BITMAPS_IN_A_ROW: u32 = 1 << 6;
const EXTENDED_PALETTES: u32 = 1 << 31;

// A sprite's first attribute.
const PLAIN: u16 = 0;
const AFFINE: u16 = 1 << 8;
const HIDDEN: u16 = 1 << 9;
const DOUBLED: u16 = AFFINE | 1 << 9;
const TRANSLUCENT: u16 = 1 << 10;
const WINDOW: u16 = 2 << 10;
const BITMAP: u16 = 3 << 10;
const FULL_COLOUR: u16 = 1 << 13;

const POWER_CONTROL: u32 = 0x0400_0304;
const VIDEO_BANKS: u32 = 0x0400_0240;

/// A console whose video memory and palettes are noise, and whose processors leave them alone.
struct NoisyConsole {
    console: Desmume,
    random: ChaCha8Rng,
}

fn in_studio(work: impl FnOnce(&mut NoisyConsole)) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let console = Desmume::new(Rom::GUEST).unwrap();
    let mut noisy = NoisyConsole { console, random: ChaCha8Rng::seed_from_u64(5) };
    boot_guest(&mut noisy.console).unwrap();
    noisy.console.set_painting(true);
    // With no interrupt enabled, the guest never wakes.
    noisy.write(0x0400_0210, &[0]);
    // Every bank where the processor can fill it.
    noisy.write(VIDEO_BANKS, &[0x8080, 0x8080, 0x8080, 0x0380, 0x8080]);
    noisy.fill_with_noise(0x0680_0000, 0xA_4000);
    noisy.fill_with_noise(0x0500_0000, 0x800);
    [0x0500_0000, 0x0500_0400].into_iter().for_each(|at| noisy.write(at, &[BACKDROP]));
    // A and B hold the main engine's sprites and F their palettes; D and I the other engine's.
    noisy.write(VIDEO_BANKS, &[0x8A82, 0x8400, 0x8500, 0x0300, 0x8300]);
    work(&mut noisy);
}

impl NoisyConsole {
    fn write(&mut self, address: u32, values: &[u16]) {
        self.console.running().unwrap().write(address, values);
    }

    fn fill_with_noise(&mut self, address: u32, bytes: usize) {
        let mut noise = vec![0_u16; bytes / 2];
        self.random.fill(&mut noise[..]);
        // Some whole strips are clear.
        noise.chunks_mut(8).step_by(7).for_each(|strip| strip.fill(0));
        self.write(address, &noise);
    }

    fn set_control(&mut self, control: u32) {
        for register in [0x0400_0000, 0x0400_1000] {
            self.write(register, &[control as u16, (control >> 16) as u16]);
        }
    }

    /// Gives both engines 128 sprites of these kinds, anywhere, in any size, flip and palette.
    fn scatter(&mut self, kinds: &[u16]) {
        for address in (0x0700_0000..0x0700_0800).step_by(8) {
            let kind = kinds[self.random.random_range(0..kinds.len())];
            let [first, second, third]: [u16; 3] = self.random.random();
            let matrix_cell = self.random.random_range(-400..400_i16) as u16;
            // The emulator reads on past the end of a bank, so the tiles stay clear of that.
            let third = (third & 0xFC00) | ((third & 0x3FF) % 448);
            self.write(address, &[first & 0xC0FF | kind, second, third, matrix_cell]);
        }
    }

    fn picture(&mut self, framing: &Framing) -> Picture {
        let mut picture = [1; PICTURE_SIZE * PICTURE_SIZE];
        self.console.read_picture(framing, &mut picture).unwrap();
        picture
    }

    /// Checks pictures that cover a screen and run off its edges, and counts their opaque pixels.
    fn compare(&mut self, screen: Screen) -> usize {
        let (width, height) = SCREEN_SIZE;
        let (painted, mut opaque) = (self.console.screen(screen).unwrap(), 0);
        let starts = |length| (-21..length).step_by(PICTURE_SIZE);
        for (left, top) in starts(width).flat_map(|x| starts(height).map(move |y| (x, y))) {
            let feet = (left + PICTURE_PIVOT.0, top + PICTURE_PIVOT.1);
            let picture = self.picture(&Framing { screen, feet, ..Framing::default() });
            for (index, pixel) in (0..).zip(picture) {
                let (x, y) =
                    (left + index % PICTURE_SIZE as i32, top + index / PICTURE_SIZE as i32);
                let is_on_screen = (0..width).contains(&x) && (0..height).contains(&y);
                let expected =
                    if is_on_screen { painted[(y * width + x) as usize] } else { BACKDROP };
                let shown = if pixel == 0 { BACKDROP } else { pixel ^ OPAQUE };
                assert_eq!(shown, expected, "at ({x}, {y}) of {screen:?}");
                opaque += usize::from(pixel != 0);
            }
        }
        opaque
    }

    /// Compares both screens, with the main engine on each in turn.
    fn check(&mut self, control: u32, kinds: &[u16]) {
        self.set_control(SHOWN | control);
        for power in [0x8203, 0x0203] {
            self.write(POWER_CONTROL, &[power]);
            self.scatter(kinds);
            self.console.step().unwrap();
            for screen in [Screen::Top, Screen::Bottom] {
                assert!(self.compare(screen) > 1_000, "there was little to compare");
            }
        }
    }
}

fn each_tile_layout_matches(kinds: &[u16]) {
    in_studio(|noisy| {
        noisy.check(0, kinds);
        (0..4).for_each(|boundary| noisy.check(TILES_IN_A_ROW | boundary << 20, kinds));
    });
}

#[test]
fn tiles_of_16_colours_match_the_painter() {
    each_tile_layout_matches(&[PLAIN, TRANSLUCENT]);
}

#[test]
fn tiles_of_256_colours_match_the_painter() {
    each_tile_layout_matches(&[FULL_COLOUR]);
}

#[test]
fn affine_tiles_match_the_painter() {
    each_tile_layout_matches(&[AFFINE, DOUBLED, AFFINE | FULL_COLOUR, DOUBLED | FULL_COLOUR]);
}

#[test]
fn extended_palettes_serve_only_tiles_of_256_colours() {
    in_studio(|it| it.check(EXTENDED_PALETTES, &[PLAIN, FULL_COLOUR, AFFINE | FULL_COLOUR]));
}

#[test]
fn bitmaps_match_the_painter() {
    in_studio(|noisy| {
        // Not affine ones: the emulator forgets the narrow sheet's width for those.
        noisy.check(0, &[BITMAP]);
        for layout in [WIDE_SHEET, BITMAPS_IN_A_ROW, BITMAPS_IN_A_ROW | 1 << 22] {
            noisy.check(layout, &[BITMAP, BITMAP | AFFINE, BITMAP | DOUBLED, PLAIN]);
        }
    });
}

#[test]
fn hidden_sprites_and_windows_are_left_out() {
    in_studio(|noisy| noisy.check(0, &[PLAIN, HIDDEN, WINDOW, WINDOW | AFFINE]));
}

#[test]
fn tiles_are_found_through_the_banks_as_they_are_mapped() {
    in_studio(|noisy| {
        // E, then G at 80 KiB, and nothing between; the other engine has I, which is mirrored.
        noisy.write(VIDEO_BANKS, &[0, 0, 0x0082, 0x039A, 0x8200]);
        noisy.check(TILES_IN_A_ROW | 3 << 20, &[PLAIN, FULL_COLOUR]);
    });
}

#[test]
fn a_layer_that_is_off_shows_nothing() {
    in_studio(|noisy| {
        noisy.scatter(&[PLAIN]);
        noisy.set_control(0x1_0000);
        noisy.console.step().unwrap();
        assert_eq!(noisy.compare(Screen::Top), 0);
    });
}

#[test]
fn a_range_of_sprites_shows_as_if_the_others_were_hidden() {
    in_studio(|noisy| {
        noisy.scatter(&[DOUBLED]);
        let everything = noisy.picture(&Framing::default());
        let some = noisy.picture(&Framing { sprites: 40..=90, ..Framing::default() });
        for index in (0..40).chain(91..128) {
            noisy.write(0x0700_0000 + 8 * index, &[HIDDEN]);
        }
        assert!(some != everything && some == noisy.picture(&Framing::default()));
    });
}

#[test]
fn any_memory_and_any_framing_can_be_drawn() {
    in_studio(|noisy| {
        for _ in 0..300 {
            let (control, banks): (u32, [u16; 5]) = noisy.random.random();
            noisy.set_control(control | SHOWN);
            noisy.write(VIDEO_BANKS, &banks);
            noisy.fill_with_noise(0x0700_0000, 0x800);
            let near = (noisy.random.random_range(-50..300), noisy.random.random_range(-50..300));
            for feet in [near, (i32::MIN, i32::MAX), (near.0, i32::MIN)] {
                let sprites = noisy.random.random_range(0..140)..=noisy.random.random();
                let picture = noisy.picture(&Framing { feet, sprites, ..Framing::default() });
                assert!(picture.iter().all(|&pixel| pixel == 0 || pixel & OPAQUE != 0));
            }
        }
    });
}
