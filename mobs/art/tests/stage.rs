//! A stage's tiles follow the map.

use framelab_art::{Art, Stage, StageLayer};
use framelab_levelgen::{Cell, Tile, TileMap};
use framelab_render_soft::{Atlas, Colour, DrawList, Image, Painter};

const CAVE: [&str; 9] = [
    "###############",
    "###############",
    "###.........###",
    "###..==T....###",
    "###....H....###",
    "###....H....###",
    "#########~~####",
    "###############",
    "###############",
];

fn staged(look: &str, map: &TileMap) -> (Atlas, Stage) {
    let mut atlas = Atlas::default();
    let stage = Art::paint(&mut atlas).stage_around(&mut atlas, look, map, &[]);
    (atlas, stage.expect("a built-in look"))
}

/// One layer alone, with the camera `down` pixels below the top of the level.
fn view(atlas: &Atlas, layer: &StageLayer, down: i32) -> Image {
    let mut list = DrawList::default();
    list.begin(720, 400, Colour::CLEAR);
    list.tiles(&layer.tiles, 0, (down as f32 * layer.parallax).round() as i32);
    let mut picture = Image::default();
    Painter::default().paint(&list, atlas, &mut picture);
    picture
}

fn brightness(colour: Colour) -> u32 {
    colour.channels()[..3].iter().copied().map(u32::from).sum()
}

#[test]
fn only_the_listed_looks_exist_and_an_empty_map_is_no_trouble() {
    let mut atlas = Atlas::default();
    let (mut art, map) = (Art::paint(&mut atlas), TileMap::solid(0, 0));
    assert!(Art::looks().all(|look| art.stage_around(&mut atlas, look, &map, &[]).is_some()));
    assert!(art.stage_around(&mut atlas, "palace", &map, &[]).is_none());
}

#[test]
fn rock_is_lit_on_the_side_that_faces_the_air() {
    for look in Art::looks() {
        let (atlas, stage) = staged(look, &TileMap::from_rows(&CAVE));
        // A cell, a pixel near its open side, and a pixel on the opposite side.
        for (cell, near, far) in [
            ((5, 6), (12, 1), (12, 23)),
            ((5, 1), (12, 22), (12, 0)),
            ((2, 4), (22, 12), (0, 12)),
            ((12, 4), (1, 12), (23, 12)),
            ((2, 1), (22, 22), (0, 0)),
        ] {
            let tile = atlas.image(stage.terrain[0].tiles.get(cell.0, cell.1).unwrap());
            let [near, far] = [near, far].map(|(x, y)| brightness(tile.get(x, y)));
            assert!(near > 2 * far, "{look} {cell:?}: {near} against {far}");
        }
    }
}

#[test]
fn rock_hides_the_backdrop_even_beyond_the_map_and_open_cells_do_not() {
    let map = TileMap::from_rows(&CAVE);
    for look in Art::looks() {
        let (atlas, stage) = staged(look, &map);
        let mut list = DrawList::default();
        list.begin((map.width() + 2) * 24, (map.height() + 2) * 24, Colour::CLEAR);
        list.tiles(&stage.terrain[0].tiles, -24, -24);
        let mut picture = Image::default();
        Painter::default().paint(&list, &atlas, &mut picture);

        for y in -1..=map.height() {
            for x in -1..=map.width() {
                let pixels =
                    (0..24 * 24).map(|i| picture.get((x + 1) * 24 + i % 24, (y + 1) * 24 + i / 24));
                let opaque = pixels.filter(|pixel| pixel.alpha() == 255).count();
                let expected = match map.get(Cell::new(x, y)) {
                    Tile::Solid => 576..577,
                    Tile::Platform | Tile::Ladder | Tile::LadderTop => 100..400,
                    Tile::Air | Tile::Water => 0..100,
                };
                assert!(expected.contains(&opaque), "{look} {x}, {y}: {opaque} opaque");
            }
        }
    }
}

#[test]
fn a_later_level_reuses_the_tiles_of_the_first() {
    let mut atlas = Atlas::default();
    let (mut art, map) = (Art::paint(&mut atlas), TileMap::from_rows(&CAVE));
    for look in Art::looks() {
        let [first, second] =
            [(); 2].map(|()| art.stage_around(&mut atlas, look, &map, &[]).unwrap());
        let layers = |stage: Stage| stage.behind.into_iter().chain(stage.terrain);
        for (first, second) in layers(first).zip(layers(second)) {
            for (x, y) in (0..15).flat_map(|x| (0..9).map(move |y| (x, y))) {
                assert_eq!(first.tiles.get(x, y), second.tiles.get(x, y), "{look}");
            }
        }
    }
}

#[test]
fn the_backdrop_leaves_no_hole_and_shows_through_the_wall() {
    let hall = TileMap::from_rows(&[".............................."; 17]);
    for look in Art::looks() {
        let (atlas, stage) = staged(look, &hall);
        let holes = |layer| {
            let picture = view(&atlas, layer, 5000);
            picture.pixels().iter().filter(|pixel| pixel.alpha() < 255).count()
        };
        assert_eq!(holes(&stage.behind[0]), 0, "{look}");
        assert!(stage.behind.is_sorted_by(|far, near| far.parallax < near.parallax), "{look}");
        let wall = view(&atlas, stage.behind.last().unwrap(), 0);
        let open = wall.pixels().iter().filter(|pixel| pixel.alpha() < 128).count();
        assert!(open > 720 * 400 / 10, "{look}: {open}");
    }
}

#[test]
fn a_horizon_never_comes_round_again_however_tall_the_level() {
    for look in ["greenhouse", "belfry"] {
        for rows in [17, 60, 900] {
            let (atlas, stage) = staged(look, &TileMap::solid(1, rows));
            let sky = view(&atlas, &stage.behind[0], 0).get(0, 0);
            let lowest = view(&atlas, &stage.behind[0], rows * 24 - 400);
            assert!((200..400).all(|y| lowest.get(0, y) != sky), "{look}, {rows} rows");
        }
    }
}

#[test]
fn no_glass_stands_behind_a_greenhouse_pool() {
    let pool = TileMap::from_rows(&["....", "....", "#~~#", "#~~#", "####"]);
    let (atlas, stage) = staged("greenhouse", &pool);
    let wall = &stage.behind.last().unwrap().tiles;
    for y in 0..4 {
        let tile = atlas.image(wall.get(1, y).unwrap());
        assert_eq!(tile.pixels().iter().all(|pixel| pixel.alpha() == 255), y > 0, "row {y}");
    }
}
