//! Building and drawing what stands still in a level: its tile layers, scenery and lamps.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use framelab_art::{Art, Clip, Glow, StageLayer};
use framelab_levelgen::{Level, Scenery};
use framelab_render_soft::{Screen, Sprite, Still, StillSprites};
use framelab_sim::{Clock, UnknownName};
use glam::IVec2;
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

use super::figure::insert_sprite;
use super::water;
use crate::state::{CELL, Gallery, Lamp, LevelArt, LevelClock, OnLevel, layers, phase_offset};

/// The clip of a piece of scenery that is animated.
#[derive(Component)]
pub(crate) struct AnimatedScenery(Arc<Clip>);

/// The art's own spelling of a look.
pub(crate) fn look_named(name: &str) -> Result<&'static str, UnknownName> {
    UnknownName::choose("look", name, Art::looks().map(|it| (it, it)))
}

/// Lays the level's tile layers, and spawns its scenery.
pub(crate) fn build_level_art(
    InRef(level): InRef<Level>,
    mut gallery: ResMut<Gallery>,
    mut screen: ResMut<Screen>,
    clock: Res<Clock>,
    mut commands: Commands,
) -> Result<(), UnknownName> {
    let (look, mut scenery) = (look_named(&level.look)?, level.scenery.clone());
    for piece in &mut scenery {
        piece.name = gallery.scenery(&piece.name)?;
    }
    let stage = gallery.art.stage_around(&mut screen.atlas, look, &level.tiles, &scenery);
    let stage = stage.expect("the art has each look that it lists");
    screen.background = stage.clear;
    // A measured frame must not pay for art that it is the first to show.
    if *clock == Clock::Wall {
        screen.atlas.paint_all();
    }

    let mut lamps = Vec::new();
    for piece in &scenery {
        if let Some(lamp) = spawn_piece(piece, &mut gallery, &mut commands) {
            let corner = |side: i32| (lamp.at + side * lamp.glow.radius).as_vec2().to_array();
            lamps.push(GeomWithData::new(Rectangle::from_corners(corner(-1), corner(1)), lamp));
        }
    }
    commands.queue(StillSprites::index);
    let pools = water::pools(&level.tiles);
    commands.insert_resource(LevelArt { stage, pools, lamps: RTree::bulk_load(lamps) });
    Ok(())
}

/// Spawns one piece of scenery, and gives its light if it has one.
fn spawn_piece(piece: &Scenery, gallery: &mut Gallery, commands: &mut Commands) -> Option<Lamp> {
    let clip = gallery.clip(&format!("scenery.{}", piece.name));
    // The pivot is the top left corner, which mirroring turns into the top right one.
    let (column, side) = if piece.mirrored { (piece.size.0, -1) } else { (0, 1) };
    let pivot = IVec2::new(piece.cell.x + column, piece.cell.y) * CELL as i32;
    let (region, mirrored) = (clip.frame_at(0.0), piece.mirrored);
    let mut entity = commands.spawn((Still, OnLevel));
    entity.queue(insert_sprite(region, layers::SCENERY, pivot, move |it| it.mirrored = mirrored));
    let flickers = clip.frames.len() > 1;
    if flickers {
        entity.insert(AnimatedScenery(clip.clone()));
    }
    let at = |glow: Glow| pivot + IVec2::new(side * glow.offset.0, glow.offset.1);
    clip.glow.map(|glow| Lamp { at: at(glow), glow, flickers })
}

pub(crate) fn animate_scenery(
    mut scenery: Query<(&mut Sprite, &AnimatedScenery)>,
    clock: Res<LevelClock>,
    screen: Res<Screen>,
) {
    let (seconds, centre) = (clock.elapsed.seconds() as f32, screen.scroll + screen.size / 2);
    scenery.iter_mut().for_each(|(mut sprite, AnimatedScenery(clip))| {
        if (sprite.position - centre).abs().cmplt(screen.size).all() {
            sprite.region = clip.frame_at(seconds + phase_offset(sprite.position));
        }
    });
}

pub(crate) fn draw_backdrop(art: Res<LevelArt>, mut screen: ResMut<Screen>) {
    draw_tiles(&art.stage.behind, &mut screen);
}

pub(crate) fn draw_terrain(art: Res<LevelArt>, mut screen: ResMut<Screen>) {
    draw_tiles(&art.stage.terrain, &mut screen);
}

fn draw_tiles(layers: &[StageLayer], screen: &mut Screen) {
    for layer in layers {
        let scroll = (screen.scroll.as_vec2() * layer.parallax).round().as_ivec2();
        screen.list.tiles(&layer.tiles, scroll.x, scroll.y);
    }
}
