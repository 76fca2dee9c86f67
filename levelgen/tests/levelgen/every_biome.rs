//! What every level of every built-in biome must be like. `generate` itself runs `nav::check`.

use std::collections::BTreeSet;

use framelab_levelgen::{Area, Biome, Cell, Level, Lock, Role, SpawnKind, Tile, generate, nav};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{count, read, sample, text_of};

pub(crate) fn any_biome() -> impl Strategy<Value = &'static str> {
    prop::sample::select(Biome::built_in_files().map(|(name, _)| name).collect::<Vec<_>>())
}

fn level(name: &str, seed: u64) -> Level {
    generate(&read(text_of(name)), seed).expect("every seed gives a level")
}

fn cell_of(level: &Level, kind: SpawnKind) -> Cell {
    level.spawns.iter().find(|spawn| spawn.kind == kind).expect("the level has one").cell
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_route_presses_each_switch_before_its_door(name in any_biome(), seed: u64) {
        let level = level(name, seed);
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
    fn timed_and_challenge_doors_guard_only_side_rooms(name in any_biome(), seed: u64) {
        let level = level(name, seed);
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
    fn every_spawn_has_a_floor_to_itself_and_doors_fill_their_doorways(name in any_biome(), seed: u64) {
        let level = level(name, seed);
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
    fn every_feature_of_the_plan_appears(name in any_biome(), seed: u64) {
        use SpawnKind::*;
        let level = level(name, seed);
        for kind in [Teleport, Lore, Merchant, Chest, Loot, Breakable, HiddenTrigger, Door(Lock::None)] {
            prop_assert!(count(&level, |other| *other == kind) > 0, "no {:?}", kind);
        }
        let elites = count(&level, |kind| matches!(kind, Enemy { elite: true, .. }));
        prop_assert_eq!(elites, 1);
        prop_assert!(count(&level, |kind| matches!(kind, Door(Lock::Trigger(_)))) > 0);
        prop_assert!(count(&level, |kind| matches!(kind, Door(Lock::Timed(_)))) > 0);
        prop_assert!(count(&level, |kind| matches!(kind, Door(Lock::Challenge(_)))) > 0);
        prop_assert_eq!(cell_of(&level, Exit), level.exit);
        prop_assert_eq!(level.rooms[0].role, Role::Entrance);
        prop_assert_eq!(level.links.len(), level.rooms.len() - 1);
    }

    #[test]
    fn the_entrance_is_level_roomy_and_calm(name in any_biome(), seed: u64) {
        let level = level(name, seed);
        for dx in -12..=12 {
            let column = [-3, -2, -1, 0, 1].map(|dy| level.tiles.get(level.entrance.offset(dx, dy)));
            prop_assert!(column[4] == Tile::Solid && column[..4].iter().all(|tile| !tile.is_floor()));
        }
        let calm = Area::around(level.entrance, 25, 12);
        for spawn in level.spawns.iter().filter(|spawn| calm.contains(spawn.cell)) {
            prop_assert!(matches!(spawn.kind, SpawnKind::Breakable | SpawnKind::HiddenTrigger | SpawnKind::Lore));
            prop_assert!(Area::around(level.entrance, 8, 8).contains(spawn.cell));
        }
    }

    #[test]
    fn sixteen_cells_of_rock_surround_the_rooms(name in any_biome(), seed: u64) {
        let tiles = level(name, seed).tiles;
        let inside = Area::sized(Cell::new(16, 16), tiles.width() - 32, tiles.height() - 32);
        prop_assert!(tiles.area().cells().all(|cell| inside.contains(cell) || tiles.get(cell) == Tile::Solid));
    }

    #[test]
    fn every_room_corridor_and_shaft_has_a_light_that_nothing_covers(name in any_biome(), seed: u64) {
        let level = level(name, seed);
        let (lights, others): (Vec<_>, Vec<_>) =
            level.scenery.iter().partition(|piece| ["torch", "lantern", "sconce"].contains(&piece.name.as_str()));
        // A passage's light may hang in the doorway at either end.
        let passages = level.links.iter().map(|link| Area { min: link.area.min.offset(-1, -1), max: link.area.max.offset(1, 1) });
        for area in level.rooms.iter().map(|room| room.area).chain(passages) {
            prop_assert!(lights.iter().any(|light| area.overlaps(light.area())), "{:?} is dark", area);
        }
        let lit: BTreeSet<_> = lights.iter().flat_map(|light| light.area().cells()).collect();
        for cell in others.iter().flat_map(|piece| piece.area().cells()) {
            prop_assert!(matches!(level.tiles.get(cell), Tile::Air | Tile::Water) && !lit.contains(&cell));
        }
    }
}

#[test]
fn each_goes_by_its_name_and_uses_all_its_rooms_and_four_kinds_of_enemy() {
    for (name, text) in Biome::built_in_files() {
        assert_eq!(read(text).name(), name);
        let (mut rooms, mut kinds) = (BTreeSet::new(), BTreeSet::new());
        for level in sample(name, 40) {
            rooms.extend(level.rooms.into_iter().map(|room| room.template));
            for spawn in level.spawns {
                if let SpawnKind::Enemy { kind, .. } = spawn.kind {
                    kinds.insert(kind);
                }
            }
        }
        assert_eq!(rooms.len(), text.matches("rows: [").count(), "{name}: {rooms:?}");
        assert_eq!(Vec::from_iter(kinds), ["archer", "grenadier", "shield-bearer", "zombie"]);
    }
}

#[test]
fn the_same_seed_gives_the_same_level_and_another_seed_another() {
    for (name, _) in Biome::built_in_files() {
        assert_eq!(level(name, 174), level(name, 174));
        assert_ne!(level(name, 174).tiles, level(name, 7).tiles);
    }
}

#[test]
fn the_density_of_scenery_moves_nothing_else() {
    for (name, text) in Biome::built_in_files() {
        let sparse = read(&text.replace("per_100_cells: ", "per_100_cells: 1.0, // "));
        let (sparse, level) = (generate(&sparse, 174).unwrap(), level(name, 174));
        assert!(sparse.scenery.len() < level.scenery.len());
        assert_eq!((sparse.tiles, sparse.spawns), (level.tiles, level.spawns));
    }
}
