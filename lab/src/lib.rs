//! framelab shows what a mod costs each frame of a Dead Cells-like game loop.
//!
//! This crate is the `framelab` command: it runs scenarios, and reports what their ledgers say.
//! A program of your own gets every command, and can try mods written in Rust:
//!
//! ```no_run
//! use framelab::prelude::*;
//!
//! fn main() -> std::process::ExitCode {
//!     framelab::register_mod("idle", |app, me| {
//!         app.world_mut().hook::<HSpriteDraw>(me, |world, draw, it| Ok(draw.call(world, it)));
//!     });
//!     framelab::main()
//! }
//! ```
//!
//! What this crate exports keeps working in every later release. The `framelab-*` crates are its
//! parts, and are not meant to be depended on.

mod cli;
mod commands;
mod earlier_model;
mod files;
mod flags;
mod interrupt;
mod machine;
mod output;
mod program;
mod progress;
mod save;
mod sweep_builds;
mod sweep_reporter;
mod workers;

pub use bevy_app;
pub use bevy_ecs;
pub use cli::main;
pub use framelab_scenarios::register_mod;
pub use glam;

/// The frame loop: hooking, the ledger, time and keys.
pub mod sim {
    pub use framelab_sim::{
        BootMainLoop, BootRender, BootUpdate, Bytes, FrameTime, HandlerError, HandlerId, Hook,
        HookPoint, Hooking, Key, KeySet, Keyboard, Ledger, ModId, Nanos, Original, Seed,
        UnknownName, on_frame,
    };
}

/// The game: its hook points, its creatures, and what a mod may do to them.
pub mod mobs {
    pub use framelab_mobs::{
        Body, CELL, Camera, Class, Enemy, Health, Hero, Hurtbox, Missile, Mob, Position, Presence,
        Roster, Stance, Team, TheHero, drawn_at, level_is_running, look_at, place, points,
        set_tint, shoot, spawn_enemy, step_seconds,
    };
}

/// Sprites, and their colours.
pub mod render_soft {
    pub use framelab_render_soft::{Colour, HSpriteDraw, Layer, Sprite};
}

/// What most mods need: the ECS, hooking, the ledger, every hook point and the game's main parts.
pub mod prelude {
    pub use bevy_app::App;
    pub use bevy_ecs::prelude::*;
    pub use framelab_mobs::points::*;
    pub use framelab_mobs::{Body, Health, Hero, Mob, TheHero};
    pub use framelab_render_soft::{HSpriteDraw, Sprite};
    pub use framelab_sim::{
        BootMainLoop, BootRender, BootUpdate, Bytes, Hooking, Ledger, ModId, Nanos, on_frame,
    };
}
