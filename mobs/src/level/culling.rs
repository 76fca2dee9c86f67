//! Finding what is near the screen, and near anything else.

use bevy_ecs::prelude::*;
use framelab_sim::{Area, Quadtree};
use glam::Vec2;

use super::{Presence, Roster};
use crate::{Body, CELL, Camera};

/// Entities wake this far outside the view, so that none is seen standing frozen.
const WAKE_MARGIN: Vec2 = Vec2::new(2.0 * CELL, 3.0 * CELL);

/// Where the level's entities stood when this frame began.
#[derive(Resource, Default)]
pub(crate) struct Nearby {
    /// Each entity with its place in the roster.
    pub(crate) tree: Quadtree<(u32, Entity)>,
    pub(crate) awake: Vec<Entity>,
}

impl Nearby {
    /// Fills `found` with the entities whose feet were in `area`, in spawn order.
    pub(crate) fn find(&self, area: Area, found: &mut Vec<(u32, Entity)>) {
        found.clear();
        self.tree.for_each_in(area, |_, member| found.push(member));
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
    let Nearby { tree, awake } = &mut *nearby;
    let place_of = |(place, entity)| Some((bodies.get(entity).ok()?.feet(), (place, entity)));
    tree.rebuild((0..).zip(roster.entities()).filter_map(place_of));

    let mut set_frozen = |entity: Entity, frozen: bool| {
        if let Ok(mut presence) = presences.get_mut(entity) {
            presence.frozen = frozen;
        }
    };
    awake.drain(..).for_each(|entity| set_frozen(entity, true));
    tree.for_each_in(wake_area(&camera), |_, (_, entity)| {
        set_frozen(entity, false);
        awake.push(entity);
    });
}
