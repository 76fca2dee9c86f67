//! Checks that a room can be played whichever of its doorways are opened.
//!
//! Opening a doorway only adds moves. So if the hero can get from anywhere to anywhere in each
//! walled-up room, he can in any tree of them, and a mistake is blamed on its room, not on a seed.

use super::{Doorway, Mark, Side, Template};
use crate::nav::{MoveGraph, is_standing};
use crate::{Area, Cell, Role, Tile, TileMap};

pub(crate) fn check(room: &Template) -> Result<(), String> {
    marks(room)?;
    ladders(&room.tiles)?;
    water(&room.tiles)?;
    room.doorways.iter().try_for_each(|doorway| clear_inside(&room.tiles, doorway))?;
    if room.role == Role::Entrance {
        if !room.doorways.iter().any(|doorway| doorway.leads_out) {
            return Err("it has no way out: give it a D or O doorway".into());
        }
    } else if !room.doorways.iter().any(|doorway| doorway.leads_in) {
        return Err("it has no way in: give it a D or I doorway".into());
    }
    match MoveGraph::of(&room.tiles).unconnected_pair() {
        Some((from, to)) => Err(format!("the hero cannot get from {from} to {to}")),
        None => Ok(()),
    }
}

fn marks(room: &Template) -> Result<(), String> {
    let symbol = Mark::symbol_needed_by(room.role);
    let needed = symbol.and_then(Mark::from_symbol);
    let count = room.marks.iter().filter(|(_, mark)| Some(*mark) == needed).count();
    if let Some(symbol) = symbol
        && count != 1
    {
        let role = room.role;
        return Err(format!(
            "its role, {role:?}, needs exactly one {symbol:?}, but it has {count}"
        ));
    }
    for &(cell, mark) in &room.marks {
        if mark.is_reserved() && Some(mark) != needed {
            return Err(format!(
                "the mark at {cell} belongs only in a room whose role is {mark:?}"
            ));
        }
        if !is_standing(&room.tiles, cell) {
            return Err(format!(
                "the mark at {cell} needs a floor under it and an open cell over it"
            ));
        }
    }
    Ok(())
}

fn ladders(tiles: &TileMap) -> Result<(), String> {
    let is_bare_end = |cell: &Cell| {
        tiles.get(*cell) == Tile::Ladder && !tiles.get(cell.offset(0, -1)).is_ladder()
    };
    match tiles.area().cells().find(is_bare_end) {
        Some(cell) => Err(format!("the ladder at {cell} must end in a 'T' at its top")),
        None => Ok(()),
    }
}

fn water(tiles: &TileMap) -> Result<(), String> {
    let leaks = |cell: &Cell| {
        let is_air = |(dx, dy)| tiles.get(cell.offset(dx, dy)) == Tile::Air;
        tiles.get(*cell) == Tile::Water && [(-1, 0), (1, 0), (0, 1)].into_iter().any(is_air)
    };
    match tiles.area().cells().find(leaks) {
        Some(cell) => Err(format!("the water at {cell} has air beside it or under it")),
        None => Ok(()),
    }
}

fn clear_inside(tiles: &TileMap, doorway: &Doorway) -> Result<(), String> {
    let inward = |distance: i32| doorway.side.beyond(doorway.cell, -distance);
    let clearing = match doorway.side {
        Side::Left | Side::Right => Area::around(inward(1), 0, 1),
        Side::Top | Side::Bottom => Area::spanning(inward(1), inward(2)).grown(1, 0),
    };
    if let Some(cell) = clearing.cells().find(|&cell| tiles.get(cell) != Tile::Air) {
        return Err(format!("the doorway at {} is blocked at {cell}", doorway.cell));
    }
    if doorway.side.is_wall() && !is_standing(tiles, inward(1).offset(0, 1)) {
        return Err(format!("the doorway at {} needs a floor just inside it", doorway.cell));
    }
    Ok(())
}
