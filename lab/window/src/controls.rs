//! The keys that control the window, not the game, and the state that they set.

use framelab_scenarios::{Fix, Fixes};

use super::overlays::{FIXES_OVERLAY, OVERLAYS};
use super::window::WindowKey;

/// How many times slower than real time the game can be shown.
const SLOWDOWNS: [u32; 6] = [1, 2, 4, 10, 30, 60];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Pause,
    StepFrame,
    StepPhase,
    Slower,
    Faster,
    /// Holds the overlay's index in [`OVERLAYS`].
    ToggleOverlay(usize),
    HideOverlays,
    SwitchFix(Fix),
    Help,
    Quit,
}

pub(super) struct Binding {
    keys: &'static [WindowKey],
    command: Command,
    /// The keys and their meaning, as the help panel gives them.
    pub(super) label: &'static str,
    pub(super) about: &'static str,
}

const fn bind(
    keys: &'static [WindowKey],
    command: Command,
    label: &'static str,
    about: &'static str,
) -> Binding {
    Binding { keys, command, label, about }
}

/// The game uses none of these keys. Overlays declare their keys themselves.
pub(super) const BINDINGS: &[Binding] = &[
    bind(&[WindowKey::P], Command::Pause, "P", "pause or resume"),
    bind(&[WindowKey::Period], Command::StepFrame, "Full stop", "step one frame"),
    bind(&[WindowKey::Comma], Command::StepPhase, "Comma", "step one phase"),
    bind(&[WindowKey::Minus, WindowKey::NumPadMinus], Command::Slower, "Minus", "slower"),
    bind(&[WindowKey::Equal, WindowKey::NumPadPlus], Command::Faster, "Equals", "faster again"),
    bind(&[WindowKey::Key0], Command::HideOverlays, "0", "hide all overlays"),
    bind(&[WindowKey::H, WindowKey::F1], Command::Help, "H, F1", "this help"),
    bind(&[WindowKey::Escape], Command::Quit, "Esc", "quit and report"),
];

/// The keys that toggle the fixes, in the order of [`Fix::ALL`].
const FIX_KEYS: [WindowKey; 6] =
    [WindowKey::F2, WindowKey::F3, WindowKey::F4, WindowKey::F5, WindowKey::F6, WindowKey::F7];

impl Command {
    pub(super) fn of(key: WindowKey) -> Option<Self> {
        let bound = BINDINGS.iter().find(|binding| binding.keys.contains(&key));
        let overlay = || OVERLAYS.iter().position(|overlay| overlay.key == key);
        let fix =
            || FIX_KEYS.iter().position(|&it| it == key).map(|it| Self::SwitchFix(Fix::ALL[it]));
        bound
            .map(|binding| binding.command)
            .or_else(|| overlay().map(Self::ToggleOverlay))
            .or_else(fix)
    }

    /// Whether the command repeats while its key is held.
    pub(super) fn repeats(self) -> bool {
        matches!(self, Self::StepFrame | Self::StepPhase)
    }
}

/// Whether the game is running, paused, or running up to the end of a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Playback {
    #[default]
    Running,
    ToEndOfFrame,
    ToEndOfPhase,
    Paused,
}

/// The state that the window's keys have set.
#[derive(Debug, Default)]
pub(super) struct Controls {
    pub(super) playback: Playback,
    pub(super) shown: [bool; OVERLAYS.len()],
    pub(super) shows_help: bool,
    pub(super) has_quit: bool,
    /// Toggles wait here, since fixes can be applied only between frames.
    pub(super) fixes_to_switch: Fixes,
    /// An index into [`SLOWDOWNS`].
    slowdown_index: usize,
}

impl Controls {
    pub(super) fn execute(&mut self, command: Command) {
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
    pub(super) fn is_stepping(&self) -> bool {
        matches!(self.playback, Playback::ToEndOfFrame | Playback::ToEndOfPhase)
    }

    pub(super) fn slowdown(&self) -> u32 {
        SLOWDOWNS[self.slowdown_index]
    }
}
