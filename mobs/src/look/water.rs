//! Pools, and the spray of wading through them.

use bevy_ecs::prelude::*;
use framelab_levelgen::{Cell, Tile, TileMap};
use framelab_render_soft::{Colour, Rect, Screen};
use framelab_sim::{Nanos, ProcessTime};
use glam::Vec2;

use crate::state::{Body, CELL, LevelArt, LevelClock, Nearby, Particles, Terrain};

const SPRAY: Colour = Colour::rgba(190, 236, 240, 200);
const SPRAY_PERIOD: Nanos = Nanos::from_millis(90);
const SLOWEST_SPRAYING_SPEED: f32 = 40.0;
/// The ripples repeat after 256 of these ticks.
const RIPPLE_TICK: Nanos = Nanos::from_millis(8);

/// The water as few rectangles, in pixels: runs of columns whose water is at the same rows.
pub(super) fn pools(tiles: &TileMap) -> Vec<Rect> {
    let (mut pools, cell) = (Vec::<Rect>::new(), CELL as i32);
    let is_water = |x, y| tiles.get(Cell::new(x, y)) == Tile::Water;
    for (y, x) in (0..tiles.height()).flat_map(|y| (0..tiles.width()).map(move |x| (y, x))) {
        if !is_water(x, y) || is_water(x, y - 1) {
            continue;
        }
        let depth = (y..).take_while(|&y| is_water(x, y)).count() as i32;
        let column = Rect::new(x * cell, y * cell, cell, depth * cell);
        match pools.last_mut() {
            Some(pool) if column == Rect { x: pool.right(), width: cell, ..*pool } => {
                pool.width += cell
            }
            _ => pools.push(column),
        }
    }
    pools
}

pub(crate) fn draw_water(art: Res<LevelArt>, clock: Res<LevelClock>, mut screen: ResMut<Screen>) {
    let (scroll, phase) = (screen.scroll, (clock.elapsed.0 / RIPPLE_TICK.0) as u32);
    for pool in &art.pools {
        let rect = Rect { x: pool.x - scroll.x, y: pool.y - scroll.y, ..*pool };
        if rect.intersection(screen.list.screen()).is_some() {
            screen.list.water(rect, art.stage.water, phase);
        }
    }
}

pub(crate) fn splash(
    nearby: Res<Nearby>,
    bodies: Query<&Body>,
    terrain: Res<Terrain>,
    clock: Res<LevelClock>,
    time: Res<ProcessTime>,
    mut particles: ResMut<Particles>,
) {
    if clock.ticks(SPRAY_PERIOD, time.dt) == 0 {
        return;
    }
    let is_water = |cell: &Cell| terrain.tiles.get(*cell) == Tile::Water;
    let bodies = nearby.awake.iter().filter_map(|&entity| bodies.get(entity).ok());
    for body in bodies.filter(|body| body.velocity.length() > SLOWEST_SPRAYING_SPEED) {
        let upwards = (0..).map(|rows| body.position.cell.offset(0, -rows));
        if let Some(surface) = upwards.take_while(is_water).last() {
            particles.burst(Vec2::new(body.feet().x, surface.y as f32 * CELL), SPRAY, 2);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pool_is_one_rectangle_for_each_depth() {
        let tiles = TileMap::from_rows(&["~~~#~", "~~###"]);
        let expected =
            [Rect::new(0, 0, 48, 48), Rect::new(48, 0, 24, 24), Rect::new(96, 0, 24, 24)];
        assert_eq!(pools(&tiles), expected);
    }
}
