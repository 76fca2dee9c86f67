//! The answers to a core's options. melonDS never boots unless each one has an answer.

use std::collections::HashMap;
use std::ffi::{CStr, CString};

/// Answers for options whose default does not suit, or might not in another version of the core.
const OVERRIDES: &[(&CStr, &CStr)] = &[
    // Both melonDS and "melonDS DS". A JIT keeps time more loosely than an interpreter, and only some builds have one.
    (c"melonds_jit_enable", c"disabled"),
    // It takes faults through a SIGSEGV handler of its own.
    (c"melonds_jit_fast_memory", c"disabled"),
    // melonDS would draw a cursor. "melonDS DS" has no such mode, and keeps its default.
    (c"melonds_touch_mode", c"disabled"),
    (c"melonds_threaded_renderer", c"disabled"),
    (c"melonds_screen_gap", c"0"),
    // melonDS.
    (c"melonds_boot_directly", c"enabled"),
    (c"melonds_screen_layout", c"Top/Bottom"),
    (c"melonds_opengl_renderer", c"disabled"),
    (c"melonds_randomize_mac_address", c"disabled"),
    // "melonDS DS".
    (c"melonds_network_mode", c"disabled"),
    (c"melonds_boot_mode", c"direct"),
    (c"melonds_screen_layout1", c"top-bottom"),
    (c"melonds_render_mode", c"software"),
    (c"melonds_show_cursor", c"disabled"),
    (c"melonds_mic_input", c"silence"),
    // The game's clock would start at the host's time.
    (c"melonds_start_time_mode", c"absolute"),
    // It would make a card image of gigabytes for a game like ours.
    (c"melonds_homebrew_sdcard", c"disabled"),
    // DeSmuME. With its JIT, our guest answers the keys a frame late.
    (c"desmume_cpu_mode", c"interpreter"),
    (c"desmume_boot_into_bios", c"disabled"),
    (c"desmume_screens_layout", c"top/bottom"),
    (c"desmume_screens_gap", c"0"),
    (c"desmume_internal_resolution", c"256x192"),
    (c"desmume_opengl_mode", c"disabled"),
    (c"desmume_frameskip", c"0"),
    (c"desmume_num_cores", c"1"),
];

fn override_of(key: &CStr) -> Option<&'static CStr> {
    OVERRIDES.iter().find(|(name, _)| *name == key).map(|&(_, value)| value)
}

/// The answer to each option that a core has declared, by key.
#[derive(Default)]
pub(crate) struct Options(HashMap<CString, CString>);

impl Options {
    /// `declaration` reads `Title; default|other|another`. The answer is always one of those.
    pub(crate) fn declare(&mut self, key: &CStr, declaration: &CStr) {
        let declaration = declaration.to_string_lossy();
        let Some((_, values)) = declaration.split_once("; ") else { return };
        let values = || values.split('|').filter_map(|value| CString::new(value).ok());
        let ours = values().find(|value| Some(value.as_c_str()) == override_of(key));
        if let Some(answer) = ours.or_else(|| values().next()) {
            // The first declaration is kept, because the core may hold a pointer to it.
            self.0.entry(key.to_owned()).or_insert(answer);
        }
    }

    /// The answer's bytes stay where they are for as long as `self` lives.
    pub(crate) fn answer(&self, key: &CStr) -> Option<&CStr> {
        self.0.get(key).map(CString::as_c_str).or_else(|| override_of(key))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_gets_its_first_value() {
        let mut options = Options::default();
        options.declare(c"speed", c"Speed (fast|slow); very fast|slow");
        options.declare(c"alone", c"Alone; yes");
        options.declare(c"broken", c"no values");
        assert_eq!(options.answer(c"speed"), Some(c"very fast"));
        assert_eq!(options.answer(c"alone"), Some(c"yes"));
        assert_eq!(options.answer(c"broken"), None);
    }

    #[test]
    fn a_core_is_never_given_a_value_that_it_does_not_offer() {
        let mut options = Options::default();
        options.declare(c"melonds_touch_mode", c"Touch; auto|joystick|touch");
        assert_eq!(options.answer(c"melonds_touch_mode"), Some(c"auto"));
    }

    #[test]
    fn the_network_is_off_whether_or_not_it_was_declared() {
        let mut options = Options::default();
        assert_eq!(options.answer(c"melonds_network_mode"), Some(c"disabled"));
        options.declare(c"melonds_network_mode", c"Network; indirect|disabled");
        assert_eq!(options.answer(c"melonds_network_mode"), Some(c"disabled"));
    }
}
