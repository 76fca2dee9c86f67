//! What is particular to the Belfry.

use framelab_levelgen::{Link, Tile};

use crate::sample;

#[test]
fn it_is_climbed_from_the_bottom_to_the_top() {
    for level in sample("belfry", 16) {
        assert!(level.tiles.height() > level.tiles.width());
        for room in &level.rooms[1..] {
            assert!(room.area.max.y < level.entrance.y, "{} is under the entrance", room.template);
            assert!(room.area.max.y > level.exit.y, "{} is over the exit", room.template);
        }
    }
}

#[test]
fn the_builder_puts_landings_in_every_shaft() {
    for level in sample("belfry", 8) {
        let is_above = |link: &&Link| level.rooms[link.to].area.max.y < link.area.min.y;
        let shafts: Vec<_> = level.links.iter().filter(is_above).collect();
        assert!(!shafts.is_empty());
        for shaft in shafts {
            let middle = [-1, 0, 1, 2].map(|dy| level.tiles.get(shaft.area.min.offset(2, dy)));
            assert_eq!(middle, [Tile::Platform, Tile::Air, Tile::Air, Tile::Platform]);
        }
    }
}
