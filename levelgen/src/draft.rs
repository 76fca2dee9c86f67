//! A level under construction, from the moment its rooms are fitted.

use std::sync::Arc;

use crate::graph::Node;
use crate::layout::Placement;
use crate::random::{self, Stream};
use crate::{Area, Biome, Cell, Level, Link, Restart, Room, TileMap, Work};

/// Rock all round the rooms, so that a view centred on the hero never shows the map's edge.
const MARGIN: i32 = 16;

pub(crate) struct Draft {
    pub(crate) biome: Arc<Biome>,
    pub(crate) nodes: Vec<Node>,
    /// The room of each node, in the map's coordinates.
    pub(crate) placements: Vec<Placement>,
    pub(crate) level: Level,
    /// For each room, the standing cells where something may still be put.
    pub(crate) free_floor: Vec<Vec<Cell>>,
    seed: u64,
}

impl Draft {
    /// Lays the fitted rooms out on a map of solid rock.
    pub(crate) fn new(
        biome: Arc<Biome>,
        nodes: Vec<Node>,
        mut placements: Vec<Placement>,
        seed: u64,
        restarts: Vec<Restart>,
        work: &mut Work,
    ) -> Self {
        // The first room is at the origin.
        let origin = Area::around(Cell::default(), 0, 0);
        let map =
            placements.iter().map(Placement::area).fold(origin, Area::union).grown(MARGIN, MARGIN);
        for placement in &mut placements {
            placement.shift(-map.min.x, -map.min.y);
        }
        let tiles = TileMap::solid(map.width(), map.height());
        work.cells_laid += map.cell_count();

        let mut level = Level::from_tiles(&biome.look, tiles, Cell::default());
        level.attempts += restarts.len() as u32;
        level.restarts = restarts;
        for (index, (node, placement)) in nodes.iter().zip(&placements).enumerate() {
            level.rooms.push(Room {
                area: placement.area(),
                role: node.role,
                template: placement.template.name.clone(),
                mirrored: placement.template.mirrored,
                on_main_path: node.on_main_path,
            });
            if let (Some(from), Some(passage)) = (node.parent, placement.passage) {
                level.links.push(Link { from, to: index, area: passage.area(), door: node.door });
            }
        }
        Self { biome, nodes, placements, level, free_floor: Vec::new(), seed }
    }

    pub(crate) fn stream(&self, purpose: &str) -> Stream {
        random::stream(self.seed, purpose)
    }
}
