//! The mod in the host game: each of its parts, doing its job.

#![cfg(test)]

#[path = "../../../mobs/tests/game/arena.rs"]
mod arena;
mod core_system;
mod fighting;
mod fixes;
mod hooks;
mod keyboard;
mod own_thread;
mod strange_games;

use arena::Arena;
use framelab_console::NativeConsole;
use framelab_kirby::{HeroChoice, Options, install};

/// Loads the mod, and lets the hero settle.
fn with_mod(arena: Arena, hero: HeroChoice) -> Arena {
    with_options(arena, Options { hero, ..Options::default() })
}

fn with_options(mut arena: Arena, options: Options) -> Arena {
    install(&mut arena.app, options, Box::new(NativeConsole::default())).unwrap();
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

/// A zombie with 1,000 life whose mind is locked.
fn dummy(arena: &mut Arena, column: i32) -> bevy_ecs::entity::Entity {
    use framelab_mobs::{Enemy, Position, spawn_enemy};
    let dummy = Enemy { kind: "zombie", life: Some(1e3), is_mind_locked: true, ..Enemy::default() };
    let position = Position::standing_in(framelab_levelgen::Cell::new(column, 7));
    spawn_enemy(arena.app.world_mut(), dummy, position).unwrap()
}

fn next_frame(arena: &mut Arena) -> framelab_sim::FrameRecord {
    arena.app.update();
    *arena.resource::<framelab_sim::Ledger>().last_frame()
}
