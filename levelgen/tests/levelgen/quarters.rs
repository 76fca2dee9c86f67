//! What is particular to the Prisoners' Quarters.

use std::collections::BTreeSet;

use framelab_levelgen::{Area, Level, SpawnKind, generate};

use crate::{QUARTERS, count, level, read, sample};

#[test]
fn three_props_stand_by_the_entrance() {
    for level in sample("quarters", 8) {
        let near = Area::around(level.entrance, 6, 0);
        let props: Vec<_> = level.spawns.iter().filter(|spawn| near.contains(spawn.cell)).collect();
        assert_eq!(props.len(), 3);
        assert_eq!(props.iter().filter(|spawn| spawn.kind == SpawnKind::HiddenTrigger).count(), 1);
    }
}

#[test]
fn scenery_overlaps_only_if_its_table_says_so() {
    for level in sample("quarters", 8) {
        let mut covered = BTreeSet::new();
        let mut cells = level.scenery.iter().flat_map(|piece| piece.area().cells());
        assert!(cells.all(|cell| covered.insert(cell)));
    }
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
fn a_dearer_enemy_uses_up_the_budget_sooner() {
    let common =
        |level: &Level| count(level, |kind| matches!(kind, SpawnKind::Enemy { elite: false, .. }));
    let [cheap, dear] = [1, 2].map(|cost| {
        let text =
            QUARTERS.replace("cost: 2", "cost: 1").replace("cost: 1", &format!("cost: {cost}"));
        common(&generate(&read(&text), 174).unwrap())
    });
    assert!(dear.abs_diff(cheap / 2) <= 1);
}
