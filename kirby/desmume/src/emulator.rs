//! The border with the C++ in `shim/`. The emulator is all globals, so these types own them.

use std::borrow::Cow;
use std::ffi::{CStr, c_char};
use std::slice;
use std::sync::atomic::{AtomicBool, Ordering};

use framelab_console::{CpuOptions, MAIN_RAM, SCREEN_SIZE, Screen};
use framelab_guest::Keys;

use crate::sprites::SpriteMemory;

unsafe extern "C" {
    fn framelab_ds_prepare_recompiler() -> bool;
    fn framelab_ds_load(
        rom: *const u8,
        length: usize,
        recompiles: bool,
        doubles_clock: bool,
    ) -> *const c_char;
    fn framelab_ds_unload();
    fn framelab_ds_step(keys: u16, paints: bool) -> *const c_char;
    fn framelab_ds_main_ram() -> *mut u8;
    fn framelab_ds_sprites<'a>(is_top: bool) -> SpriteMemory<'a>;
    fn framelab_ds_screen(is_top: bool) -> *const u16;
    #[cfg(test)]
    fn framelab_ds_write(address: u32, value: u16);
}

static IS_CLAIMED: AtomicBool = AtomicBool::new(false);

/// Exclusive ownership of the process's one emulator.
pub(crate) struct Emulator {
    /// The emulator reads these bytes for as long as the game runs.
    rom: Option<Cow<'static, [u8]>>,
    /// For the next load. It has the recompiler only once that has been prepared.
    cpu: CpuOptions,
}

impl Emulator {
    /// Takes the emulator, or gives `None` while another `Emulator` exists.
    pub(crate) fn claim() -> Option<Self> {
        // Not `then_some`: an `Emulator` that was made and dropped would release the other's claim.
        (!IS_CLAIMED.swap(true, Ordering::Acquire))
            .then(|| Self { rom: None, cpu: CpuOptions::default() })
    }

    /// Gives the part of `wanted` that the next load will have.
    pub(crate) fn set_cpu(&mut self, wanted: CpuOptions) -> CpuOptions {
        // SAFETY: it only changes the protection of the emulator's own buffer.
        let recompiler = wanted.recompiler && unsafe { framelab_ds_prepare_recompiler() };
        self.cpu = CpuOptions { recompiler, ..wanted };
        self.cpu
    }

    /// Switches on with `rom` in the slot, or says what is wrong with it.
    pub(crate) fn load(&mut self, rom: Cow<'static, [u8]>) -> Result<(), String> {
        self.unload();
        let rom = self.rom.insert(rom);
        let CpuOptions { recompiler, double_clock } = self.cpu;
        // SAFETY: the emulator is ours, the bytes stay where they are until `unload`, and a
        // recompiler has been prepared.
        unsafe { outcome(framelab_ds_load(rom.as_ptr(), rom.len(), recompiler, double_clock)) }
            .inspect_err(|_| self.unload())
    }

    pub(crate) fn unload(&mut self) {
        if self.rom.is_some() {
            // SAFETY: the emulator is ours, and no borrow of its memory outlives one of `self`.
            unsafe { framelab_ds_unload() };
            self.rom = None;
        }
    }

    /// `None` unless a game is loaded.
    pub(crate) fn running(&mut self) -> Option<Running<'_>> {
        self.rom.is_some().then_some(Running { _owner: self })
    }
}

impl Drop for Emulator {
    fn drop(&mut self) {
        self.unload();
        IS_CLAIMED.store(false, Ordering::Release);
    }
}

/// The emulator with a game loaded. It has no thread of its own, so only a call changes it.
pub(crate) struct Running<'a> {
    _owner: &'a mut Emulator,
}

impl<'a> Running<'a> {
    /// Runs a frame, or says why the emulator has halted.
    pub(crate) fn step(self, keys: Keys, paints: bool) -> Result<(), String> {
        // SAFETY: the emulator is ours and loaded, and none of its memory is borrowed.
        unsafe { outcome(framelab_ds_step(keys.bits(), paints)) }
    }

    pub(crate) fn main_ram(self) -> &'a mut [u8] {
        // SAFETY: a static array of at least that length, which nothing else touches during `'a`.
        unsafe { slice::from_raw_parts_mut(framelab_ds_main_ram(), MAIN_RAM.len()) }
    }

    pub(crate) fn sprites(self, screen: Screen) -> SpriteMemory<'a> {
        // SAFETY: each pointer is into a static array, with at least its type's length after it,
        // and nothing writes there during `'a`.
        unsafe { framelab_ds_sprites(screen == Screen::Top) }
    }

    pub(crate) fn screen(self, screen: Screen) -> &'a [u16] {
        let pixels = (SCREEN_SIZE.0 * SCREEN_SIZE.1) as usize;
        // SAFETY: a load fills a buffer of that size, and nothing frees or paints it during `'a`.
        unsafe { slice::from_raw_parts(framelab_ds_screen(screen == Screen::Top), pixels) }
    }

    /// Writes to any address, as the ARM9 would.
    #[cfg(test)]
    pub(crate) fn write(self, address: u32, values: &[u16]) {
        for (address, &value) in (address..).step_by(2).zip(values) {
            // SAFETY: the emulator is ours and loaded, and its bus takes every address.
            unsafe { framelab_ds_write(address, value) };
        }
    }
}

/// # Safety
///
/// `cause` is null or a C string.
unsafe fn outcome(cause: *const c_char) -> Result<(), String> {
    if cause.is_null() {
        return Ok(());
    }
    // SAFETY: the caller's promise.
    Err(unsafe { CStr::from_ptr(cause) }.to_string_lossy().into_owned())
}
