//! A core with a game in it, from switching on to switching off.

use framelab_console::MAIN_RAM;

use crate::frontend::{Frontend, frontend};
use crate::game::Game;
use crate::library::Library;
use crate::options::Options;
use crate::{abi, callbacks};

/// A core that has been initialised.
pub(crate) struct Machine {
    /// Before `game`, so that it drops first: a core may write its save as it is unloaded.
    library: Library,
    game: Game,
    has_game: bool,
}

impl Machine {
    /// `None` if the core will not load the game.
    ///
    /// # Safety
    ///
    /// There is no other machine in the process.
    pub(crate) unsafe fn switch_on(library: Library, game: Game, options: Options) -> Option<Self> {
        *frontend() = Frontend { folder: game.folder_name.clone(), options, ..Frontend::default() };
        let mut machine = Self { library, game, has_game: false };
        let core = &machine.library;
        // SAFETY: nothing else is using the core, this is the order that libretro asks for, and the
        // game outlives the library.
        machine.has_game = unsafe {
            (core.set_environment)(callbacks::environment);
            (core.set_video_refresh)(callbacks::video_refresh);
            (core.set_audio_sample)(callbacks::audio_sample);
            (core.set_audio_sample_batch)(callbacks::audio_batch);
            (core.set_input_poll)(callbacks::input_poll);
            (core.set_input_state)(callbacks::input_state);
            (core.init)();
            (core.load_game)(&*machine.game.info)
        };
        machine.has_game.then_some(machine)
    }

    pub(crate) fn run_frame(&mut self) {
        // SAFETY: the core has its callbacks and a game.
        unsafe { (self.library.run)() }
    }

    /// Main RAM, if the core shows it. It is asked each time, since it may move or come late.
    pub(crate) fn ram(&mut self) -> Option<&mut [u8]> {
        // SAFETY: the core has a game, and vouches for the bytes that it names. It cannot run while
        // they are borrowed.
        unsafe {
            let start = (self.library.get_memory_data)(abi::MEMORY_SYSTEM_RAM);
            let size = (self.library.get_memory_size)(abi::MEMORY_SYSTEM_RAM);
            (!start.is_null() && size >= MAIN_RAM.len())
                .then(|| std::slice::from_raw_parts_mut(start.cast(), MAIN_RAM.len()))
        }
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        // SAFETY: this undoes just what `switch_on` did, and the core is not called again.
        unsafe {
            if self.has_game {
                (self.library.unload_game)();
            }
            (self.library.deinit)();
        }
    }
}
