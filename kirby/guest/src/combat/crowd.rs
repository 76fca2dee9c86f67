//! The enemies in all the slots, and which of them an attack finds.

use super::foe::{Blow, Foe};
use super::reach;
use crate::hero::Hero;
use crate::{ENEMY_SLOTS, Effect, Enemy, Hold, Terrain, Vector};

#[derive(Clone, Debug)]
pub(crate) struct Crowd([Foe; ENEMY_SLOTS]);

impl Crowd {
    pub(crate) const EMPTY: Self = Self([Foe::NOBODY; ENEMY_SLOTS]);

    /// Begins a step by reading the host's enemies from the mailbox.
    pub(crate) fn follow(&mut self, enemies: &[Enemy; ENEMY_SLOTS]) {
        for (foe, enemy) in self.0.iter_mut().zip(enemies) {
            foe.follow(enemy);
        }
    }

    pub(crate) fn report(&self, effects: &mut [Effect; ENEMY_SLOTS]) {
        for (foe, effect) in self.0.iter().zip(effects) {
            *effect = foe.effect();
        }
    }

    pub(crate) fn fills_mouth(&self) -> bool {
        self.0.iter().any(|foe| foe.hold == Hold::InMouth)
    }

    /// Releases each enemy whose hold `ends`. The host takes over from where the enemy is.
    pub(crate) fn release(&mut self, ends: impl Fn(Hold) -> bool) {
        for foe in self.0.iter_mut().filter(|foe| ends(foe.hold)) {
            foe.hold = Hold::Free;
        }
    }

    pub(super) fn stop_pulling(&mut self) {
        self.release(|hold| hold == Hold::Pulled);
    }

    pub(super) fn begin_swing(&mut self) {
        self.renew(Blow::BLADE);
    }

    pub(super) fn cut(&mut self, hero: &Hero, terrain: &Terrain) {
        for foe in self.targets().filter(|foe| reach::meets_blade(hero, foe.feet, terrain)) {
            foe.suffer_once(Blow::BLADE, hero.facing);
        }
    }

    /// Keeps pulling the same enemy while it is in the wind, or else picks the nearest one.
    pub(super) fn inhale(&mut self, hero: &Hero, terrain: &Terrain) {
        if let Some(pulled) = self.0.iter_mut().find(|foe| foe.hold == Hold::Pulled) {
            if reach::is_at_mouth(hero, pulled.feet) {
                pulled.hold = Hold::InMouth;
            } else if !reach::is_in_wind(hero, pulled.feet, terrain) {
                pulled.hold = Hold::Free;
            }
        } else if let Some(nearest) = self
            .targets()
            .filter(|foe| reach::is_in_wind(hero, foe.feet, terrain))
            .min_by_key(|foe| foe.feet.x.distance(hero.feet.x))
        {
            nearest.pull();
        }
    }

    pub(super) fn spit(&mut self, hero: &Hero) {
        if let Some(slot) = self.0.iter().position(|foe| foe.hold == Hold::InMouth) {
            self.renew(Blow::spat(slot));
            self.0[slot].spit(hero.feet, hero.facing);
        }
    }

    /// Moves every held enemy. Spat enemies go first, so that the ones they hit reel at once.
    pub(crate) fn step(&mut self, hero_feet: Vector, terrain: &Terrain) {
        for slot in 0..ENEMY_SLOTS {
            if self.0[slot].hold == Hold::Spat {
                self.fly(slot, terrain);
            }
        }
        for foe in &mut self.0 {
            match foe.hold {
                Hold::Free | Hold::Spat => {}
                Hold::Reeling => foe.reel(terrain),
                Hold::Pulled => foe.drift(hero_feet, terrain),
                Hold::InMouth => foe.ride(hero_feet, terrain),
            }
        }
    }

    fn fly(&mut self, slot: usize, terrain: &Terrain) {
        let (blow, missile) = (Blow::spat(slot), &mut self.0[slot]);
        let (side, flies_on) = (missile.heading(), missile.fly(terrain));
        let feet = missile.feet;
        for foe in self.targets().filter(|foe| reach::enemies_meet(feet, foe.feet)) {
            foe.suffer_once(blow, side);
        }
        if !flies_on {
            self.0[slot].suffer_once(blow, side);
        }
    }

    /// Lets `blow` hit again the enemies that it has hit before.
    fn renew(&mut self, blow: Blow) {
        self.0.iter_mut().for_each(|foe| foe.forget(blow));
    }

    fn targets(&mut self) -> impl Iterator<Item = &mut Foe> {
        self.0.iter_mut().filter(|foe| foe.is_target())
    }
}
