//! What is particular to the Greenhouse.

use framelab_levelgen::{Area, Tile};

use crate::sample;

#[test]
fn the_entrance_stands_in_a_wide_level_pool_among_props_and_foliage() {
    for level in sample("greenhouse", 16) {
        for dx in -14..=14 {
            let column = [-2, -1, 0, 1].map(|dy| level.tiles.get(level.entrance.offset(dx, dy)));
            assert_eq!(column, [Tile::Air, Tile::Water, Tile::Water, Tile::Solid]);
        }
        let near = Area::around(level.entrance, 8, 8);
        let props = level.spawns.iter().filter(|spawn| near.contains(spawn.cell)).count();
        assert!((8..=12).contains(&props), "{props} props");
        let view = Area::sized(level.entrance.offset(-15, -8), 30, 17);
        let pieces = level.scenery.iter().filter(|piece| piece.area().overlaps(view)).count();
        assert!((130..=260).contains(&pieces), "{pieces} pieces of scenery");
    }
}

#[test]
fn water_is_held_and_at_most_two_cells_deep() {
    for tiles in sample("greenhouse", 16).map(|level| level.tiles) {
        for cell in tiles.area().cells().filter(|&cell| tiles.get(cell) == Tile::Water) {
            for (dx, dy) in [(-1, 0), (1, 0), (0, 1)] {
                assert!(
                    matches!(tiles.get(cell.offset(dx, dy)), Tile::Water | Tile::Solid),
                    "{cell}"
                );
            }
            assert!(
                [1, 2].iter().any(|&dy| tiles.get(cell.offset(0, dy)) == Tile::Solid),
                "{cell}"
            );
        }
    }
}

#[test]
fn lilies_float_and_reeds_may_stand_in_water() {
    for level in sample("greenhouse", 4) {
        let cells_of =
            |name| level.scenery.iter().filter(move |it| it.name == name).map(|it| it.cell);
        let is_water = |cell| level.tiles.get(cell) == Tile::Water;
        assert!(cells_of("lily").count() > 0);
        assert!(cells_of("lily").all(|cell| !is_water(cell) && is_water(cell.offset(0, 1))));
        assert!(cells_of("reeds").any(|cell| is_water(cell.offset(0, 2))));
        assert!(!cells_of("leaves").any(is_water));
    }
}

#[test]
fn the_builder_raises_roofs_and_floods_the_corridors_that_have_no_door() {
    for level in sample("greenhouse", 8) {
        assert!(level.tiles.width() > 2 * level.tiles.height());
        let is_ridged = |area: Area| {
            let tile = |x| level.tiles.get(area.min.offset(x, 1));
            (1..area.width()).filter(|&x| tile(x) != tile(x - 1)).count() >= 2
        };
        assert!(level.rooms.iter().all(|room| is_ridged(room.area)));
        let is_flooded = |area: Area| level.tiles.get(area.max) == Tile::Water;
        assert!(level.links.iter().any(|link| is_flooded(link.area)));
        assert!(level.links.iter().all(|link| link.door.is_none() || !is_flooded(link.area)));
    }
}
