//! The guest, played through its mailbox as a host would.

mod holds;
mod mailbox;
mod mouth;
mod movement;
mod picture;
mod properties;
mod requests;
mod stage;
mod swing;
