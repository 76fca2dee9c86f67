//! A level's terrain and background as tile layers.

mod belfry;
mod carpentry;
mod distance;
mod greenhouse;
mod look;
mod masonry;
mod moss;
mod mural;
mod neighbours;
mod open_air;
mod prison;
mod rock;
mod wall_plan;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use framelab_levelgen::{Cell, Scenery, Tile, TileMap};
use framelab_render_soft::{Atlas, Colour, Image, PageId, RegionId, TileLayer};

use self::look::{Arch, Look};
use self::masonry::Masonry;
use self::moss::Moss;
use self::mural::Mural;
use self::neighbours::{Neighbours, RockMap};
use self::open_air::Fitting;
use self::wall_plan::{WallPart, WallPlan};
use crate::CELL;

pub(crate) const LOOKS: [&Look; 3] = [&prison::LOOK, &greenhouse::LOOK, &belfry::LOOK];

/// What a level looks like without its sprites.
///
/// The order of drawing is: `behind`, scenery, `terrain`, props, creatures, water, light.
#[derive(Clone, Debug)]
pub struct Stage {
    /// The colour behind everything.
    pub clear: Colour,
    /// The light where no lamp reaches.
    pub ambient: Colour,
    /// The tint of water.
    pub water: Colour,
    /// The layers of the far backdrop, then the back wall through whose openings they show.
    pub behind: Vec<StageLayer>,
    /// Rock, platforms and ladders, and the shadows that they cast.
    pub terrain: Vec<StageLayer>,
}

/// One layer of a [`Stage`].
#[derive(Clone, Debug)]
pub struct StageLayer {
    /// The tiles. Cell 0, 0 is the map's.
    pub tiles: TileLayer,
    /// What to multiply the camera's position by to get this layer's scroll: 1 moves with the level.
    pub parallax: f32,
}

/// All that the picture of a terrain cell depends on. The `patch` is its place in the stonework's
/// repeating pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum TerrainTile {
    Rock { air: Neighbours, patch: (u8, u8), moss: Option<Moss> },
    Open { rock: Neighbours, fitting: Option<Fitting>, moss: Option<Moss> },
}

/// The tiles of one look.
#[derive(Clone, Debug)]
pub(crate) struct Tileset {
    look: &'static Look,
    page: PageId,
    backdrop: Vec<TileLayer>,
    wall: TileLayer,
    footing: TileLayer,
    pillar: Option<TileLayer>,
    pool_lining: Option<TileLayer>,
    arches: Vec<TileLayer>,
    stones: Arc<LazyLock<Masonry>>,
    deep_rock: RegionId,
    /// Thousands of terrain tiles are possible and a level needs about 300, so each is added
    /// on first use.
    terrain: HashMap<TerrainTile, RegionId>,
}

impl Tileset {
    pub(crate) fn new(atlas: &mut Atlas, look: &'static Look) -> Self {
        let page = atlas.add_page();
        let deep_rock = atlas.add(page, &Image::filled(CELL, CELL, look.darkness), (0, 0));
        let wall = &look.wall;
        let arch =
            |&Arch { size, picture, .. }| Mural { tiles: size, paint: move || picture(size) };
        Self {
            look,
            page,
            backdrop: (look.backdrop.iter())
                .map(|layer| layer.picture.cut(atlas, page, distance::TILE_SIZE))
                .collect(),
            wall: wall.plain.cut(atlas, page, CELL),
            footing: wall.footing.cut(atlas, page, CELL),
            pillar: wall.pillar.map(|it| it.cut(atlas, page, CELL)),
            pool_lining: wall.pool_lining.map(|it| it.cut(atlas, page, CELL)),
            arches: wall.arches.iter().map(|it| arch(it).cut(atlas, page, CELL)).collect(),
            stones: Arc::new(LazyLock::new(look.stones)),
            deep_rock,
            terrain: HashMap::new(),
        }
    }

    pub(crate) fn stage(&mut self, atlas: &mut Atlas, map: &TileMap, scenery: &[Scenery]) -> Stage {
        let rock_map = RockMap::new(map);
        let plan = WallPlan::new(map, scenery, &self.look.wall);
        let (columns, rows) = (map.width(), map.height());
        let wall = TileLayer::from_fn(columns, rows, CELL, |x, y| {
            self.pool_tile(map, Cell::new(x, y)).or_else(|| self.wall_tile(&plan, x, y))
        });
        let terrain = TileLayer::from_fn(columns, rows, CELL, |x, y| {
            self.terrain_tile(atlas, map, Cell::new(x, y), rock_map.rock_around(x, y))
        });
        let level_layer = |tiles| StageLayer { tiles, parallax: 1.0 };
        let backdrop = self.backdrop.iter().zip(self.look.backdrop).map(|(tiles, distance)| {
            StageLayer { tiles: tiles.clone(), parallax: distance.parallax_behind(rows * CELL) }
        });
        Stage {
            clear: self.look.darkness,
            ambient: self.look.ambient,
            water: self.look.water,
            behind: backdrop.chain([level_layer(wall)]).collect(),
            terrain: vec![level_layer(terrain.surrounded_by(self.deep_rock))],
        }
    }

    /// The lining behind a pool, and the footing that runs on above it.
    fn pool_tile(&self, map: &TileMap, cell: Cell) -> Option<RegionId> {
        let lining = self.pool_lining.as_ref()?;
        match (map.get(cell), map.get(cell.offset(0, 1))) {
            (Tile::Solid, _) => None,
            (Tile::Water, _) => lining.get(cell.x, cell.y),
            (_, Tile::Water) => self.footing.get(cell.x, 0),
            _ => None,
        }
    }

    fn wall_tile(&self, plan: &WallPlan, x: i32, y: i32) -> Option<RegionId> {
        match plan.part(x, y) {
            WallPart::Hidden => None,
            WallPart::Plain => self.wall.get(x, y),
            WallPart::Footing => self.footing.get(x, 0),
            WallPart::Pillar(piece) => self.pillar.as_ref()?.get(0, piece as i32),
            WallPart::Arch { size, column, row } => {
                self.arches[usize::from(size)].get(column.into(), row.into())
            }
        }
    }

    fn terrain_tile(
        &mut self,
        atlas: &mut Atlas,
        map: &TileMap,
        cell: Cell,
        rock: Neighbours,
    ) -> Option<RegionId> {
        let key = match map.get(cell) {
            Tile::Solid if rock == Neighbours::ALL => return Some(self.deep_rock),
            Tile::Solid => TerrainTile::Rock {
                air: rock.others().nearest(),
                patch: ((cell.x % rock::PATTERN.0) as u8, (cell.y % rock::PATTERN.1) as u8),
                moss: Moss::on(cell, self.look).filter(|_| !rock.above()),
            },
            Tile::Air if rock == Neighbours::NONE => return None,
            _ => TerrainTile::Open {
                rock: rock.nearest(),
                fitting: Fitting::in_cell(map, cell),
                moss: Moss::on(cell.offset(0, 1), self.look).filter(|_| rock.below()),
            },
        };
        Some(*self.terrain.entry(key).or_insert_with(|| {
            let (look, stones) = (self.look, self.stones.clone());
            atlas.add_later(self.page, (CELL, CELL), (0, 0), move || match key {
                TerrainTile::Rock { air, patch, moss } => {
                    rock::paint(look, &stones, air, patch, moss)
                }
                TerrainTile::Open { rock, fitting, moss } => {
                    open_air::paint(look, rock, fitting, moss)
                }
            })
        }))
    }
}
