//! Every point's neighbours, in one descent of the tree.
//!
//! Each node hands its children the few nodes that are within reach of it. At the bottom, the
//! points of those nodes are copied once into a list of candidates, and each of the node's own
//! points is tested against that list.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x8, prelude::*, u32x8};
use glam::Vec2;

use super::{Node, Point, Quadtree};
use crate::Area;

/// A node with at most this many points shares one list of candidates among them.
const SHARING_POINTS: usize = 24;
/// Candidates are tested this many at a time, with SIMD.
const LANES: usize = 8;

/// A search for neighbours, and the memory that it keeps from one time to the next.
#[derive(Debug, Default)]
pub struct Neighbourhoods {
    /// A stack of lists of nodes, one list for each level of the descent.
    near: Vec<u32>,
    /// The candidates' coordinates and indices in the tree. These buffers only ever grow.
    xs: Vec<f32>,
    ys: Vec<f32>,
    places: Vec<u32>,
    found: Vec<u32>,
}

/// The points within reach of one point.
pub struct Neighbours<'a, T> {
    tree: &'a Quadtree<T>,
    own: u32,
    places: &'a [u32],
}

impl<T: Copy> Neighbours<'_, T> {
    /// Each neighbour, in the tree's order: its position, its item, and whether it comes after the
    /// point itself in that order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Vec2, T, bool)> {
        self.places.iter().map(|&place| {
            let Point { at, item } = self.tree.points[place as usize];
            (at, self.tree.items[item as usize], place > self.own)
        })
    }
}

struct Search<'a, T, F> {
    tree: &'a Quadtree<T>,
    within: Area,
    reach: Vec2,
    most: usize,
    level: Level,
    visit: F,
}

impl Neighbourhoods {
    /// Calls `visit` for each point of `tree` that is `within` an area, with the others in `reach`.
    ///
    /// Where there are more than `most` candidates, only an even sample of them is tested, so that
    /// a dense crowd takes linear time.
    pub fn visit<T: Copy>(
        &mut self,
        tree: &Quadtree<T>,
        within: Area,
        (reach, most): (Vec2, usize),
        visit: impl FnMut(Vec2, T, Neighbours<T>),
    ) {
        self.near.clear();
        if let Some(root) = tree.nodes.first() {
            self.near.push(0);
            let mut search = Search { tree, within, reach, most, level: Level::new(), visit };
            self.descend(&mut search, root, 0..1);
        }
    }

    /// `near` is the range of the parent's list in `self.near`. Every list is in the tree's order.
    fn descend<T: Copy, F>(&mut self, search: &mut Search<T, F>, node: &Node, near: Range<usize>)
    where
        F: FnMut(Vec2, T, Neighbours<T>),
    {
        if node.points.is_empty() || !node.area.overlaps(search.within) {
            return;
        }
        let Some(first) = search.children_of(node) else {
            return self.visit_points(search, node, near);
        };
        let (nodes, area, start) =
            (&search.tree.nodes, node.area.grown(search.reach), self.near.len());
        for index in near {
            let other = self.near[index] as usize;
            for other in
                search.children_of(&nodes[other]).map_or(other..other + 1, |first| first..first + 4)
            {
                if nodes[other].area.overlaps(area) && !nodes[other].points.is_empty() {
                    self.near.push(other as u32);
                }
            }
        }
        let end = self.near.len();
        nodes[first..first + 4].iter().for_each(|child| self.descend(search, child, start..end));
        self.near.truncate(start);
    }

    fn visit_points<T: Copy, F>(
        &mut self,
        search: &mut Search<T, F>,
        node: &Node,
        near: Range<usize>,
    ) where
        F: FnMut(Vec2, T, Neighbours<T>),
    {
        let own = &search.tree.points[node.points.clone()];
        let hull = own.iter().fold(Area::around(own[0].at, Vec2::ZERO), |hull, it| Area {
            min: hull.min.min(it.at),
            max: hull.max.max(it.at),
        });
        let count = self.gather(search, hull.grown(search.reach), near);
        dispatch!(search.level, simd => self.test_candidates(simd, search, node, count));
    }

    #[inline(always)]
    fn test_candidates<S: Simd, T: Copy, F>(
        &mut self,
        simd: S,
        search: &mut Search<T, F>,
        node: &Node,
        count: usize,
    ) where
        F: FnMut(Vec2, T, Neighbours<T>),
    {
        let (tree, places) = (search.tree, self.places.as_chunks::<LANES>().0);
        let (xs, ys) =
            (self.xs[..count].as_chunks::<LANES>().0, self.ys[..count].as_chunks::<LANES>().0);
        for (own, &Point { at, item }) in
            (node.points.start as u32..).zip(&tree.points[node.points.clone()])
        {
            if !search.within.contains(at) {
                continue;
            }
            let (Area { min, max }, mut found) = (Area::around(at, search.reach), 0);
            for ((xs, ys), places) in xs.iter().zip(ys).zip(places) {
                let (xs, ys) = (f32x8::from_slice(simd, xs), f32x8::from_slice(simd, ys));
                let places = u32x8::from_slice(simd, places);
                let is_near = xs.simd_ge(min.x)
                    & xs.simd_le(max.x)
                    & ys.simd_ge(min.y)
                    & ys.simd_le(max.y)
                    & !places.simd_eq(own);
                places.compress(is_near).store_slice(&mut self.found[found..found + LANES]);
                found += is_near.to_bitmask().count_ones() as usize;
            }
            let neighbours = Neighbours { tree, own, places: &self.found[..found] };
            (search.visit)(at, tree.items[item as usize], neighbours);
        }
    }

    /// Makes the points in `area` the candidates, and gives their count, rounded up to whole lanes.
    fn gather<T, F>(&mut self, search: &Search<T, F>, area: Area, near: Range<usize>) -> usize {
        let (tree, start) = (search.tree, self.near.len());
        let total: usize =
            near.map(|index| self.list_leaves(search, self.near[index] as usize, area)).sum();
        let stride = total.div_ceil(search.most).max(1);
        let room = total / stride + 2 * LANES;
        if self.xs.len() < room {
            [&mut self.xs, &mut self.ys].into_iter().for_each(|it| it.resize(2 * room, 0.0));
            [&mut self.places, &mut self.found].into_iter().for_each(|it| it.resize(2 * room, 0));
        }
        let (mut count, mut skipped) = (0, 0);
        for node in self.near.drain(start..) {
            let points = &tree.nodes[node as usize].points;
            let mut place = points.start + skipped;
            while place < points.end {
                let at = tree.points[place].at;
                (self.xs[count], self.ys[count], self.places[count]) = (at.x, at.y, place as u32);
                (count, place) = (count + usize::from(area.contains(at)), place + stride);
            }
            skipped = place - points.end;
        }
        self.xs[count..count + LANES].fill(f32::NAN);
        count.next_multiple_of(LANES)
    }

    /// Lists the undivided nodes at or under `index` that reach into `area`, and counts their points.
    #[inline]
    fn list_leaves<T, F>(&mut self, search: &Search<T, F>, index: usize, area: Area) -> usize {
        let node = &search.tree.nodes[index];
        match search.children_of(node) {
            _ if !node.area.overlaps(area) => 0,
            Some(first) => {
                (first..first + 4).map(|child| self.list_leaves(search, child, area)).sum()
            }
            None => {
                self.near.push(index as u32);
                node.points.len()
            }
        }
    }
}

impl<T, F> Search<'_, T, F> {
    /// The index of the node's first child, unless the node is too sparse or small to descend into.
    #[inline]
    fn children_of(&self, node: &Node) -> Option<usize> {
        let is_small = (node.area.max - node.area.min).cmplt(self.reach / 2.0).all();
        node.first_child.filter(|_| node.points.len() > SHARING_POINTS && !is_small)
    }
}
