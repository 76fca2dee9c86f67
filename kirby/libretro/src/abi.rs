//! The part of libretro's C interface that a DS core needs.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};

pub(crate) const API_VERSION: c_uint = 1;
pub(crate) const MEMORY_SYSTEM_RAM: c_uint = 2;
pub(crate) const DEVICE_JOYPAD: c_uint = 1;
/// In place of a button's number, asks for all of them as bits.
pub(crate) const JOYPAD_MASK: c_uint = 256;
/// In place of a frame's address, says that the frame is on the graphics card.
pub(crate) const HARDWARE_FRAME: usize = usize::MAX;

// What a core may ask of the environment callback.
pub(crate) const GET_CAN_DUPE: c_uint = 3;
pub(crate) const SHUTDOWN: c_uint = 7;
pub(crate) const GET_SYSTEM_DIRECTORY: c_uint = 9;
pub(crate) const SET_PIXEL_FORMAT: c_uint = 10;
pub(crate) const GET_VARIABLE: c_uint = 15;
pub(crate) const SET_VARIABLES: c_uint = 16;
pub(crate) const GET_VARIABLE_UPDATE: c_uint = 17;
pub(crate) const GET_LOG_INTERFACE: c_uint = 27;
pub(crate) const GET_SAVE_DIRECTORY: c_uint = 31;

pub(crate) type Environment = unsafe extern "C" fn(c_uint, *mut c_void) -> bool;
pub(crate) type VideoRefresh = unsafe extern "C" fn(*const c_void, c_uint, c_uint, usize);
pub(crate) type AudioSample = extern "C" fn(i16, i16);
pub(crate) type AudioBatch = extern "C" fn(*const i16, usize) -> usize;
pub(crate) type InputPoll = extern "C" fn();
pub(crate) type InputState = extern "C" fn(c_uint, c_uint, c_uint, c_uint) -> i16;
/// In C this function is variadic, which stable Rust cannot define. The caller cleans up the
/// extra arguments, so a function may leave them out.
pub(crate) type Log = extern "C" fn(c_int, *const c_char);

#[repr(C)]
#[derive(Default)]
pub(crate) struct SystemInfo {
    pub(crate) library_name: *const c_char,
    pub(crate) library_version: *const c_char,
    /// File extensions without dots, and with `|` between them.
    pub(crate) valid_extensions: *const c_char,
    pub(crate) need_fullpath: bool,
    pub(crate) block_extract: bool,
}

#[repr(C)]
pub(crate) struct GameInfo {
    pub(crate) path: *const c_char,
    pub(crate) data: *const c_void,
    pub(crate) size: usize,
    pub(crate) meta: *const c_char,
}

/// One of a core's options.
#[repr(C)]
pub(crate) struct Variable {
    pub(crate) key: *const c_char,
    pub(crate) value: *const c_char,
}

/// # Safety
///
/// `pointer` is null, or a C string that lasts for `'a`.
pub(crate) unsafe fn text<'a>(pointer: *const c_char) -> Option<&'a CStr> {
    // SAFETY: the caller's promise.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) })
}
