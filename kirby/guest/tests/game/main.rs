//! The guest, played through its mailbox as a host would.

mod holds;
mod mailbox;
mod mouth;
mod movement;
mod picture;
mod practice;
mod properties;
mod puppet;
mod requests;
mod stage;
mod swing;
