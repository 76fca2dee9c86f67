//! The gameplay state that goes into the state hash after each fixed step.

use bevy_ecs::prelude::*;
use framelab_sim::StateHash;

use super::{Presence, Roster};
use crate::look::Figure;
use crate::{Body, Health, Hero, Mob, Progress};

pub(super) fn hash_step(
    mut hash: ResMut<StateHash>,
    roster: Res<Roster>,
    progress: Res<Progress>,
    entities: Query<(&Body, &Presence, &Figure, Option<&Health>, Option<&Mob>, Option<&Hero>)>,
) {
    let members = roster.entities().filter_map(|entity| entities.get(entity).ok());
    for (body, presence, figure, health, mob, hero) in members {
        let feet = body.feet();
        for number in [feet.x, feet.y, body.velocity.x, body.velocity.y, body.facing] {
            hash.write_f32(number);
        }
        hash.write(presence.in_game);
        hash.write_f32(health.map_or(0.0, |health| health.life));
        match (mob, hero) {
            (Some(mob), _) => hash.write(mob.stance as i32),
            (_, Some(hero)) => hash.write(hero.jumps),
            // A prop's pose is its state: open or shut, pressed or not.
            _ => hash.write(figure.pose() as i32),
        }
    }
    for count in [progress.gold, progress.cells, progress.kills, progress.secrets] {
        hash.write(count);
    }
    hash.end_step();
}
