//! Despawning the entities that have left the game.

use bevy_ecs::prelude::*;

use crate::state::{Class, Presence, Roster};

pub(super) fn despawn_removed(
    mut roster: ResMut<Roster>,
    presences: Query<&Presence>,
    mut commands: Commands,
) {
    roster.members.retain(|&(entity, class)| {
        // The game cannot go on without its hero, whatever a mod has done to him.
        let stays = class == Class::Hero || presences.get(entity).is_ok_and(|it| it.in_game);
        if !stays && let Ok(mut removed) = commands.get_entity(entity) {
            removed.despawn();
        }
        stays
    });
}
