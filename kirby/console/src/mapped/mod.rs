//! A game that knows nothing of framelab, made to look like one that keeps the mailbox.

mod map;

use framelab_guest::{Keys, Mailbox, Picture, Puppet, Vector};

pub use map::{Camera, FacingFlag, Number, NumberType, Press, RomMap};

use crate::mailbox::{peek, poke};
use crate::{Console, ConsoleError, CpuOptions, Framing, in_main_ram};
use map::HeroState;

/// Keeps a mailbox for a game that has none, from what its [`RomMap`] finds in its RAM.
///
/// The game cannot see the host's level. So the hero in the mailbox makes the same moves as the
/// game's own, as far as the host's walls allow, and does not fight.
pub struct MappedGame {
    console: Box<dyn Console>,
    map: RomMap,
    mailbox: Mailbox,
    puppet: Puppet,
    last_state: Option<HeroState>,
    is_steered: bool,
    never_moves: SymptomCount,
    never_shows: SymptomCount,
}

/// Counts the steps that suggest a wrong address in the map. A wrong address gives no error, only
/// a hero who does nothing.
enum SymptomCount {
    Counting { symptoms: u32 },
    Closed,
}

impl SymptomCount {
    const NEW: Self = Self::Counting { symptoms: 0 };
    /// One second of steps.
    const ENOUGH_TO_WARN: u32 = 60;

    fn note(&mut self, is_symptom: bool, is_disproved: bool) {
        match self {
            _ if is_disproved => *self = Self::Closed,
            Self::Counting { symptoms } => *symptoms += u32::from(is_symptom),
            Self::Closed => {}
        }
    }

    fn take_warning(&mut self) -> bool {
        let should_warn = matches!(self, Self::Counting { symptoms: Self::ENOUGH_TO_WARN.. });
        self.note(false, should_warn);
        should_warn
    }
}

impl MappedGame {
    /// The game in `console`, as `map` describes it.
    pub fn new(console: Box<dyn Console>, map: RomMap) -> Self {
        let puppet = Puppet::new(map.body);
        Self {
            console,
            map,
            mailbox: Mailbox::default(),
            puppet,
            last_state: None,
            is_steered: false,
            never_moves: SymptomCount::NEW,
            never_shows: SymptomCount::NEW,
        }
    }

    fn read_hero(&mut self) -> Result<Option<HeroState>, ConsoleError> {
        match self.map.read_hero(&mut *self.console) {
            // A pointer leads nowhere, as it may while the game shows a menu.
            Err(ConsoleError::OutsideRam { address, length })
                if in_main_ram(address, length).is_err() =>
            {
                Ok(None)
            }
            read => read.map(Some),
        }
    }
}

impl Console for MappedGame {
    fn name(&self) -> &str {
        self.console.name()
    }

    fn set_cpu(&mut self, wanted: CpuOptions) -> Result<CpuOptions, ConsoleError> {
        self.console.set_cpu(wanted)
    }

    /// Switches on, and plays the map's boot inputs.
    fn load(&mut self) -> Result<(), ConsoleError> {
        self.console.load()?;
        // A console that cannot serve this map is refused before a long boot, not after it.
        self.read_hero()?;
        for &Press { keys, frames } in &self.map.boot {
            self.console.set_keys(keys);
            (0..frames).try_for_each(|_| self.console.step())?;
        }
        self.console.set_keys(Keys::NONE);
        let cause = "after the map's `boot` inputs, a pointer in the map leads outside RAM";
        self.last_state = Some(self.read_hero()?.ok_or(ConsoleError::NoAnswer(cause.to_owned()))?);
        (self.mailbox, self.puppet) = (Mailbox::ready(), Puppet::new(self.map.body));
        Ok(())
    }

    fn set_keys(&mut self, keys: Keys) {
        self.is_steered = keys.contains(Keys::LEFT) != keys.contains(Keys::RIGHT);
        self.console.set_keys(keys);
    }

    fn step(&mut self) -> Result<(), ConsoleError> {
        self.console.step()?;
        let state = self.read_hero()?;
        let moved = self.last_state.as_ref().zip(state.as_ref()).map(|(before, now)| Vector {
            x: now.position.x - before.position.x,
            y: now.position.y - before.position.y,
        });
        self.never_moves.note(self.is_steered, moved.is_some_and(|it| it != Vector::ZERO));
        let facing = state.as_ref().and_then(|state| state.facing);
        self.puppet.step(moved.unwrap_or_default(), facing, &mut self.mailbox);
        self.last_state = state;
        Ok(())
    }

    fn read_ram(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), ConsoleError> {
        peek(&self.mailbox, address, bytes)
    }

    fn write_ram(&mut self, address: u32, bytes: &[u8]) -> Result<(), ConsoleError> {
        poke(&mut self.mailbox, address, bytes)
    }

    /// Ignores the given framing, and uses the map's.
    fn read_picture(&mut self, _: &Framing, picture: &mut Picture) -> Result<(), ConsoleError> {
        picture.fill(0);
        self.last_state
            .iter()
            .try_for_each(|it| self.console.read_picture(&it.framing, picture))?;
        self.never_shows.note(true, picture.iter().any(|&pixel| pixel != 0));
        Ok(())
    }

    fn take_warning(&mut self) -> Option<&'static str> {
        if self.never_moves.take_warning() {
            Some(
                "the mapped hero did not move in a second of Left or Right; check the map's `x`, `y` and `boot`",
            )
        } else if self.never_shows.take_warning() {
            Some(
                "the mapped hero's picture was empty for its first second; check the map's `feet`, `camera`, `screen` and `sprites`",
            )
        } else {
            None
        }
    }
}
