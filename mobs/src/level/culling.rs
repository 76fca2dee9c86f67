//! Rebuilding the quadtree, and waking the entities that are near the screen.

use bevy_ecs::prelude::*;

use crate::state::{Body, Camera, Class, Member, Nearby, Presence, Roster, wake_area};

pub(super) fn wake_nearby(
    mut nearby: ResMut<Nearby>,
    roster: Res<Roster>,
    camera: Res<Camera>,
    bodies: Query<&Body>,
    mut presences: Query<&mut Presence>,
) {
    nearby.wake_area = wake_area(&camera);
    let Nearby { tree, awake, wake_area } = &mut *nearby;
    tree.rebuild((0..).zip(roster.members()).filter_map(|(place, &(entity, class))| {
        Some((
            bodies.get(entity).ok()?.feet(),
            Member { entity, place, is_mob: class == Class::Mob },
        ))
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
