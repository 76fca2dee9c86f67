use framelab_sim::{Area, Neighbourhoods, Quadtree};
use glam::Vec2;
use proptest::prelude::*;
use rstar::primitives::GeomWithData;
use rstar::{AABB, RTree};

use crate::support::seeded;

/// Spread out, crowded, and on a coarse grid where points coincide and sit on edges.
fn point() -> impl Strategy<Value = Vec2> {
    prop_oneof![
        (-5e3..5e3_f32, -5e3..5e3_f32).prop_map(Vec2::from),
        (-2.0..2.0_f32, -2.0..2.0_f32).prop_map(Vec2::from),
        (-2..=2, -2..=2).prop_map(|(x, y)| Vec2::new(x as f32, y as f32) * 64.0),
    ]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn finds_what_rstar_finds_after_each_rebuild(
        frames in prop::collection::vec(prop::collection::vec(point(), 0..300), 1..3),
        corners in prop::collection::vec((point(), point()), 8),
    ) {
        let mut tree = Quadtree::default();
        for points in frames {
            tree.rebuild(points.iter().copied().zip(0..));
            let peers = points.iter().zip(0..).map(|(at, id)| GeomWithData::new(at.to_array(), id));
            let peer = RTree::bulk_load(peers.collect());
            for &(a, b) in &corners {
                let mut found = Vec::new();
                tree.for_each_in(Area { min: a.min(b), max: a.max(b) }, |_, id| found.push(id));
                let envelope = AABB::from_corners(a.to_array(), b.to_array());
                let mut expected: Vec<u32> =
                    peer.locate_in_envelope(envelope).map(|point| point.data).collect();
                found.sort_unstable();
                expected.sort_unstable();
                prop_assert_eq!(found, expected);
            }
        }
    }
}

#[test]
fn a_point_that_is_not_finite_hides_no_other() {
    let mut tree = Quadtree::default();
    tree.rebuild([(Vec2::NAN, 0), (Vec2::ONE, 1), (Vec2::INFINITY, 2)]);
    let mut found = Vec::new();
    tree.for_each_in(Area::around(Vec2::ZERO, Vec2::splat(9.0)), |_, id| found.push(id));
    assert_eq!(found, [1]);
}

fn neighbours(points: &[Vec2], within: Area, search: (Vec2, usize)) -> Vec<(usize, Vec<usize>)> {
    let (mut tree, mut found) = (Quadtree::default(), Vec::new());
    tree.rebuild(points.iter().copied().zip(0..));
    Neighbourhoods::default().visit(&tree, within, search, |_, own, others| {
        found.push((own, others.iter().map(|(_, other, _)| other).collect::<Vec<_>>()));
    });
    found.iter_mut().for_each(|(_, others)| others.sort_unstable());
    found.sort_unstable();
    found
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn finds_the_neighbours_that_trying_every_pair_finds(
        points in prop::collection::vec(point(), 0..200),
        corner in point(),
        reach in prop_oneof![0.0..2.0_f32, Just(64.0), 0.0..900.0_f32],
    ) {
        let (within, reach) = (Area { min: corner, max: Vec2::INFINITY }, Vec2::new(reach, 64.0));
        let inside = |area: Area| (0..points.len()).filter(|&it| area.contains(points[it])).collect::<Vec<_>>();
        let near = |own: usize| inside(Area::around(points[own], reach)).into_iter().filter(|&it| it != own).collect();
        let expected: Vec<_> = inside(within).into_iter().map(|own| (own, near(own))).collect();
        prop_assert_eq!(neighbours(&points, within, (reach, usize::MAX)), expected);
    }
}

#[test]
fn in_a_pile_a_sample_stands_for_all() {
    let found = neighbours(&[Vec2::ONE; 1_000], Area::EVERYWHERE, (Vec2::ONE, 100));
    assert_eq!(found.len(), 1_000);
    assert!(found.iter().all(|(_, others)| (99..=100).contains(&others.len())));
}
