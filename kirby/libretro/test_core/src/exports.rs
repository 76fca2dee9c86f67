//! The functions of libretro that framelab calls.

use std::ffi::{c_char, c_uint, c_void};
use std::sync::{Mutex, MutexGuard};

use crate::Variant;
use crate::ds::Ds;
use crate::host::{self, Button, Environment, Host, Show};

const SYSTEM_RAM: c_uint = 2;

#[repr(C)]
struct Description {
    name: *const c_char,
    version: *const c_char,
    extensions: *const c_char,
    needs_file: bool,
    keeps_archives: bool,
}

#[repr(C)]
struct Content {
    path: *const c_char,
    bytes: *const u8,
    length: usize,
}

struct Core {
    host: Host,
    is_initialised: bool,
    ds: Option<Ds>,
}

static CORE: Mutex<Core> = Mutex::new(Core {
    host: Host { environment: None, show: None, button: None },
    is_initialised: false,
    ds: None,
});

fn core() -> MutexGuard<'static, Core> {
    CORE.lock().expect("a panic in the core should have aborted")
}

#[unsafe(no_mangle)]
extern "C" fn retro_api_version() -> c_uint {
    if Variant::OtherApi.is_this_library() { 2 } else { 1 }
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_system_info(description: &mut Description) {
    let extensions = if Variant::OtherConsole.is_this_library() { c"gb|gbc" } else { c"bin|nds" };
    *description = Description {
        name: c"Test core".as_ptr(),
        version: c"1.0".as_ptr(),
        extensions: extensions.as_ptr(),
        needs_file: Variant::NeedsFile.is_this_library(),
        keeps_archives: false,
    };
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_environment(environment: Environment) {
    let host = &mut core().host;
    host.environment = Some(environment);
    host.declare_options();
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_video_refresh(show: Show) {
    core().host.show = Some(show);
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_input_state(button: Button) {
    core().host.button = Some(button);
}

#[unsafe(no_mangle)]
extern "C" fn retro_set_input_poll(_: *const c_void) {}

#[unsafe(no_mangle)]
extern "C" fn retro_set_audio_sample(_: *const c_void) {}

#[unsafe(no_mangle)]
extern "C" fn retro_set_audio_sample_batch(_: *const c_void) {}

#[unsafe(no_mangle)]
extern "C" fn retro_init() {
    let was_initialised = std::mem::replace(&mut core().is_initialised, true);
    assert!(!was_initialised, "the host should have called retro_deinit");
}

#[unsafe(no_mangle)]
extern "C" fn retro_deinit() {
    let mut core = core();
    assert!(core.ds.is_none(), "the host should have called retro_unload_game");
    core.is_initialised = false;
}

#[unsafe(no_mangle)]
unsafe extern "C" fn retro_load_game(content: &Content) -> bool {
    let mut core = core();
    // SAFETY: libretro asks the same of the host.
    core.ds = unsafe { load(core.host, content) }.filter(|_| core.is_initialised);
    core.ds.is_some()
}

/// # Safety
///
/// The pointers of `content` are null, or lead to what they say.
unsafe fn load(host: Host, content: &Content) -> Option<Ds> {
    // SAFETY: the caller's promise.
    let path = unsafe { host::path(content.path) }?;
    let rom = if Variant::NeedsFile.is_this_library() {
        std::fs::read(&path).ok()?
    } else if content.bytes.is_null() {
        return None;
    } else {
        // SAFETY: the caller's promise.
        unsafe { std::slice::from_raw_parts(content.bytes, content.length) }.to_vec()
    };
    // Real cores write to either place. A save that is there already would change the next run.
    for save in [host.checked_save_folder()?.join("test.sav"), path.with_extension("sav")] {
        std::fs::File::create_new(save).ok()?;
    }
    Ds::new(host, &rom)
}

#[unsafe(no_mangle)]
extern "C" fn retro_unload_game() {
    core().ds.take().expect("the host should unload only a game that loaded");
}

#[unsafe(no_mangle)]
extern "C" fn retro_run() {
    let Core { host, ds, .. } = &mut *core();
    ds.as_mut().expect("the host should have loaded a game").run_frame(*host);
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_memory_data(kind: c_uint) -> *mut u32 {
    memory(kind, <[u32]>::as_mut_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn retro_get_memory_size(kind: c_uint) -> usize {
    memory(kind, |ram| size_of_val(ram))
}

fn memory<T: Default>(kind: c_uint, about: fn(&mut [u32]) -> T) -> T {
    let mut core = core();
    let ram = core.ds.as_mut().and_then(Ds::shown_ram).filter(|_| kind == SYSTEM_RAM);
    ram.map(about).unwrap_or_default()
}
