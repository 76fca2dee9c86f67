//! The keys that control the view, not the game, and the state that they set. Keys have minifb's names.

use framelab_scenarios::{Fix, Fixes};

use super::overlays::{FIXES_OVERLAY, OVERLAYS};

/// How many times slower than real time the game can be shown.
const SLOWDOWNS: [u32; 6] = [1, 2, 4, 10, 30, 60];

/// What one of those keys does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`BINDINGS` says what each does")]
pub enum Command {
    Pause,
    StepFrame,
    StepPhase,
    Slower,
    Faster,
    /// Holds the overlay's index, from 0.
    ToggleOverlay(usize),
    HideOverlays,
    SwitchFix(Fix),
    Help,
    Quit,
}

/// Keys, their command, and the help panel's words for both. The game uses none of these keys.
pub(super) const BINDINGS: &[(&[&str], Command, &str, &str)] = &[
    (&["P"], Command::Pause, "P", "pause or resume"),
    (&["Period"], Command::StepFrame, "Full stop", "step one frame"),
    (&["Comma"], Command::StepPhase, "Comma", "step one phase"),
    (&["Minus", "NumPadMinus"], Command::Slower, "Minus", "slower"),
    (&["Equal", "NumPadPlus"], Command::Faster, "Equals", "faster again"),
    (&["Key0"], Command::HideOverlays, "0", "hide all overlays"),
    (&["H", "F1"], Command::Help, "H, F1", "this help"),
    (&["Escape"], Command::Quit, "Esc", "quit and report"),
];

/// The keys that toggle the overlays and the fixes, in the order of [`OVERLAYS`] and [`Fix::ALL`].
const OVERLAY_KEYS: [&str; OVERLAYS.len()] =
    ["Key1", "Key2", "Key3", "Key4", "Key5", "Key6", "Key7"];
const FIX_KEYS: [&str; 6] = ["F2", "F3", "F4", "F5", "F6", "F7"];

impl Command {
    /// The command of the key with this name.
    pub fn of(key: &str) -> Option<Self> {
        let bound = BINDINGS.iter().find(|(keys, ..)| keys.contains(&key)).map(|it| it.1);
        let place_in = |keys: &[&str]| keys.iter().position(|&it| it == key);
        let fix = place_in(&FIX_KEYS).map(|index| Self::SwitchFix(Fix::ALL[index]));
        bound.or(place_in(&OVERLAY_KEYS).map(Self::ToggleOverlay)).or(fix)
    }

    /// Whether the command repeats while its key is held.
    pub fn repeats(self) -> bool {
        matches!(self, Self::StepFrame | Self::StepPhase)
    }
}

/// Whether the game is running, paused, or running up to the end of a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Playback {
    #[default]
    Running,
    ToEndOfFrame,
    ToEndOfPhase,
    Paused,
}

/// The state that the window's keys have set.
#[derive(Debug, Default)]
pub struct Controls {
    /// Whether the game runs.
    pub playback: Playback,
    /// Whether each overlay is on.
    pub shown: [bool; OVERLAYS.len()],
    /// Whether the list of keys is open.
    pub shows_help: bool,
    /// Whether the player has asked to end.
    pub has_quit: bool,
    /// Toggles wait here, since fixes can be applied only between frames.
    pub fixes_to_switch: Fixes,
    /// An index into [`SLOWDOWNS`].
    slowdown_index: usize,
}

impl Controls {
    /// Does what a key asks.
    pub fn execute(&mut self, command: Command) {
        // Any other command closes the help, which would hide its effect.
        self.shows_help = command == Command::Help && !self.shows_help;
        match command {
            Command::Pause if self.playback == Playback::Running => {
                self.playback = Playback::Paused
            }
            Command::Pause => self.playback = Playback::Running,
            Command::StepFrame => self.playback = Playback::ToEndOfFrame,
            Command::StepPhase => self.playback = Playback::ToEndOfPhase,
            Command::Slower => {
                self.slowdown_index = (self.slowdown_index + 1).min(SLOWDOWNS.len() - 1)
            }
            Command::Faster => self.slowdown_index = self.slowdown_index.saturating_sub(1),
            Command::ToggleOverlay(index) => self.shown[index] ^= true,
            Command::HideOverlays => self.shown = Default::default(),
            Command::SwitchFix(fix) => {
                self.fixes_to_switch = self.fixes_to_switch ^ fix.into();
                self.shown[FIXES_OVERLAY] = true;
            }
            Command::Help => {}
            Command::Quit => self.has_quit = true,
        }
    }

    /// Whether a step has been asked for and is not done yet.
    pub fn is_stepping(&self) -> bool {
        matches!(self.playback, Playback::ToEndOfFrame | Playback::ToEndOfPhase)
    }

    /// How many times slower than real time the game is shown.
    pub fn slowdown(&self) -> u32 {
        SLOWDOWNS[self.slowdown_index]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_overlay_key_is_bound_to_another_command() {
        for (index, key) in OVERLAY_KEYS.into_iter().enumerate() {
            assert_eq!(Command::of(key), Some(Command::ToggleOverlay(index)));
        }
    }
}
