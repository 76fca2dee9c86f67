//! What the hero does to enemies: he swings, inhales and spits.

mod attack;
mod crowd;
mod foe;
mod reach;

pub(crate) use attack::Attack;
pub(crate) use crowd::Crowd;
