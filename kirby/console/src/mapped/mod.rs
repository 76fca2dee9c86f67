//! A game that knows nothing of framelab, made to look like one that keeps the mailbox.

mod map;

use framelab_guest::{Keys, Mailbox, Picture, Puppet, Vector};

pub use map::{Camera, FacingFlag, Number, NumberType, Press, RomMap};

use crate::mailbox::{peek, poke};
use crate::{Console, ConsoleError, Framing};
use map::{Sighting, Unseen};

/// Keeps a mailbox for a game that has none, from what its [`RomMap`] finds in its RAM.
///
/// The game cannot see the host's level. So the hero in the mailbox makes the same moves as the
/// game's own, as far as the host's walls allow, and does not fight.
pub struct MappedGame {
    console: Box<dyn Console>,
    map: RomMap,
    mailbox: Mailbox,
    puppet: Puppet,
    last_seen: Option<Sighting>,
    is_steered: bool,
    never_moves: Suspicion,
    never_shows: Suspicion,
}

/// A wrong address gives no error, only a hero who does nothing.
enum Suspicion {
    Growing { signs: u32 },
    Over,
}

impl Suspicion {
    const NEW: Self = Self::Growing { signs: 0 };
    /// A second's worth.
    const ENOUGH_SIGNS: u32 = 60;

    fn note(&mut self, is_sign: bool, is_disproved: bool) {
        match self {
            _ if is_disproved => *self = Self::Over,
            Self::Growing { signs } => *signs += u32::from(is_sign),
            Self::Over => {}
        }
    }

    fn take_if_strong(&mut self) -> bool {
        let is_strong = matches!(self, Self::Growing { signs: Self::ENOUGH_SIGNS.. });
        self.note(false, is_strong);
        is_strong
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
            last_seen: None,
            is_steered: false,
            never_moves: Suspicion::NEW,
            never_shows: Suspicion::NEW,
        }
    }

    fn look(&mut self) -> Result<Option<Sighting>, ConsoleError> {
        match self.map.look(&mut *self.console) {
            Ok(sighting) => Ok(Some(sighting)),
            Err(Unseen::StrayPointer) => Ok(None),
            Err(Unseen::Console(error)) => Err(error),
        }
    }
}

impl Console for MappedGame {
    fn name(&self) -> &str {
        self.console.name()
    }

    /// It also plays the map's boot inputs.
    fn load(&mut self) -> Result<(), ConsoleError> {
        self.console.load()?;
        // A console that cannot serve this map is refused before a long boot, not after it.
        self.look()?;
        for &Press { keys, frames } in &self.map.boot {
            self.console.set_keys(keys);
            (0..frames).try_for_each(|_| self.console.step())?;
        }
        self.console.set_keys(Keys::NONE);
        let cause = "after the map's `boot` inputs, a pointer in the map leads outside RAM";
        self.last_seen = Some(self.look()?.ok_or(ConsoleError::NoAnswer(cause.to_owned()))?);
        (self.mailbox, self.puppet) = (Mailbox::ready(), Puppet::new(self.map.body));
        Ok(())
    }

    fn set_keys(&mut self, keys: Keys) {
        self.is_steered = keys.contains(Keys::LEFT) != keys.contains(Keys::RIGHT);
        self.console.set_keys(keys);
    }

    fn step(&mut self) -> Result<(), ConsoleError> {
        self.console.step()?;
        let seen = self.look()?;
        let moved = self.last_seen.as_ref().zip(seen.as_ref()).map(|(before, now)| Vector {
            x: now.position.x - before.position.x,
            y: now.position.y - before.position.y,
        });
        self.never_moves.note(self.is_steered, moved.is_some_and(|it| it != Vector::ZERO));
        let facing = seen.as_ref().and_then(|seen| seen.facing);
        self.puppet.step(moved.unwrap_or_default(), facing, &mut self.mailbox);
        self.last_seen = seen;
        Ok(())
    }

    fn read_ram(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), ConsoleError> {
        peek(&self.mailbox, address, bytes)
    }

    fn write_ram(&mut self, address: u32, bytes: &[u8]) -> Result<(), ConsoleError> {
        poke(&mut self.mailbox, address, bytes)
    }

    /// The framing is the map's.
    fn read_picture(&mut self, _: &Framing, picture: &mut Picture) -> Result<(), ConsoleError> {
        picture.fill(0);
        self.last_seen.iter().try_for_each(|it| self.console.read_picture(&it.framing, picture))?;
        self.never_shows.note(true, picture.iter().any(|&pixel| pixel != 0));
        Ok(())
    }

    fn take_warning(&mut self) -> Option<&'static str> {
        if self.never_moves.take_if_strong() {
            Some(
                "the mapped hero did not move in a second of Left or Right; check the map's `x`, `y` and `boot`",
            )
        } else if self.never_shows.take_if_strong() {
            Some(
                "the mapped hero's picture was empty for its first second; check the map's `feet`, `camera`, `screen` and `sprites`",
            )
        } else {
            None
        }
    }
}
