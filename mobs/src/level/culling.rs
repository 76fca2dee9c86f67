//! Culling: entities far from the screen freeze, and those that have left the game are despawned.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use framelab_sim::LoopSettings;
use glam::Vec2;

use crate::state::{Body, Camera, Class, Member, Nearby, Presence, Roster, wake_area};

/// Rebuilds the quadtree if anything has moved, and freezes all but the entities that are near the screen.
pub(super) fn wake_nearby(
    mut nearby: ResMut<Nearby>,
    roster: Res<Roster>,
    camera: Res<Camera>,
    settings: Res<LoopSettings>,
    mut bodies: Bodies,
    mut presences: Query<&mut Presence>,
) {
    nearby.wake_area = wake_area(&camera, &settings);
    let Nearby { tree, awake, wake_area } = &mut *nearby;
    if bodies.have_moved() {
        tree.rebuild((0..).zip(roster.members()).filter_map(|(place, &(entity, class))| {
            let member = Member { entity, place, is_mob: class == Class::Mob };
            Some((bodies.all.get(entity).ok()?.1.feet(), member))
        }));
    }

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

#[derive(SystemParam)]
pub(super) struct Bodies<'w, 's> {
    all: Query<'w, 's, (Entity, &'static Body)>,
    last_seen: Local<'s, Vec<(Entity, Vec2)>>,
}

impl Bodies<'_, '_> {
    /// Whether any has moved, come or gone since this was last asked. Change detection cannot tell, as
    /// the built-in mod moves the hero and back in every frame.
    fn have_moved(&mut self) -> bool {
        let (seen, count) = (&mut *self.last_seen, self.all.iter().len());
        let mut have_moved = seen.len() != count;
        seen.resize(count, (Entity::PLACEHOLDER, Vec2::ZERO));
        self.all.iter().enumerate().for_each(|(index, (entity, body))| {
            let now = (entity, body.feet());
            have_moved |= std::mem::replace(&mut seen[index], now) != now;
        });
        have_moved
    }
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
