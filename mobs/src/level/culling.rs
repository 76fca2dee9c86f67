//! Culling: entities far from the screen freeze, and those that have left the game are despawned.

use bevy_ecs::prelude::*;
use framelab_sim::LoopSettings;

use crate::state::{Body, Camera, Class, Member, Nearby, Presence, Roster, wake_area};

/// Rebuilds the quadtree, and freezes all but the entities that are near the screen.
pub(super) fn wake_nearby(
    mut nearby: ResMut<Nearby>,
    roster: Res<Roster>,
    camera: Res<Camera>,
    settings: Res<LoopSettings>,
    bodies: Query<&Body>,
    mut presences: Query<&mut Presence>,
) {
    nearby.wake_area = wake_area(&camera, &settings);
    let Nearby { tree, awake, wake_area } = &mut *nearby;
    tree.rebuild((0..).zip(roster.members()).filter_map(|(place, &(entity, class))| {
        let member = Member { entity, place, is_mob: class == Class::Mob };
        Some((bodies.get(entity).ok()?.feet(), member))
    }));

    let mut set_frozen = |entity: Entity, frozen: bool| {
        if let Ok(mut presence) = presences.get_mut(entity) {
            presence.frozen = frozen;
        }
    };
    awake.drain(..).for_each(|entity| set_frozen(entity, true));
    tree.for_each_in(*wake_area, |_, Member { entity, .. }| {
        set_frozen(entity, false);
        awake.push(entity);
    });
}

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
