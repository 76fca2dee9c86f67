//! The `guest.*` settings, and what to tell a user who sets one in vain.

use framelab_console::CpuOptions;
use framelab_kirby::{GuestThread, HeroChoice};
use framelab_sim::Clock;

use super::ConsoleChoice;
use crate::{Choice, Scenario};

#[derive(Clone, Copy, Debug)]
pub(crate) struct GuestSettings {
    pub(crate) recompiler: bool,
    /// The ARM9's clock, in times the DS's own.
    pub(crate) clock: u64,
    pub(crate) thread: GuestThread,
}

impl Default for GuestSettings {
    fn default() -> Self {
        Self { recompiler: false, clock: 1, thread: GuestThread::Game }
    }
}

impl GuestSettings {
    pub(crate) fn cpu(self) -> CpuOptions {
        CpuOptions { recompiler: self.recompiler, double_clock: self.clock == 2 }
    }
}

impl Scenario {
    /// A warning for each of `guest`'s settings that will not show in the frames' times. `granted` is
    /// what the console said that it can do.
    pub(crate) fn guest_warnings(&self, guest: GuestSettings, granted: CpuOptions) -> Vec<String> {
        let wanted = guest.cpu();
        let of_the_cpu = [
            ("guest.recompiler", wanted.recompiler, granted.recompiler),
            ("guest.clock", wanted.double_clock, granted.double_clock),
        ];
        let of_the_cpu = of_the_cpu.into_iter().filter(|&(_, is_wanted, _)| is_wanted);
        if self.hero != HeroChoice::Kirby {
            let thread = (guest.thread == GuestThread::Own).then_some("guest.thread");
            let paths = of_the_cpu.map(|(path, ..)| path).chain(thread);
            let hero = self.hero.name();
            return paths
                .map(|path| format!("{path} changes nothing, as `hero {hero}` has no guest"))
                .collect();
        }
        let warning = |(path, _, is_granted): (_, _, bool)| match (is_granted, self.clock) {
            (false, _) => Some(format!(
                "{path} changes nothing, as `{}` {}",
                self.console_name(),
                self.console_in_use().why_it_cannot()
            )),
            (true, Clock::Model) => Some(format!(
                "{path} shows only with --clock wall: the model keeps a step's published price"
            )),
            (true, Clock::Wall) => None,
        };
        of_the_cpu.filter_map(warning).collect()
    }
}

impl ConsoleChoice {
    fn why_it_cannot(&self) -> &'static str {
        match self {
            Self::Native => "emulates no processor",
            Self::Desmume => "needs x86-64 Unix and executable memory",
            Self::Libretro(_) => "offers no option for it",
        }
    }
}
