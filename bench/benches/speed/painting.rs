//! Sprites, the light pass and a whole frame, at 1280 x 720.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::rc::Rc;

use fearless_simd::{Level, dispatch};
use framelab_render_soft::{Atlas, Colour, DrawList, Image, Painter, Screen, SpriteDraw};
use framelab_sim::Seed;
use rand::RngExt;

use crate::frames::warm_game;
use crate::{Benchmark, Result};

const SCREEN: (i32, i32) = (1280, 720);
const SIDE: i32 = 64;
const BACKGROUND: Colour = Colour::rgb(90, 120, 70);

/// A draw list, and whether its background is painted first.
pub(crate) struct Job {
    pub(crate) list: DrawList,
    pub(crate) atlas: Atlas,
    pub(crate) clears: bool,
}

impl Job {
    pub(crate) fn background(&self) -> Image {
        Image::filled(self.list.screen().width, self.list.screen().height, BACKGROUND)
    }

    pub(crate) fn paint(&self, painter: &mut Painter, image: &mut Image) {
        let paint = if self.clears { Painter::paint } else { Painter::paint_over };
        paint(painter, &self.list, &self.atlas, black_box(image));
    }
}

pub(crate) fn benchmarks() -> Result<Vec<Benchmark>> {
    let mut benchmarks = Vec::new();
    for count in [79, 2_000] {
        let (job, places) = sprites(count);
        let add = |row: &[Colour], target: &mut [Colour]| {
            target
                .iter_mut()
                .zip(row)
                .for_each(|(pixel, added)| pixel.0 = pixel.0.wrapping_add(added.0));
        };
        benchmarks.push(
            beside_pixman(&format!("{count} sprites of 64 x 64"), &job)?
                .against("reading and writing their rows", row_by_row(&job, &places, add))
                .against(
                    "memcpy of their rows",
                    row_by_row(&job, &places, |row, it| it.copy_from_slice(row)),
                ),
        );
    }
    let mut light = blank();
    light.list.light(Colour::rgb(250, 200, 150), []);
    benchmarks.push(beside_pixman("a full-screen light multiply", &Rc::new(light))?);

    let game = warm_game("(based_on: \"wade\", console: native)")?;
    let Screen { list, atlas, .. } = game.world().resource();
    let wade = Rc::new(Job { list: list.clone(), atlas: atlas.clone(), clears: true });
    benchmarks.push(beside_pixman("a frame of `wade`", &wade)?);
    benchmarks.push(
        Benchmark::new("the same on two threads", ours(&wade, 2))
            .against("one thread", ours(&wade, 1)),
    );
    Ok(benchmarks)
}

fn ours(job: &Rc<Job>, threads: usize) -> impl FnMut() + use<> {
    let mut painter =
        Painter::with_threads(NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN));
    let (job, mut image) = (job.clone(), job.background());
    move || job.paint(&mut painter, &mut image)
}

fn beside_pixman(title: &str, job: &Rc<Job>) -> Result<Benchmark> {
    let benchmark = Benchmark::new(title, ours(job, 1));
    #[cfg(feature = "pixman")]
    let benchmark = benchmark.against("pixman", crate::pixman_peer::painter_of(job)?);
    Ok(benchmark)
}

fn blank() -> Job {
    let mut list = DrawList::default();
    list.begin(SCREEN.0, SCREEN.1, BACKGROUND);
    Job { list, atlas: Atlas::default(), clears: false }
}

/// A sprite that is 40% clear, 40% opaque and 20% in between.
fn soft_disc() -> Image {
    let radius_of = |share: f32| SIDE as f32 * (share / std::f32::consts::PI).sqrt();
    let (core, rim, mut disc) = (radius_of(0.4), radius_of(0.6), Image::new(SIDE, SIDE));
    for (x, y) in (0..SIDE * SIDE).map(|index| (index % SIDE, index / SIDE)) {
        let distance = (x as f32 - 31.5).hypot(y as f32 - 31.5);
        let alpha = 255.0 * (rim - distance) / (rim - core);
        disc.set(x, y, Colour::rgba(4 * x as u8, 4 * y as u8, 200, alpha as u8));
    }
    disc
}

/// A job that draws `count` discs at random places, and those places.
fn sprites(count: usize) -> (Rc<Job>, Vec<(i32, i32)>) {
    let (mut job, disc, mut random) = (blank(), soft_disc(), Seed(174).stream("sprites"));
    let page = job.atlas.add_page();
    let region = job.atlas.add(page, &disc, (0, 0));
    let mut place = |length: i32| random.random_range(0..length - SIDE);
    let places: Vec<_> = (0..count).map(|_| (place(SCREEN.0), place(SCREEN.1))).collect();
    places.iter().for_each(|&(x, y)| job.list.sprite(&job.atlas, SpriteDraw::new(region, x, y)));
    (Rc::new(job), places)
}

/// A pass that gives `combine` each row of a disc, with the pixels that it lands on. It has the same SIMD
/// instructions as the painter.
fn row_by_row<F: Fn(&[Colour], &mut [Colour])>(
    job: &Job,
    places: &[(i32, i32)],
    combine: F,
) -> impl FnMut() + use<F> {
    let (mut image, disc, places, level) =
        (job.background(), soft_disc(), places.to_vec(), Level::new());
    move || {
        dispatch!(level, _simd => for &(x, y) in &places {
            let targets = image.pixels_mut()[(y * SCREEN.0 + x) as usize..].chunks_mut(SCREEN.0 as usize);
            for (row, target) in disc.pixels().as_chunks::<{ SIDE as usize }>().0.iter().zip(targets) {
                combine(row, &mut target[..row.len()]);
            }
        });
        black_box(&image);
    }
}
