//! What every level of the Prisoners' Quarters must be like.

use std::collections::BTreeSet;

use framelab_levelgen::{Area, Biome, Cell, Level, Lock, Role, SpawnKind, Tile, generate, nav};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{edited, level};

fn count(level: &Level, is_wanted: impl Fn(&SpawnKind) -> bool) -> usize {
    level.spawns.iter().filter(|spawn| is_wanted(&spawn.kind)).count()
}

fn cell_of(level: &Level, kind: SpawnKind) -> Cell {
    level.spawns.iter().find(|spawn| spawn.kind == kind).expect("the level has one").cell
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn rooms_and_passages_never_overlap(seed: u64) {
        let level = level(seed);
        let rooms = level.rooms.iter().map(|room| room.area);
        let areas: Vec<_> = rooms.chain(level.links.iter().map(|link| link.area)).collect();
        for (index, area) in areas.iter().enumerate() {
            prop_assert!(areas[..index].iter().all(|other| !other.overlaps(*area)));
        }
    }

    #[test]
    fn the_route_presses_each_switch_before_its_door(seed: u64) {
        let level = level(seed);
        let route = nav::check(&level).unwrap();
        let mut shut: BTreeSet<_> = level.spawns.iter()
            .filter(|spawn| matches!(spawn.kind, SpawnKind::Door(lock) if lock != Lock::None))
            .map(|door| door.cell)
            .collect();
        let can_go = |from, to, shut: &BTreeSet<Cell>| {
            nav::find_path(&level.tiles, from, to, |cell| shut.contains(&cell)).is_some()
        };
        prop_assert!(!can_go(level.entrance, level.exit, &shut), "a door bars the main path");
        let mut hero = level.entrance;
        for switch in route.switches {
            prop_assert!(can_go(hero, switch, &shut));
            hero = switch;
            for spawn in level.spawns.iter().filter(|spawn| spawn.cell == switch) {
                if let SpawnKind::Switch(id) = spawn.kind {
                    shut.remove(&cell_of(&level, SpawnKind::Door(Lock::Trigger(id))));
                }
            }
        }
        prop_assert!(can_go(hero, level.exit, &shut));
    }

    #[test]
    fn timed_and_challenge_doors_guard_only_side_rooms(seed: u64) {
        let level = level(seed);
        for link in &level.links {
            if let Some(Lock::Timed(_) | Lock::Challenge(_)) = link.door {
                prop_assert!(!level.rooms[link.to].on_main_path);
            }
            if let Some(Lock::Challenge(id)) = link.door {
                let guards: Vec<_> = level.spawns.iter()
                    .filter(|spawn| matches!(spawn.kind, SpawnKind::Enemy { guards, .. } if guards == Some(id)))
                    .collect();
                prop_assert!(!guards.is_empty());
                prop_assert!(guards.iter().all(|guard| level.rooms[link.from].area.contains(guard.cell)));
            }
        }
    }

    #[test]
    fn every_spawn_has_a_floor_to_itself_and_doors_fill_their_doorways(seed: u64) {
        let level = level(seed);
        let mut taken = BTreeSet::new();
        for spawn in &level.spawns {
            prop_assert!(nav::is_standing(&level.tiles, spawn.cell) && taken.insert(spawn.cell));
            if let SpawnKind::Door(_) = spawn.kind {
                let column = [-3, -2, -1, 0, 1].map(|dy| level.tiles.get(spawn.cell.offset(0, dy)));
                prop_assert_eq!(column, [Tile::Solid, Tile::Air, Tile::Air, Tile::Air, Tile::Solid]);
            }
        }
    }

    #[test]
    fn every_feature_of_the_plan_appears(seed: u64) {
        use SpawnKind::*;
        let level = level(seed);
        for kind in [Teleport, Lore, Merchant, Chest, Loot, Breakable, HiddenTrigger, Door(Lock::None)] {
            prop_assert!(count(&level, |other| *other == kind) > 0, "no {:?}", kind);
        }
        let elites = count(&level, |kind| matches!(kind, Enemy { elite: true, .. }));
        prop_assert_eq!(elites, 1);
        prop_assert_eq!(cell_of(&level, Exit), level.exit);
        prop_assert_eq!(level.rooms[0].role, Role::Entrance);
        prop_assert_eq!(level.links.len(), level.rooms.len() - 1);
    }

    #[test]
    fn the_entrance_is_level_roomy_and_calm(seed: u64) {
        let level = level(seed);
        for dx in -12..=12 {
            let column = [-3, -2, -1, 0, 1].map(|dy| level.tiles.get(level.entrance.offset(dx, dy)));
            prop_assert!(column[4] == Tile::Solid && column[..4].iter().all(|tile| !tile.is_floor()));
        }
        let calm = Area::around(level.entrance, 25, 12);
        let near: Vec<_> = level.spawns.iter().filter(|spawn| calm.contains(spawn.cell)).collect();
        prop_assert_eq!(near.len(), 3);
        prop_assert!(near.iter().all(|spawn| Area::around(level.entrance, 6, 0).contains(spawn.cell)));
        prop_assert_eq!(near.iter().filter(|spawn| spawn.kind == SpawnKind::HiddenTrigger).count(), 1);
    }

    #[test]
    fn sixteen_cells_of_rock_surround_the_rooms(seed: u64) {
        let tiles = level(seed).tiles;
        let inside = Area::sized(Cell::new(16, 16), tiles.width() - 32, tiles.height() - 32);
        prop_assert!(tiles.area().cells().all(|cell| inside.contains(cell) || tiles.get(cell) == Tile::Solid));
    }

    #[test]
    fn scenery_covers_only_empty_air_and_lights_every_room(seed: u64) {
        let level = level(seed);
        let mut covered = BTreeSet::new();
        for cell in level.scenery.iter().flat_map(|piece| piece.area().cells()) {
            prop_assert!(level.tiles.get(cell) == Tile::Air && covered.insert(cell));
        }
        for room in &level.rooms {
            let is_lit = level.scenery.iter().any(|piece| piece.name == "torch" && room.area.contains(piece.cell));
            prop_assert!(is_lit, "{} is dark", room.template);
        }
    }
}

#[test]
fn every_built_in_biome_is_valid_and_goes_by_its_name() {
    for name in Biome::built_in_names() {
        let biome = Biome::built_in(name).unwrap();
        assert_eq!((biome.name(), biome.validate()), (name, Ok(())));
    }
    assert_eq!(Biome::built_in("atlantis"), None);
}

#[test]
fn the_same_seed_gives_the_same_level_and_another_seed_another() {
    assert_eq!(level(174), level(174));
    assert_ne!(level(174).tiles, level(7).tiles);
}

#[test]
fn the_scenes_seed_has_about_the_published_counts() {
    let level = level(174);
    let enemies = count(&level, |kind| matches!(kind, SpawnKind::Enemy { .. }));
    let others = level.spawns.len() - enemies;
    assert!((50..=60).contains(&enemies), "{enemies} enemies");
    assert!((85..=95).contains(&others), "{others} other spawns");
}

#[test]
fn changing_the_scenery_moves_nothing_else() {
    let other = generate(&edited("weight: 18", "weight: 90"), 174).unwrap();
    let level = level(174);
    assert_ne!(other.scenery, level.scenery);
    assert_eq!((other.tiles, other.spawns), (level.tiles, level.spawns));
}

#[test]
fn a_dearer_enemy_uses_up_the_budget_sooner() {
    let common =
        |level: &Level| count(level, |kind| matches!(kind, SpawnKind::Enemy { elite: false, .. }));
    let dear =
        generate(&Biome::from_ron(&crate::QUARTERS.replace("cost: 1", "cost: 2")).unwrap(), 174)
            .unwrap();
    assert!(common(&dear).abs_diff(common(&level(174)) / 2) <= 1);
}
