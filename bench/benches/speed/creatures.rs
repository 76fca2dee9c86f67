//! Culling and overlaps: every creature moves, the index is built again, the view is searched once,
//! and each creature's neighbours are visited.

use std::hint::black_box;

use framelab_sim::{Area, Neighbourhoods, Quadtree, Seed};
use glam::Vec2;
use kiddo::{Chebyshev, ImmutableKdTree};
use rand::RngExt;
use rstar::primitives::GeomWithData;
use rstar::{AABB, RTree};

use crate::{Benchmark, Result};

/// Half the side of a searched area. Areas are squares, since kiddo can search no other box.
const REACH: f32 = 16.0;
const VIEW_REACH: f32 = 480.0;

/// Checksums of a search: the summed indices of the creatures in view, and of everyone's neighbours.
type Found = (u64, u64);

#[derive(Clone)]
struct Creatures {
    places: Vec<[f32; 2]>,
    speeds: Vec<Vec2>,
    side: f32,
}

impl Creatures {
    fn new(count: u32, neighbours_each: f32) -> Self {
        let side = 2.0 * REACH * (count as f32 / neighbours_each).sqrt();
        let mut random = Seed(174).stream("herd");
        let mut pairs = |most: f32| -> Vec<[f32; 2]> {
            (0..count).map(|_| [(); 2].map(|()| random.random_range(-most..most))).collect()
        };
        Self {
            places: pairs(side / 2.0),
            speeds: pairs(2.0).into_iter().map(Vec2::from).collect(),
            side,
        }
    }

    fn step(&mut self) -> &[[f32; 2]] {
        for (place, speed) in self.places.iter_mut().zip(&mut self.speeds) {
            let next = Vec2::from(*place) + *speed;
            *speed = Vec2::select(next.abs().cmpgt(Vec2::splat(self.side / 2.0)), -*speed, *speed);
            // In quarters of a pixel, so that no way of working out a distance rounds it.
            *place = (next * 4.0).to_array().map(|it| it as i32 as f32 / 4.0);
        }
        &self.places
    }
}

pub(crate) fn benchmarks() -> Result<Vec<Benchmark>> {
    let mut benchmarks = Vec::new();
    for count in [500, 10_000] {
        for (spread, neighbours_each) in [("spread out", 0.25), ("crowded", 8.0)] {
            let creatures = Creatures::new(count, neighbours_each);
            let places = creatures.clone().step().to_vec();
            if [with_rstar(&places), with_kiddo(&places)] != [ours()(&places); 2] {
                return Err("the peers find other neighbours than we do".into());
            }
            let benchmark =
                Benchmark::new(format!("{count} creatures, {spread}"), moving(&creatures, ours()));
            benchmarks.push(
                benchmark
                    .against("rstar", moving(&creatures, with_rstar))
                    .against("kiddo", moving(&creatures, with_kiddo)),
            );
        }
    }
    Ok(benchmarks)
}

fn moving<F: FnMut(&[[f32; 2]]) -> Found>(
    creatures: &Creatures,
    mut search: F,
) -> impl FnMut() + use<F> {
    let mut creatures = creatures.clone();
    move || _ = black_box(search(creatures.step()))
}

fn ours() -> impl FnMut(&[[f32; 2]]) -> Found {
    let (mut tree, mut search) = (Quadtree::<u32>::default(), Neighbourhoods::default());
    move |places| {
        let (mut in_view, mut near) = (0, 0);
        tree.rebuild(places.iter().copied().map(Vec2::from).zip(0..));
        tree.for_each_in(Area::around(Vec2::ZERO, Vec2::splat(VIEW_REACH)), |_, it| {
            in_view += u64::from(it)
        });
        search.visit(
            &tree,
            Area::EVERYWHERE,
            (Vec2::splat(REACH), usize::MAX),
            |_, own, others| {
                near += u64::from(own) + others.iter().map(|(_, it, _)| u64::from(it)).sum::<u64>();
            },
        );
        (in_view, near)
    }
}

fn with_rstar(places: &[[f32; 2]]) -> Found {
    let tree = RTree::bulk_load(
        places.iter().zip(0_u32..).map(|(&at, it)| GeomWithData::new(at, it)).collect(),
    );
    let around = |[x, y]: [f32; 2], reach: f32| -> u64 {
        let square = AABB::from_corners([x - reach, y - reach], [x + reach, y + reach]);
        tree.locate_in_envelope(square).map(|it| u64::from(it.data)).sum()
    };
    (around([0.0; 2], VIEW_REACH), places.iter().map(|&at| around(at, REACH)).sum())
}

fn with_kiddo(places: &[[f32; 2]]) -> Found {
    let Ok(tree) = ImmutableKdTree::<f32, 2>::new_from_slice(places) else { return (0, 0) };
    let around = |at: &[f32; 2], reach: f32| {
        let mut sum = 0;
        tree.query(at).within::<Chebyshev<f32>>(reach).unsorted().visit(|it| sum += it.item as u64);
        sum
    };
    (around(&[0.0; 2], VIEW_REACH), places.iter().map(|at| around(at, REACH)).sum())
}
