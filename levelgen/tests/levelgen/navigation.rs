//! Moves, paths and the check, on small maps.

use framelab_levelgen::nav::{Flaw, MoveKind, check, find_path, moves_from};
use framelab_levelgen::{Cell, Level, Lock, LockId, Spawn, SpawnKind, Tile, TileMap};

/// A level from rows separated by spaces. `@` is the entrance and `X` the exit. `a` and `b` are
/// switches, `A` and `B` their doors, and `Z` is a timed door.
fn sketch(rows: &str) -> Level {
    let rows: Vec<_> = rows.split(' ').collect();
    let mut level = Level::from_tiles("prison", TileMap::from_rows(&rows), Cell::default());
    for cell in level.tiles.area().cells() {
        let mut add = |kind| level.spawns.push(Spawn { cell, kind });
        match rows[cell.y as usize].as_bytes()[cell.x as usize] {
            b'@' => level.entrance = cell,
            b'X' => level.exit = cell,
            b'Z' => add(SpawnKind::Door(Lock::Timed(9.0))),
            id @ b'a'..=b'b' => add(SpawnKind::Switch(LockId((id - b'a').into()))),
            id @ b'A'..=b'B' => add(SpawnKind::Door(Lock::Trigger(LockId((id - b'A').into())))),
            _ => {}
        }
    }
    level
}

fn way(rows: &str) -> Option<Vec<MoveKind>> {
    let level = sketch(rows);
    let path = find_path(&level.tiles, level.entrance, level.exit, |_| false)?;
    Some(path.iter().map(|step| step.kind).collect())
}

#[test]
fn he_jumps_three_cells_up_but_not_four() {
    assert_eq!(way(".. .. .X .# .# @#"), Some(vec![MoveKind::Jump]));
    assert_eq!(way(".. .. .X .# .# .# @#"), None);
}

#[test]
fn he_jumps_a_gap_of_three_but_not_of_four() {
    let gap = |width: usize| {
        let (air, pit) = (".".repeat(width + 2) + " ", format!(" #{}#", ".".repeat(width)));
        way(&format!("{}@{}X{}", air.repeat(5), ".".repeat(width), pit.repeat(4)))
    };
    assert_eq!(gap(3), Some(vec![MoveKind::Jump]));
    assert_eq!(gap(4), None);
}

#[test]
fn out_of_water_he_jumps_as_high_but_not_as_far() {
    let arrives_from = |tile, rows: &str| {
        let mut level = sketch(rows);
        level.tiles.set(level.entrance, tile);
        find_path(&level.tiles, level.entrance, level.exit, |_| false).is_some()
    };
    assert!(arrives_from(Tile::Water, ".. .. .X .# ~# @#"));
    let gap = "..... ..... ..... ..... ..... @...X #...# #...# #...# #...#";
    assert!(arrives_from(Tile::Air, gap) && !arrives_from(Tile::Water, gap));
}

#[test]
fn the_check_finds_rooms_that_overlap() {
    let mut level = crate::level(7);
    level.rooms[1].area = level.rooms[0].area;
    assert_eq!(check(&level), Err(Flaw::Overlap(level.rooms[0].area.min)));
}

#[test]
fn a_low_ceiling_forbids_a_long_jump() {
    assert_eq!(way("..... ..... @...X #...# #...# #...# #...#"), None);
}

#[test]
fn he_falls_off_edges_and_drops_through_platforms() {
    assert_eq!(way(".. @. #. #. #. #X"), Some(vec![MoveKind::Fall]));
    assert_eq!(way(". @ = . . X"), Some(vec![MoveKind::Drop]));
}

#[test]
fn he_climbs_a_ladder_either_way() {
    assert_eq!(way(".# X# T# H# H# H. H@"), Some(vec![MoveKind::Walk, MoveKind::Climb]));
    assert_eq!(way(".# @# T# H# H# H. HX"), Some(vec![MoveKind::Climb, MoveKind::Walk]));
}

#[test]
fn he_needs_two_cells_to_pass_and_a_floor_to_start_from() {
    assert_eq!(way(".#. @.X"), None);
    assert!(moves_from(&sketch(". . . @").tiles, Cell::new(0, 1)).is_empty());
}

#[test]
fn a_shut_door_cannot_be_jumped() {
    let level = sketch("..#.. ..#.. ..#.. ..... ..... @.A.X");
    assert_eq!(
        find_path(&level.tiles, level.entrance, level.exit, |cell| cell == Cell::new(2, 5)),
        None
    );
}

#[test]
fn the_check_gives_the_switches_in_an_order_that_works() {
    let route = check(&sketch("......... ......... b.A@a.B.X")).unwrap();
    assert_eq!(route.switches, [Cell::new(4, 2), Cell::new(0, 2)]);
}

#[test]
fn the_check_finds_a_switch_behind_its_own_door() {
    assert_eq!(check(&sketch(".... .... @AaX")), Err(Flaw::ExitUnreachable));
    assert_eq!(check(&sketch(".... .... X@Aa")), Err(Flaw::SwitchUnreachable(Cell::new(3, 2))));
}

#[test]
fn the_check_does_not_count_on_a_timed_door() {
    assert_eq!(check(&sketch("... ... @ZX")), Err(Flaw::ExitUnreachable));
}

#[test]
fn the_check_finds_a_pit_even_behind_a_timed_door() {
    let level = sketch(".... .... X@Z. ###. ###. ###. ###.");
    assert_eq!(check(&level), Err(Flaw::Trap(Cell::new(3, 6))));
}

#[test]
fn the_check_finds_a_drop_that_leaves_the_switch_behind() {
    let level = sketch("...### ...### a@.### ##.### ##.... ##.... ##.A.X");
    assert_eq!(check(&level), Err(Flaw::Trap(Cell::new(2, 6))));
}

#[test]
fn the_check_finds_an_entrance_in_mid_air() {
    assert_eq!(check(&sketch(". @ . X")), Err(Flaw::NoFooting(Cell::new(0, 1))));
}
