//! The host game, played with keys on small levels.

#![cfg(test)]

mod arena;
mod enemies;
mod game_loop;
mod hero;
mod jumps;
mod level;
mod loading;
mod minds;
mod props;
