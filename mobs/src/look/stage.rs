//! What stands still in a level: its tile layers, scenery and lamps.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use framelab_art::{Art, Clip, Glow, Stage, StageLayer};
use framelab_levelgen::{Level, Scenery};
use framelab_render_soft::{Rect, Screen, Sprite, Still, StillSprites};
use framelab_sim::{Area, UnknownName};
use glam::IVec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use super::{Gallery, layers, water};
use crate::CELL;
use crate::level::{LevelClock, OnLevel};

/// A light that stays where it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lamp {
    pub(super) at: IVec2,
    pub(super) glow: Glow,
    pub(super) flickers: bool,
}

/// The running level's look.
#[derive(Resource)]
pub(crate) struct Set {
    pub(super) stage: Stage,
    pub(super) pools: Vec<Rect>,
    lamps: RTree<GeomWithData<Rectangle<[f32; 2]>, Lamp>>,
}

impl Set {
    pub(super) fn lamps_reaching(&self, view: Area) -> impl Iterator<Item = Lamp> {
        let envelope = AABB::from_corners(view.min.to_array(), view.max.to_array());
        self.lamps.locate_in_envelope_intersecting(envelope).map(|lamp| lamp.data)
    }
}

/// Scenery whose picture moves.
#[derive(Component)]
pub(crate) struct Flicker(Arc<Clip>);

/// The art's own spelling of a look.
pub(crate) fn look_named(name: &str) -> Result<&'static str, UnknownName> {
    UnknownName::choose("look", name, Art::LOOKS.iter().map(|&it| (it, it)))
}

pub(crate) fn set_stage(world: &mut World, level: &Level) -> Result<(), UnknownName> {
    let (look, mut scenery) = (look_named(&level.look)?, level.scenery.clone());
    for piece in &mut scenery {
        piece.name = world.resource::<Gallery>().scenery(&piece.name)?;
    }
    let stage = world.resource_scope(|world, mut gallery: Mut<Gallery>| {
        let atlas = &mut world.resource_mut::<Screen>().atlas;
        gallery.art.stage_around(atlas, look, &level.tiles, &scenery)
    });
    let stage = stage.expect("the art has each look that it lists");
    world.resource_mut::<Screen>().background = stage.clear;

    let mut lamps = Vec::new();
    for piece in &scenery {
        if let Some(lamp) = put_up(world, piece) {
            let corner = |side: i32| (lamp.at + side * lamp.glow.radius).as_vec2().to_array();
            lamps.push(GeomWithData::new(Rectangle::from_corners(corner(-1), corner(1)), lamp));
        }
    }
    StillSprites::index(world);
    world.insert_resource(Set {
        stage,
        pools: water::pools(&level.tiles),
        lamps: RTree::bulk_load(lamps),
    });
    Ok(())
}

pub(crate) fn strike_stage(world: &mut World) {
    world.remove_resource::<Set>();
}

/// Spawns one piece of scenery, and gives its light if it has one.
fn put_up(world: &mut World, piece: &Scenery) -> Option<Lamp> {
    let clip = world.resource_mut::<Gallery>().clip(&format!("scenery.{}", piece.name));
    // The pivot is the top left corner, which mirroring turns into the top right one.
    let (column, side) = if piece.mirrored { (piece.size.0, -1) } else { (0, 1) };
    let pivot = IVec2::new(piece.cell.x + column, piece.cell.y) * CELL as i32;
    let mut sprite = Sprite::new(world, clip.frame_at(0.0), layers::SCENERY, pivot);
    sprite.mirrored = piece.mirrored;

    let mut entity = world.spawn((sprite, Still, OnLevel));
    let flickers = clip.frames.len() > 1;
    if flickers {
        entity.insert(Flicker(clip.clone()));
    }
    let at = |glow: Glow| pivot + IVec2::new(side * glow.offset.0, glow.offset.1);
    clip.glow.map(|glow| Lamp { at: at(glow), glow, flickers })
}

pub(crate) fn animate_scenery(
    mut scenery: Query<(&mut Sprite, &Flicker)>,
    clock: Res<LevelClock>,
    screen: Res<Screen>,
) {
    let (seconds, centre) = (clock.elapsed.seconds() as f32, screen.scroll + screen.size / 2);
    for (mut sprite, Flicker(clip)) in &mut scenery {
        if (sprite.position - centre).abs().cmplt(screen.size).all() {
            sprite.region = clip.frame_at(seconds + out_of_step(sprite.position));
        }
    }
}

/// A time offset by place, so that neighbouring flames do not move as one.
pub(super) fn out_of_step(at: IVec2) -> f32 {
    (at.x * 7 + at.y * 13).rem_euclid(101) as f32 / 37.0
}

pub(crate) fn draw_backdrop(set: Res<Set>, mut screen: ResMut<Screen>) {
    draw_tiles(&set.stage.behind, &mut screen);
}

pub(crate) fn draw_terrain(set: Res<Set>, mut screen: ResMut<Screen>) {
    draw_tiles(&set.stage.terrain, &mut screen);
}

fn draw_tiles(layers: &[StageLayer], screen: &mut Screen) {
    for layer in layers {
        let scroll = (screen.scroll.as_vec2() * layer.parallax).round().as_ivec2();
        screen.list.tiles(&layer.tiles, scroll.x, scroll.y);
    }
}
