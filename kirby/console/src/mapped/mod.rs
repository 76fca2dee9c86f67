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
}

impl MappedGame {
    /// The game in `console`, as `map` describes it.
    pub fn new(console: Box<dyn Console>, map: RomMap) -> Self {
        let puppet = Puppet::new(map.body);
        Self { console, map, mailbox: Mailbox::default(), puppet, last_seen: None }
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
        self.console.set_keys(keys);
    }

    fn step(&mut self) -> Result<(), ConsoleError> {
        self.console.step()?;
        let seen = self.look()?;
        let moved = self.last_seen.as_ref().zip(seen.as_ref()).map(|(before, now)| Vector {
            x: now.position.x - before.position.x,
            y: now.position.y - before.position.y,
        });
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
        self.last_seen.iter().try_for_each(|it| self.console.read_picture(&it.framing, picture))
    }
}
