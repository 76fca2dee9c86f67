//! Combat: strikes, damage, death and hit-stop.

mod damage;
mod hit_stop;
mod strikes;

use bevy_app::App;

pub use damage::EntityTakeHit;
pub(crate) use hit_stop::slow_the_level;
pub(crate) use strikes::{deliver_hits, find_hits};

use crate::state::{HitStop, Strikes};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Strikes>().init_resource::<HitStop>();
}
