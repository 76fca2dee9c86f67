//! The host game of framelab: a level, a hero, enemies, a camera and a HUD.
//!
//! It knows no mod. A mod reaches it through the hook points in [`points`], the frame event, and
//! the components and resources exported here. `level/update.rs` is the place to start reading.

mod body;
mod camera;
mod combat;
mod controller;
mod enemy;
mod game;
mod hero;
mod hud;
mod inspect;
mod level;
mod look;
mod modding;
mod props;

pub use body::{Body, CELL, Position};
pub use camera::{Camera, VIEW_SIZE};
pub use combat::{Health, Hurtbox, Missile, Team};
pub use controller::{Controller, Intents};
pub use enemy::{Bestiary, Enemy, Mob, Stance, spawn_enemy};
pub use game::{Campaign, LOADING_FRAME_METER, Load, Platform, Progress, Tutorial, plugin};
pub use hero::{Abilities, Flask, Hero, TheHero, Weapons};
pub use inspect::{Activity, EntityView, LevelView};
pub use level::{
    Class, CurrentLevel, FIXED_STEP_METER, MOST_ENTITIES, Presence, Roster, SLOWEST_FULL_SPEED_HZ,
    STEP_SECONDS, Terrain, check_biome, enter_level, level_is_running,
};
pub use look::{Gallery, Particles, layers};
pub use modding::{drawn_at, look_at, place, set_tint, shoot, shooter, within_level};
pub use props::{Door, HiddenTrigger, spawn};

/// The game's hook points.
pub mod points {
    pub use crate::body::{EntityFixedUpdate, EntityUpdatePositionXY};
    pub use crate::combat::{EntityTakeHit, ShotFixedUpdate};
    pub use crate::controller::GetMovementSticks;
    pub use crate::enemy::{MobFixedUpdate, MobThink};
    pub use crate::game::{
        HasUnlockedItem, LoadingIsFrameDue, MainUpdate, SteamSync, TutorialTryToStart,
    };
    pub use crate::hero::{
        HealFlaskIsEnabled, HeroFixedUpdate, HeroMove, HeroPostUpdate, HeroPreUpdate,
        HeroUpdateBodyHeight, UpdateHeadFx, UpdateWeapon,
    };
    pub use crate::hud::HudPostUpdate;
    pub use crate::level::{EntityCanUpdate, LevelPostUpdate, LevelUpdate, MobCanUpdate};
    pub use crate::look::{EntityPostUpdate, EntityPreUpdate, EntitySpriteUpdate};
    pub use crate::props::{
        DoorFixedUpdate, FixtureFixedUpdate, HiddenTriggerFixedUpdate, LootFixedUpdate,
    };
}
