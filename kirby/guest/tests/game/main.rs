//! The guest, played through its mailbox as a host would.

mod mailbox;
mod movement;
mod picture;
mod properties;
mod requests;
mod stage;
