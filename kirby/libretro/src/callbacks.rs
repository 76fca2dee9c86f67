//! The functions that a core calls.

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::frontend::{Frontend, frontend};
use crate::screens::{Layout, PixelFormat};
use crate::{abi, joypad};

/// Runs a callback's work, and stops a panic from unwinding into the core. A panic gives the
/// result's default, which means "no".
fn serve<T: Default>(work: impl FnOnce(&mut Frontend) -> T) -> T {
    catch_unwind(AssertUnwindSafe(|| work(&mut frontend()))).unwrap_or_default()
}

/// Declining the newer ways to declare options makes a core fall back on `SET_VARIABLES`.
///
/// # Safety
///
/// `data` is null, or points to what libretro specifies for `request`.
pub(crate) unsafe extern "C" fn environment(request: c_uint, data: *mut c_void) -> bool {
    serve(|frontend| {
        // SAFETY: the caller's promise, and each arm casts to the type that its request specifies.
        // The strings handed out last until the frontend is replaced, when the core is gone.
        unsafe {
            match request {
                abi::SHUTDOWN => frontend.is_shut_down = true,
                _ if data.is_null() => return false,
                abi::GET_CAN_DUPE => *data.cast() = true,
                abi::GET_VARIABLE_UPDATE => *data.cast() = false,
                abi::GET_LOG_INTERFACE => *data.cast::<abi::Log>() = log,
                abi::GET_SYSTEM_DIRECTORY | abi::GET_SAVE_DIRECTORY => {
                    *data.cast() = frontend.folder.as_ptr();
                }
                abi::SET_PIXEL_FORMAT => match PixelFormat::from_code(*data.cast()) {
                    Some(format) => frontend.format = format,
                    None => return false,
                },
                abi::SET_VARIABLES => {
                    let mut variable = data.cast::<abi::Variable>();
                    // A null key ends the list.
                    while let Some(key) = abi::text((*variable).key) {
                        let declaration = abi::text((*variable).value).unwrap_or_default();
                        frontend.options.declare(key, declaration);
                        variable = variable.add(1);
                    }
                }
                abi::GET_VARIABLE => {
                    let variable = data.cast::<abi::Variable>();
                    let key = abi::text((*variable).key).unwrap_or_default();
                    let answer = frontend.options.answer(key);
                    (*variable).value = answer.map_or(std::ptr::null(), CStr::as_ptr);
                    return answer.is_some();
                }
                _ => return false,
            }
        }
        true
    })
}

/// # Safety
///
/// `frame` is null, or points to pixels that lie as the other arguments say.
pub(crate) unsafe extern "C" fn video_refresh(
    frame: *const c_void,
    width: c_uint,
    height: c_uint,
    pitch: usize,
) {
    // Null repeats the last frame.
    if frame.is_null() || frame.addr() == abi::HARDWARE_FRAME {
        return;
    }
    serve(|frontend| {
        let (width, height) = (width as usize, height as usize);
        let layout = Layout { format: frontend.format, width, height, pitch };
        // SAFETY: the caller's promise.
        unsafe { frontend.screens.keep(frame.cast(), layout) }
    });
}

pub(crate) extern "C" fn input_state(port: c_uint, device: c_uint, _: c_uint, id: c_uint) -> i16 {
    match (port, device) {
        (0, abi::DEVICE_JOYPAD) => serve(|frontend| joypad::state(frontend.keys, id)),
        _ => 0,
    }
}

pub(crate) extern "C" fn input_poll() {}

pub(crate) extern "C" fn audio_sample(_: i16, _: i16) {}

/// Accepts and drops all the sound, or a core might offer it again.
pub(crate) extern "C" fn audio_batch(_: *const i16, frames: usize) -> usize {
    frames
}

/// A core may log without checking that it was given a way to.
extern "C" fn log(_: c_int, _: *const c_char) {}
