//! Telling the guest what is around him, and what the host has done to its hero.

use bevy_ecs::prelude::*;
use framelab_guest::{Ground, Terrain as TerrainWindow, Vector};
use framelab_levelgen::{Cell, Tile};
use framelab_mobs::{Body, Hero, Terrain};

use crate::Guest;
use crate::guest::to_guest;
use crate::meters::Counter;

/// The velocity of a knock-back, in pixels a step. It throws the guest back and up by about a cell.
const KNOCK: (i32, i32) = (4, -5);

pub(crate) fn pass_on_warps_and_hurts(mut guest: ResMut<Guest>, hero: Single<(&Hero, &Body)>) {
    let (hero, body) = *hero;
    let was_hurt = std::mem::replace(&mut guest.hurts_passed_on, hero.hurts) != hero.hurts;
    if guest.placed_after_warp.replace(hero.warps) != Some(hero.warps) {
        let feet = to_guest(body.feet());
        guest.mailbox.input.placement.send(feet);
        // So that this step's terrain and enemies are those of the new place.
        guest.mailbox.output.position = feet;
    } else if was_hurt {
        let velocity = Vector::from_pixels(KNOCK.0 * hero.knocked_to as i32, KNOCK.1);
        guest.mailbox.input.knock.send(velocity);
    }
}

pub(crate) fn export_terrain(
    mut guest: ResMut<Guest>,
    terrain: Res<Terrain>,
    mut counter: Counter,
) {
    let mut cells = 0;
    guest.mailbox.input.terrain = TerrainWindow::around(guest.output().position, |x, y| {
        cells += 1;
        match terrain.tiles.get(Cell::new(x, y)) {
            Tile::Solid => Ground::Solid,
            Tile::Platform | Tile::LadderTop => Ground::Platform,
            Tile::Water => Ground::Water,
            // He floats, and has no use for a ladder.
            Tile::Air | Tile::Ladder => Ground::Air,
        }
    });
    counter.add(|meters| meters.terrain_cell, cells);
}
