//! A read-only view of the level, for tools that show how it is updated.

use bevy_ecs::prelude::*;
use framelab_levelgen::{Cell, Tile, TileMap};
use framelab_render_soft::Sprite;
use framelab_sim::Area;
use glam::{IVec2, Vec2};

use crate::state::{
    Body, Camera, Hurtbox, LevelClock, Mob, Nearby, Presence, Roster, Team, Terrain, wake_area,
};

/// The level as it is at one moment. Places are in the level's pixels.
#[derive(Debug)]
pub struct LevelView<'w> {
    /// Every entity, in spawn order.
    pub entities: Vec<EntityView>,
    /// The quadtree's cells that are not split further.
    pub quadtree_cells: Vec<Area>,
    /// What the camera sees.
    pub view: Area,
    /// Entities in here are woken.
    pub wake_area: Area,
    /// How far the level's time is between its last fixed step and its next, from 0 to 1.
    pub step_fraction: f32,
    tiles: &'w TileMap,
}

/// One entity of the level.
#[derive(Clone, Copy, Debug)]
pub struct EntityView {
    /// Where the last fixed step left its feet.
    pub feet: Vec2,
    /// Where they were before that step.
    pub previous: Vec2,
    /// Where its sprite stands, if it has one.
    pub drawn: Option<Vec2>,
    /// Where it can be hit, and whose side it is on.
    pub hurtbox: Option<(Area, Team)>,
    /// Whether the host's own `canUpdate` lets it update.
    pub activity: Activity,
}

/// Whether an entity is updated, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    /// It is near the screen.
    Awake,
    /// It is far away, but has a target or is always updated.
    KeptAwake,
    /// It is not updated.
    Frozen,
}

impl<'w> LevelView<'w> {
    /// The view of `world`'s level, or `None` between two levels.
    pub fn of(world: &'w World) -> Option<Self> {
        let roster = world.resource::<Roster>().entities();
        let entities: Vec<_> = roster.filter_map(|it| EntityView::of(world, it)).collect();
        let camera = world.resource::<Camera>();
        (!entities.is_empty()).then(|| Self {
            entities,
            quadtree_cells: world.resource::<Nearby>().tree.leaves().collect(),
            view: camera.view(),
            wake_area: wake_area(camera, world.resource()),
            step_fraction: world.resource::<LevelClock>().accumulated_fraction(),
            tiles: &world.resource::<Terrain>().tiles,
        })
    }

    /// The level's width and height in cells.
    pub fn size_in_cells(&self) -> IVec2 {
        IVec2::new(self.tiles.width(), self.tiles.height())
    }

    /// Whether `cell` is wall.
    pub fn is_solid(&self, cell: IVec2) -> bool {
        self.tiles.get(Cell::new(cell.x, cell.y)) == Tile::Solid
    }
}

impl EntityView {
    fn of(world: &World, entity: Entity) -> Option<Self> {
        let entity = world.get_entity(entity).ok()?;
        let (body, presence) = (entity.get::<Body>()?, entity.get::<Presence>()?);
        let has_target = entity.get::<Mob>().is_some_and(|mob| mob.target.is_some());
        let activity = match (presence.frozen, presence.always_updates || has_target) {
            (false, _) => Activity::Awake,
            (true, true) => Activity::KeptAwake,
            (true, false) => Activity::Frozen,
        };
        let mut parts = entity.get::<Children>().into_iter().flatten();
        let sprite = parts.find_map(|&part| world.get::<Sprite>(part));
        let hurtbox = entity.get::<Hurtbox>().map(|hurtbox| hurtbox.area(body));
        Some(Self {
            feet: body.feet(),
            previous: body.previous,
            drawn: sprite.map(|sprite| sprite.position.as_vec2()),
            hurtbox: hurtbox.zip(entity.get::<Team>().copied()),
            activity,
        })
    }
}
