//! A stage's tiles follow the map.

use framelab_art::{Art, Stage};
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

fn staged(map: &TileMap) -> (Atlas, Stage) {
    let mut atlas = Atlas::default();
    let stage = Art::paint(&mut atlas).stage(&mut atlas, "prison", map);
    (atlas, stage.expect("a built-in look"))
}

fn brightness(colour: Colour) -> u32 {
    colour.channels()[..3].iter().copied().map(u32::from).sum()
}

#[test]
fn only_the_listed_looks_exist_and_an_empty_map_is_no_trouble() {
    let mut atlas = Atlas::default();
    let (mut art, map) = (Art::paint(&mut atlas), TileMap::solid(0, 0));
    assert!(Art::LOOKS.iter().all(|look| art.stage(&mut atlas, look, &map).is_some()));
    assert!(art.stage(&mut atlas, "palace", &map).is_none());
}

#[test]
fn rock_is_lit_on_the_side_that_faces_the_air() {
    let (atlas, stage) = staged(&TileMap::from_rows(&CAVE));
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
        assert!(near > 2 * far, "{cell:?}: {near} against {far}");
    }
}

#[test]
fn rock_hides_the_backdrop_even_beyond_the_map_and_open_cells_do_not() {
    let map = TileMap::from_rows(&CAVE);
    let (atlas, stage) = staged(&map);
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
            assert!(expected.contains(&opaque), "{x}, {y} has {opaque} opaque pixels");
        }
    }
}

#[test]
fn a_later_level_reuses_the_tiles_of_the_first() {
    let mut atlas = Atlas::default();
    let (mut art, map) = (Art::paint(&mut atlas), TileMap::from_rows(&CAVE));
    let [first, second] = [(); 2].map(|()| art.stage(&mut atlas, "prison", &map).unwrap());
    for (first, second) in
        [(&first.behind[1], &second.behind[1]), (&first.terrain[0], &second.terrain[0])]
    {
        for (x, y) in (0..15).flat_map(|x| (0..9).map(move |y| (x, y))) {
            assert_eq!(first.tiles.get(x, y), second.tiles.get(x, y));
        }
    }
}
