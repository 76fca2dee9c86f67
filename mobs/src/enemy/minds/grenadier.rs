//! The grenadier lobs a grenade at where his target stands, on any floor that he can see.

use glam::Vec2;

use crate::state::{Attack, Decision, GRAVITY, Kind, Mind, Missile, Sight};

/// The grenade's time in the air. It is short enough that the cap on falling speed barely
/// spoils the aim.
const FLIGHT_SECONDS: f32 = 0.42;

#[derive(Debug)]
pub(super) struct Grenadier;

impl Mind for Grenadier {
    fn engage(&self, kind: &Kind, sight: Sight) -> Decision {
        if sight.is_clear && sight.distance() <= kind.reach {
            Decision::WindUp
        } else {
            Decision::Approach(kind.chase_speed)
        }
    }

    fn attack(&self, _: &Kind, sight: Sight) -> Attack {
        let lift = Vec2::NEG_Y * GRAVITY * FLIGHT_SECONDS / 2.0;
        // The grenade rolls on a little after it lands, so he throws short.
        let aim = sight.offset * Vec2::new(0.78, 1.0);
        Attack::Shoot { missile: Missile::Grenade, velocity: aim / FLIGHT_SECONDS + lift }
    }
}
