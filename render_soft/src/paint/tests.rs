//! The kernels against plain arithmetic, and whole lists against the naive painter, at every SIMD
//! level that this machine has.

use fearless_simd::{Level, Simd, dispatch};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Painter, kernels, naive::NaivePainter};
use crate::{Atlas, Colour, DrawCounts, DrawList, Image, Light, Rect, SpriteDraw, TileLayer};

const REGIONS: usize = 4;

fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [
            best.as_sse2().map(Simd::level),
            best.as_sse4_2().map(Simd::level),
            best.as_avx2().map(Simd::level),
        ]
        .into_iter()
        .flatten(),
    );
    levels.push(Level::baseline());
    levels
}

#[derive(Clone, Debug)]
enum Step {
    Sprite { region: usize, at: (i32, i32), mirrored: bool, tint: Colour, flash: bool },
    Tiles { columns: i32, size: i32, cells: Vec<usize>, beyond: usize, scroll: (i32, i32) },
    Fill(Rect, Colour),
    Water(Rect, Colour, u32),
    Light(Colour, Vec<Light>),
    Text((i32, i32), String, Colour),
}

/// Clear, opaque, partial and additive pixels.
fn colour() -> impl Strategy<Value = Colour> {
    prop_oneof![
        Just(Colour::CLEAR),
        any::<[u8; 3]>().prop_map(|[r, g, b]| Colour::rgb(r, g, b)),
        any::<[u8; 4]>().prop_map(|[r, g, b, a]| Colour::rgba(r, g, b, a)),
        any::<u32>().prop_map(Colour),
    ]
}

/// On the screen, or beyond any of its edges.
fn point() -> impl Strategy<Value = (i32, i32)> {
    (-30..70, -20..40)
}

fn rect() -> impl Strategy<Value = Rect> {
    (point(), -2..60, -2..40).prop_map(|((x, y), width, height)| Rect::new(x, y, width, height))
}

/// Some images are opaque throughout, and some of those fill a cell and hide what is behind.
fn image() -> impl Strategy<Value = Image> {
    (prop_oneof![(0..30, 0..12), Just((8, 8))], any::<bool>(), vec(colour(), 30 * 12)).prop_map(
        |((width, height), opaque, colours)| {
            let mut image = Image::new(width, height);
            for (pixel, colour) in image.pixels_mut().iter_mut().zip(colours) {
                *pixel = if opaque { colour.over(Colour::BLACK) } else { colour };
            }
            image
        },
    )
}

fn step() -> impl Strategy<Value = Step> {
    let tint = prop_oneof![Just(Colour::WHITE), colour()];
    let sprite = (0..REGIONS, point(), any::<bool>(), tint, prop::bool::weighted(0.2)).prop_map(
        |(region, at, mirrored, tint, flash)| Step::Sprite { region, at, mirrored, tint, flash },
    );
    let tiles = (1..5, prop_oneof![1..14, Just(8)], vec(0..REGIONS + 2, 0..20), 0..3usize, point())
        .prop_map(|(columns, size, cells, beyond, scroll)| Step::Tiles {
            columns,
            size,
            cells,
            beyond,
            scroll,
        });
    let radius = prop_oneof![-2..50, Just(Light::MAX_RADIUS)];
    let light = (point(), radius, colour()).prop_map(|((x, y), radius, colour)| Light {
        x,
        y,
        radius,
        colour,
    });
    let text = vec(prop::char::range(' ', 'é'), 0..9).prop_map(String::from_iter);
    prop_oneof![
        6 => sprite,
        2 => tiles,
        1 => (rect(), colour()).prop_map(|(rect, colour)| Step::Fill(rect, colour)),
        1 => (rect(), colour(), any::<u32>()).prop_map(|(r, c, phase)| Step::Water(r, c, phase)),
        1 => (colour(), vec(light, 0..4)).prop_map(|(ambient, all)| Step::Light(ambient, all)),
        1 => (point(), text, colour()).prop_map(|(at, text, colour)| Step::Text(at, text, colour)),
    ]
}

#[test]
fn every_product_of_two_channels_is_rounded_exactly() {
    let greys: Vec<_> = (0..=255).map(|value| Colour::from_channels([value; 4])).collect();
    for level in levels() {
        for factor in 0..=255u8 {
            let mut row = greys.clone();
            dispatch!(level, simd => kernels::multiply(simd, &mut row, &[greys[usize::from(factor)]; 256]));
            for (value, pixel) in row.iter().enumerate() {
                let exact = (value as f64 * f64::from(factor) / 255.0).round() as u8;
                assert_eq!(pixel.channels(), [exact; 4], "{value} x {factor} at {level:?}");
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 512,
        rng_seed: RngSeed::Fixed(174),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn kernels_match_plain_arithmetic(pairs in vec((colour(), colour()), 0..40)) {
        let (behind, front): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();
        let blended: Vec<_> = pairs.iter().map(|&(behind, front)| front.over(behind)).collect();
        let products: Vec<_> = pairs.iter().map(|&(a, b)| a.multiply(b)).collect();
        for level in levels() {
            let mut row = behind.clone();
            for (row, front) in row.chunks_mut(7).zip(front.chunks(7)) {
                dispatch!(level, simd => kernels::over_short(simd, bytemuck::cast_slice_mut(row), bytemuck::cast_slice(front)));
            }
            prop_assert_eq!(&row, &blended);
            row.clone_from(&behind);
            dispatch!(level, simd => kernels::multiply(simd, &mut row, &front));
            prop_assert_eq!(&row, &products);
        }
    }

    #[test]
    fn lists_paint_and_count_as_the_naive_painter_does(
        (width, height, clear) in (0..50, 0..25, colour()),
        images in vec((image(), (-5..35, -5..15)), REGIONS),
        steps in vec(step(), 0..14),
    ) {
        let mut atlas = Atlas::default();
        let page = atlas.add_page();
        let regions: Vec<_> =
            images.iter().map(|(image, pivot)| atlas.add(page, image, *pivot)).collect();
        let mut naive = NaivePainter {
            image: Image::filled(width, height, clear),
            counts: DrawCounts::default(),
        };
        // An earlier frame must leave no trace.
        let mut list = DrawList::default();
        list.begin(9, 9, Colour::WHITE);
        list.text(0, 0, "old", Colour::BLACK);
        list.begin(width, height, clear);

        for step in steps {
            match step {
                Step::Sprite { region, at: (x, y), mirrored, tint, flash } => {
                    let sprite = SpriteDraw { region: regions[region], x, y, mirrored, tint, flash };
                    list.sprite(&atlas, sprite);
                    naive.sprite(&atlas, sprite);
                }
                Step::Tiles { columns, size, cells, beyond, scroll } => {
                    let rows = cells.len() as i32 / columns;
                    let tile_at = |x, y| regions.get(cells[(y * columns + x) as usize]).copied();
                    let layer = TileLayer::from_fn(columns, rows, size, tile_at);
                    let layer = match beyond {
                        0 => layer,
                        1 => layer.repeating(),
                        _ => layer.surrounded_by(regions[0]),
                    };
                    list.tiles(&layer, scroll.0, scroll.1);
                    naive.tiles(&atlas, &layer, scroll);
                }
                Step::Fill(rect, colour) => {
                    list.fill(rect, colour);
                    naive.fill(rect, colour);
                }
                Step::Water(rect, colour, phase) => {
                    list.water(rect, colour, phase);
                    naive.water(rect, colour, phase);
                }
                Step::Light(ambient, lights) => {
                    list.light(ambient, lights.iter().copied());
                    naive.light(ambient, &lights);
                }
                Step::Text((x, y), text, colour) => {
                    list.text(x, y, &text, colour);
                    naive.text(x, y, &text, colour);
                }
            }
        }

        prop_assert_eq!(list.counts(), naive.counts);
        let mut picture = Image::filled(7, 3, Colour::WHITE);
        for (index, level) in levels().into_iter().enumerate() {
            let (threads, band_rows) = ((1 + index % 3).try_into().unwrap(), [48, 1, 7][index / 2 % 3]);
            Painter { level, band_rows, ..Painter::with_threads(threads) }.paint(&list, &atlas, &mut picture);
            prop_assert_eq!(&picture, &naive.image, "at {:?}", level);
        }
    }
}
