//! The host game of framelab: a level, a hero, enemies, a camera and a HUD.
//!
//! It knows no mod. A mod reaches it through the hook points in [`points`], the frame event, and
//! the components and resources exported here.
//!
//! `level/update.rs` is the place to start reading. `state/` holds the components and resources
//! that files share, and the other modules hold the systems. A function takes `&mut World` only to
//! call a hook, to spawn sprites, to set the game up, or as part of the API for mods.

mod camera;
mod combat;
mod enemy;
mod game;
mod hero;
mod hud;
mod inspect;
mod level;
mod look;
mod modding;
mod new_entity;
mod physics;
mod props;
mod run_now;
mod shots;
mod state;
mod tutorial;

pub use enemy::{Bestiary, Enemy, spawn_enemy};
pub use game::{LAST_CHECKPOINT, LOADING_FRAME_METER, Platform, plugin};
pub use hero::RUN_SPEED;
pub use inspect::{Activity, EntityView, LevelView};
pub use level::{check_biome, enter_level};
pub use modding::{drawn_at, look_at, place, set_tint, shoot, shooter, step_seconds, within_level};
pub use props::{Door, HiddenTrigger, spawn};
pub use run_now::run_now;
pub use state::{
    Abilities, Body, CELL, Camera, Campaign, Class, Controller, CurrentLevel, FIXED_STEP_METER,
    FIXED_STEP_SPAN, Flask, Gallery, Health, Hero, Hurtbox, Intents, LevelClock, Load,
    MOST_ENTITIES, Missile, Mob, Particles, Position, Presence, Progress, Roster, Stance, Team,
    Terrain, TheHero, VIEW_SIZE, Weapons, layers, level_is_running,
};
pub use tutorial::Tutorial;

/// The game's hook points.
pub mod points {
    pub use crate::combat::{EntityTakeHit, HeroOnDamage, HeroOnDie, MobOnDamage, MobOnDie};
    pub use crate::enemy::{MobFixedUpdate, MobPostUpdate, MobPreUpdate, MobThink};
    pub use crate::game::{LoadingIsFrameDue, MainUpdate, SteamSync};
    pub use crate::hero::{
        GetMovementSticks, HasUnlockedItem, HealFlaskIsEnabled, HeroFixedUpdate, HeroMove,
        HeroPostUpdate, HeroPreUpdate, HeroUpdateBodyHeight, UpdateHeadFx, UpdateWeapon,
    };
    pub use crate::hud::HudPostUpdate;
    pub use crate::level::{EntityCanUpdate, LevelPostUpdate, LevelUpdate, MobCanUpdate};
    pub use crate::look::{EntityPostUpdate, EntityPreUpdate, EntitySpriteUpdate};
    pub use crate::physics::{EntityFixedUpdate, EntityUpdatePositionXY};
    pub use crate::props::{
        DoorFixedUpdate, FixtureFixedUpdate, HiddenTriggerFixedUpdate, LootFixedUpdate,
    };
    pub use crate::shots::ShotFixedUpdate;
    pub use crate::tutorial::TutorialTryToStart;
}

/// The files of the level's steps and its clock, from which lessons show functions.
#[doc(hidden)]
pub const LOOP_SOURCE: [(&str, &str); 2] = [
    ("mobs/src/level/update.rs", include_str!("level/update.rs")),
    ("mobs/src/state/clock.rs", include_str!("state/clock.rs")),
];
