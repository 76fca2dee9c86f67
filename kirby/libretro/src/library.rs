//! A shared library that has proved to be a libretro core for the DS.

use std::error::Error;
use std::ffi::{c_uint, c_void};
use std::path::Path;

use crate::{abi, core_file};

/// A core's functions. They may be called only while this value lives.
pub(crate) struct Library {
    /// The name and version that the core reports.
    pub(crate) title: String,
    /// Whether it reads the game from a file, and not from memory.
    pub(crate) needs_file: bool,
    pub(crate) set_environment: unsafe extern "C" fn(abi::Environment),
    pub(crate) set_video_refresh: unsafe extern "C" fn(abi::VideoRefresh),
    pub(crate) set_audio_sample: unsafe extern "C" fn(abi::AudioSample),
    pub(crate) set_audio_sample_batch: unsafe extern "C" fn(abi::AudioBatch),
    pub(crate) set_input_poll: unsafe extern "C" fn(abi::InputPoll),
    pub(crate) set_input_state: unsafe extern "C" fn(abi::InputState),
    pub(crate) init: unsafe extern "C" fn(),
    pub(crate) deinit: unsafe extern "C" fn(),
    pub(crate) load_game: unsafe extern "C" fn(*const abi::GameInfo) -> bool,
    pub(crate) unload_game: unsafe extern "C" fn(),
    pub(crate) run: unsafe extern "C" fn(),
    pub(crate) get_memory_data: unsafe extern "C" fn(c_uint) -> *mut c_void,
    pub(crate) get_memory_size: unsafe extern "C" fn(c_uint) -> usize,
    _code: libloading::Library,
}

impl Library {
    /// Loads the core, or says why not. `path` must be absolute, or the system would search for it.
    pub(crate) fn open(path: &Path) -> Result<Self, String> {
        core_file::check(path)?;
        // SAFETY: this runs the library's initialisers. The user chose to run its code.
        let code = unsafe { libloading::Library::new(path) }.map_err(|error| {
            let cause = error.source().unwrap_or(&error).to_string();
            let own_name = format!("{}: ", path.display());
            format!("cannot load it: {}", cause.trim_start_matches(&own_name))
        })?;
        check_version(&code)?;
        let (title, needs_file) = describe(&code)?;
        // SAFETY: each field has the type that this version of libretro gives its function, and
        // `code` is kept beside them.
        unsafe {
            Ok(Self {
                title,
                needs_file,
                set_environment: function(&code, "retro_set_environment")?,
                set_video_refresh: function(&code, "retro_set_video_refresh")?,
                set_audio_sample: function(&code, "retro_set_audio_sample")?,
                set_audio_sample_batch: function(&code, "retro_set_audio_sample_batch")?,
                set_input_poll: function(&code, "retro_set_input_poll")?,
                set_input_state: function(&code, "retro_set_input_state")?,
                init: function(&code, "retro_init")?,
                deinit: function(&code, "retro_deinit")?,
                load_game: function(&code, "retro_load_game")?,
                unload_game: function(&code, "retro_unload_game")?,
                run: function(&code, "retro_run")?,
                get_memory_data: function(&code, "retro_get_memory_data")?,
                get_memory_size: function(&code, "retro_get_memory_size")?,
                _code: code,
            })
        }
    }
}

fn check_version(code: &libloading::Library) -> Result<(), String> {
    // SAFETY: every version of libretro has this function, which may be called at any time.
    match unsafe { function::<unsafe extern "C" fn() -> c_uint>(code, "retro_api_version")?() } {
        abi::API_VERSION => Ok(()),
        version => Err(format!(
            "it has version {version} of libretro's interface, and framelab knows {}",
            abi::API_VERSION
        )),
    }
}

/// The title of a core for the DS, and whether it needs a file.
fn describe(code: &libloading::Library) -> Result<(String, bool), String> {
    type GetSystemInfo = unsafe extern "C" fn(*mut abi::SystemInfo);
    let mut info = abi::SystemInfo::default();
    // SAFETY: that is the function's type, and it may be called at any time.
    unsafe { function::<GetSystemInfo>(code, "retro_get_system_info")?(&mut info) };
    let [name, version, extensions] =
        [info.library_name, info.library_version, info.valid_extensions]
            // SAFETY: a core's description lasts for as long as the core is loaded.
            .map(|text| unsafe { abi::text(text) }.unwrap_or_default().to_string_lossy());
    let title = format!("{name} {version}").trim().to_owned();
    if !extensions.split('|').any(|extension| extension.eq_ignore_ascii_case("nds")) {
        return Err(format!(
            "{title} is not a core for the DS: it takes \"{extensions}\" files, and not \"nds\""
        ));
    }
    Ok((title, info.need_fullpath))
}

/// # Safety
///
/// `F` is the type of the function `name`, and the result is not called once `code` is gone.
unsafe fn function<F: Copy>(code: &libloading::Library, name: &str) -> Result<F, String> {
    // SAFETY: the caller's promise.
    let symbol = unsafe { code.get::<F>(name) };
    symbol.map(|symbol| *symbol).map_err(|_| format!("it is not a libretro core: it has no {name}"))
}
