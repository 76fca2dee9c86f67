//! The program that has loaded the core, as its callbacks show it.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::path::PathBuf;
use std::ptr::{from_mut, null, null_mut};

use framelab_guest::Keys;

use crate::Variant;

pub(crate) type Environment = unsafe extern "C" fn(c_uint, *mut c_void) -> bool;
pub(crate) type Show = unsafe extern "C" fn(*const u8, c_uint, c_uint, usize);
pub(crate) type Button = extern "C" fn(c_uint, c_uint, c_uint, c_uint) -> i16;

/// The joypad's number for each bit of [`Keys`], from the lowest.
const JOYPAD: [c_uint; 10] = [8, 0, 2, 3, 7, 6, 4, 5, 11, 10];

/// Each option's key, its declaration, and the only answer that the core accepts.
const OPTIONS: [[&CStr; 3]; 2] = [
    [c"test_console_mode", c"Console mode; DS|DSi", c"DS"],
    [c"melonds_network_mode", c"Networking; indirect|direct|disabled", c"disabled"],
];

const RECOMPILER: &CStr = c"melonds_jit_enable";
const FAST_MEMORY: &CStr = c"melonds_jit_fast_memory";

#[derive(Clone, Copy)]
enum Request {
    CanRepeatFrames = 3,
    ShutDown = 7,
    SystemFolder = 9,
    SetPixelFormat = 10,
    Option = 15,
    DeclareOptions = 16,
    Log = 27,
    SaveFolder = 31,
}

/// Each callback is `None` until the host sets it.
#[derive(Clone, Copy)]
pub(crate) struct Host {
    pub(crate) environment: Option<Environment>,
    pub(crate) show: Option<Show>,
    pub(crate) button: Option<Button>,
}

impl Host {
    /// # Safety
    ///
    /// `data` is what libretro specifies for `request`.
    unsafe fn ask<T>(self, request: Request, data: *mut T) -> Option<()> {
        // SAFETY: the caller's promise.
        unsafe { self.environment?(request as c_uint, data.cast()) }.then_some(())
    }

    pub(crate) fn declare_options(self) {
        let options = OPTIONS.map(|[key, declaration, _]| [key.as_ptr(), declaration.as_ptr()]);
        let mut list = options.to_vec();
        if Variant::Recompiler.is_this_library() {
            let on_at_first = c"Switch; enabled|disabled".as_ptr();
            list.extend([RECOMPILER, FAST_MEMORY].map(|key| [key.as_ptr(), on_at_first]));
        }
        list.push([null(); 2]);
        // SAFETY: it takes pairs of strings, up to a null one.
        unsafe { self.ask(Request::DeclareOptions, list.as_mut_ptr()) };
    }

    /// The save folder, if the host gives all that a real core needs.
    pub(crate) fn checked_save_folder(self) -> Option<PathBuf> {
        let mut can_repeat = false;
        let mut log = None::<unsafe extern "C" fn(c_int, *const c_char, ...)>;
        // SAFETY: the requests fill in a bool and a function like printf.
        unsafe {
            self.ask(Request::CanRepeatFrames, from_mut(&mut can_repeat))?;
            self.ask(Request::Log, from_mut(&mut log))?;
            log?(1, c"%s %.1f\n".as_ptr(), c"version".as_ptr(), 1.0);
        }
        let accepts = OPTIONS.iter().all(|&[key, _, answer]| self.has_option(key, answer))
            && !self.has_option(FAST_MEMORY, c"enabled");
        self.folder(Request::SystemFolder)?;
        self.folder(Request::SaveFolder).filter(|_| can_repeat && accepts)
    }

    pub(crate) fn wants_recompiler(self) -> bool {
        self.has_option(RECOMPILER, c"enabled")
    }

    fn has_option(self, key: &CStr, expected: &CStr) -> bool {
        let mut pair = [key.as_ptr(), null()];
        // SAFETY: it takes a key, and puts a string or null after it.
        unsafe {
            self.ask(Request::Option, from_mut(&mut pair)).is_some()
                && !pair[1].is_null()
                && CStr::from_ptr(pair[1]) == expected
        }
    }

    fn folder(self, request: Request) -> Option<PathBuf> {
        let mut name = null::<c_char>();
        // SAFETY: a request for a folder fills in a string or null.
        let folder = unsafe {
            self.ask(request, from_mut(&mut name))?;
            path(name)?
        };
        (folder.is_absolute() && folder.is_dir()).then_some(folder)
    }

    pub(crate) fn set_pixel_format(self, mut code: c_int) -> Option<()> {
        // SAFETY: it takes an int.
        unsafe { self.ask(Request::SetPixelFormat, from_mut(&mut code)) }
    }

    pub(crate) fn shut_down(self) {
        // SAFETY: it takes nothing.
        unsafe { self.ask(Request::ShutDown, null_mut::<()>()) };
    }

    pub(crate) fn keys(self) -> Keys {
        let is_held = |number| self.button.is_some_and(|button| button(0, 1, 0, number) != 0);
        Keys::from_bits(JOYPAD.iter().rfold(0, |bits, &it| bits << 1 | u16::from(is_held(it))))
    }
}

/// # Safety
///
/// `name` is null or a C string.
pub(crate) unsafe fn path(name: *const c_char) -> Option<PathBuf> {
    // SAFETY: the caller's promise.
    let name = unsafe { name.as_ref().map(|_| CStr::from_ptr(name)) }?;
    Some(name.to_str().ok()?.into())
}
