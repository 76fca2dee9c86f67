//! The few parts of the DS that the game uses.

use core::arch::asm;

use framelab_guest::{BACKDROP, Keys, Object, PALETTE, TILES};

const DISPLAY_CONTROL: *mut u32 = 0x0400_0000 as _;
const DISPLAY_STATUS: *mut u16 = 0x0400_0004 as _;
const KEY_INPUT: *const u16 = 0x0400_0130 as _;
const INTERRUPT_MASTER: *mut u32 = 0x0400_0208 as _;
const INTERRUPTS_ENABLED: *mut u32 = 0x0400_0210 as _;
const INTERRUPTS_RAISED: *mut u32 = 0x0400_0214 as _;
const VIDEO_BANK_A: *mut u8 = 0x0400_0240 as _;
const POWER_CONTROL: *mut u16 = 0x0400_0304 as _;
const BACKGROUND_PALETTE: *mut u16 = 0x0500_0000 as _;
const SPRITE_PALETTE: *mut u16 = 0x0500_0200 as _;
const SPRITE_TILES: *mut u16 = 0x0640_0000 as _;
const SPRITES: *mut u16 = 0x0700_0000 as _;

const SPRITE_COUNT: usize = 128;
const HIDDEN: Object = [1 << 9, 0, 0];

/// The interrupt that is raised when the beam reaches a chosen line.
const AT_LINE: u32 = 1 << 2;
/// An emulator's frame runs from line 0 to line 0. A game that steps just after that has RAM and
/// picture agree at the end of each; one that steps in the vertical blank shows the step before.
const STEP_LINE: u16 = 1;

/// Lights the top screen, and loads the art.
pub fn switch_on() {
    // SAFETY: these are the DS's registers and video memory, each written at a width it takes.
    unsafe {
        // Both screens and the main engine on, with that engine on top.
        POWER_CONTROL.write_volatile(0x8003);
        // On, and holding the main engine's sprites.
        VIDEO_BANK_A.write_volatile(0x82);
        show(&[HIDDEN; SPRITE_COUNT]);
        BACKGROUND_PALETTE.write_volatile(BACKDROP);
        for (index, &colour) in PALETTE.iter().enumerate() {
            SPRITE_PALETTE.add(index).write_volatile(colour);
        }
        for (index, &pair) in TILES.as_chunks().0.iter().enumerate() {
            SPRITE_TILES.add(index).write_volatile(u16::from_le_bytes(pair));
        }
        // Sprites alone, with each one's tiles in a row.
        DISPLAY_CONTROL.write_volatile(0x1_1010);

        DISPLAY_STATUS.write_volatile(STEP_LINE << 8 | 1 << 5);
        INTERRUPTS_ENABLED.write_volatile(AT_LINE);
        INTERRUPT_MASTER.write_volatile(1);
    }
}

/// Halts until the next frame has begun. An emulator pays up to 40 times more for a busy loop.
pub fn wait_for_frame() {
    // SAFETY: the processor masks interrupts, so this one only wakes it and needs no handler.
    unsafe {
        INTERRUPTS_RAISED.write_volatile(AT_LINE);
        asm!(
            "mcr p15, 0, {}, c7, c0, 4",
            // DeSmuME's recompiler halts only at a branch, and would read the last frame's keys.
            "b 2f",
            "2:",
            in(reg) 0,
            options(nostack, preserves_flags),
        );
    }
}

pub fn held_keys() -> Keys {
    // SAFETY: a register that is always there to read.
    Keys::from_bits(!unsafe { KEY_INPUT.read_volatile() })
}

/// Writes `objects` to the first entries of the sprite table.
pub fn show(objects: &[Object]) {
    for (index, object) in objects.iter().take(SPRITE_COUNT).enumerate() {
        for (attribute, &bits) in object.iter().enumerate() {
            // SAFETY: each of the 128 entries has three attributes; its fourth word is left alone.
            unsafe { SPRITES.add(4 * index + attribute).write_volatile(bits) };
        }
    }
}
