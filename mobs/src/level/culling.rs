//! Finding what is near the screen, and near anything else.

use bevy_ecs::prelude::*;
use framelab_sim::{Area, Quadtree};
use glam::Vec2;

use super::{Class, Presence, Roster};
use crate::{Body, CELL, Camera};

/// Entities wake this far outside the view, so that none is seen standing frozen.
const WAKE_MARGIN: Vec2 = Vec2::new(2.0 * CELL, 3.0 * CELL);

/// Where the level's entities stood when this frame began.
#[derive(Resource, Default)]
pub(crate) struct Nearby {
    pub(crate) tree: Quadtree<Member>,
    /// Those near the screen.
    pub(crate) awake: Vec<Entity>,
    /// Where that is.
    pub(super) wake_area: Area,
}

#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub(super) entity: Entity,
    /// In the roster.
    place: u32,
    pub(super) is_mob: bool,
}

impl Nearby {
    /// Fills `found` with the entities whose feet were in `area`, in spawn order.
    pub(crate) fn find(&self, area: Area, found: &mut Vec<(u32, Entity)>) {
        found.clear();
        self.tree.for_each_in(area, |_, member| found.push((member.place, member.entity)));
        found.sort_unstable_by_key(|&(place, _)| place);
    }
}

pub(crate) fn wake_area(camera: &Camera) -> Area {
    camera.view().grown(WAKE_MARGIN)
}

pub(super) fn wake_what_is_near(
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
