//! framelab shows what a mod costs each frame of a Dead Cells-like game loop.
//!
//! This crate is the `framelab` command: it runs scenarios, and reports what their ledgers say.

mod budgets;
mod cli;
mod commands;
mod compare;
mod error;
mod figures;
mod map;
mod output;
mod play;
mod reproduce;
mod run;
mod save;
mod statistics;
mod text;
mod workers;

pub use cli::main;
