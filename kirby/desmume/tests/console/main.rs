//! The emulator, through its public API.
#![cfg(test)]

mod cpu;
mod games;
mod host;
mod lifetime;
mod parity;
mod roms;
mod traces;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A process has one emulator, so its tests take turns.
fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}
