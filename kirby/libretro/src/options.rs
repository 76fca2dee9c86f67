//! The answers to a core's options. melonDS never boots unless each one has an answer.

use std::collections::HashMap;
use std::ffi::{CStr, CString};

/// A part of melonDS's recompiler that takes faults through a SIGSEGV handler of its own.
const FAST_MEMORY: &CStr = c"melonds_jit_fast_memory";

/// Answers for options whose default does not suit, or might not in another version of the core.
const OVERRIDES: &[(&CStr, &CStr)] = &[
    // Both melonDS and "melonDS DS".
    (FAST_MEMORY, c"disabled"),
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
    // DeSmuME.
    (c"desmume_boot_into_bios", c"disabled"),
    (c"desmume_screens_layout", c"top/bottom"),
    (c"desmume_screens_gap", c"0"),
    (c"desmume_internal_resolution", c"256x192"),
    (c"desmume_opengl_mode", c"disabled"),
    (c"desmume_frameskip", c"0"),
    (c"desmume_num_cores", c"1"),
];

/// The option for each core's recompiler: its key, and its answers for off and for on.
const RECOMPILERS: [(&CStr, [&CStr; 2]); 2] = [
    (c"melonds_jit_enable", [c"disabled", c"enabled"]),
    (c"desmume_cpu_mode", [c"interpreter", c"jit"]),
];

/// The answer to each option that a core has declared, by key.
#[derive(Default)]
pub(crate) struct Options {
    answers: HashMap<CString, CString>,
    recompiles: bool,
    offers_recompiler: bool,
}

impl Options {
    pub(crate) fn new(recompiles: bool) -> Self {
        Self { recompiles, ..Self::default() }
    }

    /// Whether the core has declared a recompiler, and one that works without fast memory.
    pub(crate) fn has_recompiler(&self) -> bool {
        self.offers_recompiler && self.answer(FAST_MEMORY) == self.override_of(FAST_MEMORY)
    }

    fn override_of(&self, key: &CStr) -> Option<&'static CStr> {
        let recompilers = RECOMPILERS.map(|(key, it)| (key, it[usize::from(self.recompiles)]));
        OVERRIDES.iter().chain(&recompilers).find(|(name, _)| *name == key).map(|&(_, value)| value)
    }

    /// `declaration` reads `Title; default|other|another`. The answer is always one of those.
    pub(crate) fn declare(&mut self, key: &CStr, declaration: &CStr) {
        let declaration = declaration.to_string_lossy();
        let Some((_, values)) = declaration.split_once("; ") else { return };
        let values = || values.split('|').filter_map(|value| CString::new(value).ok());
        self.offers_recompiler |= RECOMPILERS
            .iter()
            .any(|&(name, [_, on])| name == key && values().any(|value| *value == *on));
        let ours = values().find(|value| Some(value.as_c_str()) == self.override_of(key));
        if let Some(answer) = ours.or_else(|| values().next()) {
            // The first declaration is kept, because the core may hold a pointer to it.
            self.answers.entry(key.to_owned()).or_insert(answer);
        }
    }

    /// The answer's bytes stay where they are for as long as `self` lives.
    pub(crate) fn answer(&self, key: &CStr) -> Option<&CStr> {
        self.answers.get(key).map(CString::as_c_str).or_else(|| self.override_of(key))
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
    fn a_recompiler_counts_only_if_it_is_offered_and_can_do_without_fast_memory() {
        let jit = (c"melonds_jit_enable", c"JIT; enabled|disabled");
        for (declared, has_recompiler) in [
            (&[][..], false),
            (&[(c"desmume_cpu_mode", c"CPU; interpreter")], false),
            (&[(c"desmume_cpu_mode", c"CPU; jit|interpreter")], true),
            (&[jit, (FAST_MEMORY, c"Fast memory; enabled|disabled")], true),
            (&[jit, (FAST_MEMORY, c"Fast memory; enabled")], false),
        ] {
            let mut options = Options::default();
            declared.iter().for_each(|(key, declaration)| options.declare(key, declaration));
            assert_eq!(options.has_recompiler(), has_recompiler, "{declared:?}");
        }
    }

    #[test]
    fn the_network_is_off_whether_or_not_it_was_declared() {
        let mut options = Options::default();
        assert_eq!(options.answer(c"melonds_network_mode"), Some(c"disabled"));
        options.declare(c"melonds_network_mode", c"Network; indirect|disabled");
        assert_eq!(options.answer(c"melonds_network_mode"), Some(c"disabled"));
    }
}
