//! A quadtree of moving points, rebuilt whenever they have moved.

mod neighbours;

use std::ops::Range;

use glam::Vec2;

pub use neighbours::{Neighbourhoods, Neighbours};

use crate::Area;

/// Below this many points, testing each is quicker than descending.
const LEAF_POINTS: usize = 12;
/// Stops the splitting of points that coincide.
const MAX_DEPTH: u32 = 16;

/// Finds the points in a rectangle. A rebuild reuses the tree's memory.
#[derive(Debug)]
pub struct Quadtree<T> {
    /// Ordered so that every node's points are contiguous.
    points: Vec<Point>,
    /// In the order in which they were given.
    items: Vec<T>,
    /// The root comes first, and a node's four children are consecutive.
    nodes: Vec<Node>,
}

/// A position and the index of its item. It is kept small, since a rebuild moves it many times.
#[derive(Clone, Copy, Debug, Default)]
struct Point {
    at: Vec2,
    item: u32,
}

#[derive(Clone, Debug)]
struct Node {
    area: Area,
    points: Range<usize>,
    first_child: Option<usize>,
}

impl<T> Default for Quadtree<T> {
    fn default() -> Self {
        Self { points: Vec::new(), items: Vec::new(), nodes: Vec::new() }
    }
}

impl<T: Copy> Quadtree<T> {
    /// Replaces the tree's points. A point that is not finite is left out.
    pub fn rebuild(&mut self, points: impl IntoIterator<Item = (Vec2, T)>) {
        self.points.clear();
        self.nodes.clear();
        self.items.clear();
        let mut area = Area { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        points.into_iter().filter(|(at, _)| at.is_finite()).for_each(|(at, item)| {
            self.points.push(Point { at, item: self.items.len() as u32 });
            self.items.push(item);
            area = Area { min: area.min.min(at), max: area.max.max(at) };
        });
        if self.points.is_empty() {
            return;
        }
        self.nodes.push(Node { area, points: 0..self.points.len(), first_child: None });
        self.split(0, 0);
    }

    /// Calls `visit` for each point in `area`, in the tree's own order.
    pub fn for_each_in(&self, area: Area, mut visit: impl FnMut(Vec2, T)) {
        if let Some(root) = self.nodes.first() {
            self.search(root, area, &mut visit);
        }
    }

    /// The cells that are not split further. Together they cover every point.
    pub fn leaves(&self) -> impl Iterator<Item = Area> {
        self.nodes.iter().filter(|node| node.first_child.is_none()).map(|node| node.area)
    }

    fn search(&self, node: &Node, area: Area, visit: &mut impl FnMut(Vec2, T)) {
        if node.points.is_empty() || !node.area.overlaps(area) {
            return;
        }
        if let Some(first) = node.first_child {
            for child in &self.nodes[first..first + 4] {
                self.search(child, area, visit);
            }
            return;
        }
        for &Point { at, item } in &self.points[node.points.clone()] {
            if area.contains(at) {
                visit(at, self.items[item as usize]);
            }
        }
    }

    fn split(&mut self, index: usize, depth: u32) {
        let Node { area, points, .. } = self.nodes[index].clone();
        if points.len() <= LEAF_POINTS || depth == MAX_DEPTH {
            return;
        }
        let (Area { min, max }, middle) = (area, area.centre());
        let lower = self.partition(points.clone(), |at| at.y < middle.y);
        let upper_right = self.partition(points.start..lower, |at| at.x < middle.x);
        let lower_right = self.partition(lower..points.end, |at| at.x < middle.x);
        let quarters = [
            (min, middle, points.start..upper_right),
            (Vec2::new(middle.x, min.y), Vec2::new(max.x, middle.y), upper_right..lower),
            (Vec2::new(min.x, middle.y), Vec2::new(middle.x, max.y), lower..lower_right),
            (middle, max, lower_right..points.end),
        ];
        let first = self.nodes.len();
        self.nodes[index].first_child = Some(first);
        self.nodes.extend(quarters.map(|(min, max, points)| Node {
            area: Area { min, max },
            points,
            first_child: None,
        }));
        for child in first..first + 4 {
            self.split(child, depth + 1);
        }
    }

    /// Moves the points that pass `test` to the front of `range`, and gives where they end.
    fn partition(&mut self, range: Range<usize>, test: impl Fn(Vec2) -> bool) -> usize {
        let (points, mut end) = (&mut self.points[range.clone()], 0);
        for index in 0..points.len() {
            let point = points[index];
            // `end` never passes `index`. The `min` lets the compiler drop a bounds check.
            let first_failing = end.min(index);
            points[index] = std::mem::replace(&mut points[first_failing], point);
            end += usize::from(test(point.at));
        }
        range.start + end
    }
}
