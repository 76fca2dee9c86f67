//! The components and resources that files share. Nothing here imports a system or a hook point.
//!
//! A type that only one file's systems use stays in that file.

mod body;
mod camera;
mod campaign;
mod clock;
mod figure;
mod gallery;
mod health;
mod hero;
mod hud;
pub mod layers;
mod level;
mod level_art;
mod mind;
mod mob;
mod particles;
mod position;
mod progress;
mod roster;
mod step;
mod strikes;

pub use body::Body;
pub(crate) use body::{GRAVITY, JUMP_SPEED, Shape, is_line_clear};
pub use camera::{Camera, VIEW_SIZE};
pub(crate) use camera::{Member, Nearby, REST_OFFSET, wake_area};
pub use campaign::{Campaign, Load};
pub(crate) use campaign::{LoadStage, Loading};
pub use clock::LevelClock;
pub(crate) use figure::{Figure, Pose};
pub use gallery::Gallery;
pub use health::{Health, Hurtbox, Team};
pub use hero::{Abilities, Controller, Flask, Hero, Intents, TheHero, Weapons};
pub(crate) use hero::{HEALED_SHARE, Jump, Weapon, WeaponInUse};
pub(crate) use hud::{Caption, UsableItems};
pub use level::{CurrentLevel, FIXED_STEP_METER, FIXED_STEP_SPAN, Terrain, level_is_running};
pub(crate) use level::{GameProcess, LevelMeters, LevelProcess, Locks, OnLevel};
pub(crate) use level_art::{Lamp, LevelArt, phase_offset};
pub use mind::Stance;
pub(crate) use mind::{Attack, CHEST_HEIGHT, Decision, Kind, Mind, Sight, can_walk};
pub use mob::Mob;
pub use particles::Particles;
pub use position::{CELL, Position};
pub use progress::Progress;
pub(crate) use progress::{Drops, Item};
pub use roster::{Class, MOST_ENTITIES, Presence, Roster};
pub(crate) use step::{Step, Timer};
pub use strikes::Missile;
pub(crate) use strikes::{Shot, Strike, Strikes};
