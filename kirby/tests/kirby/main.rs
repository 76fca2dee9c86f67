//! The mod in the host game: each of its parts, doing its job.

#![cfg(test)]

#[path = "../../../mobs/tests/game/arena.rs"]
mod arena;
mod core_system;
mod hooks;
mod keyboard;

use arena::Arena;
use framelab_kirby::{HeroChoice, NativeConsole, install};

/// Loads the mod, and lets the hero settle.
fn with_mod(mut arena: Arena, hero: HeroChoice) -> Arena {
    install(&mut arena.app, hero, Box::new(NativeConsole::default())).unwrap();
    arena.play(0.25);
    arena
}

fn guest_in_hall() -> Arena {
    with_mod(Arena::hall(), HeroChoice::Kirby)
}

fn counted(arena: &Arena, meter: &str) -> u64 {
    let ledger = arena.resource::<framelab_sim::Ledger>();
    ledger.total(ledger.find_meter(meter).unwrap())
}
