//! Gives each node of the graph a room and a position, by depth-first search with backtracking.

use std::sync::Arc;

use rand::seq::SliceRandom;
use rstar::primitives::Rectangle;
use rstar::{RTree, RTreeObject};

use crate::biome::Plan;
use crate::graph::Node;
use crate::layout::{Passage, Placement};
use crate::random::Stream;
use crate::rejection::{Rejection, RejectionCounts};
use crate::template::{Doorway, Template};
use crate::{Area, Cell, Work};

/// A search that has needed this many tries is better started afresh.
const TRIES_PER_ATTEMPT: u32 = 1024;
const TRIES_PER_SLICE: u32 = 32;

/// How many rooms that fitted a node are taken back before the search backtracks past that node.
/// Without a limit, the search spends every try on nodes that are not the cause.
const RETRIES_PER_NODE: u32 = 3;

pub(crate) enum Outcome {
    Unfinished,
    /// One placement for each node.
    Fitted(Vec<Placement>),
    /// The search gave up. This is the furthest node that it reached.
    Stuck(usize),
}

/// What is left to try at one node.
struct Choices {
    /// The rooms not tried yet, with the best last.
    untried: Vec<Arc<Template>>,
    retries: u32,
}

pub(crate) struct Fitter {
    pub(crate) nodes: Vec<Node>,
    templates: Vec<Arc<Template>>,
    random: Stream,
    placed: Vec<Placement>,
    /// The choices at each placed node, and at the current node once the search has begun on it.
    choices: Vec<Choices>,
    occupied: RTree<Rectangle<[i32; 2]>>,
    tries: u32,
    furthest: usize,
    /// Why rooms were rejected at the furthest node, which no room has fitted yet.
    rejections: RejectionCounts,
}

impl Fitter {
    pub(crate) fn new(nodes: Vec<Node>, templates: Vec<Arc<Template>>, random: Stream) -> Self {
        Self {
            nodes,
            templates,
            random,
            placed: Vec::new(),
            choices: Vec::new(),
            occupied: RTree::new(),
            tries: 0,
            furthest: 0,
            rejections: RejectionCounts::default(),
        }
    }

    /// Why no room has fitted the furthest node.
    pub(crate) fn cause(&self) -> String {
        self.rejections.explain(&self.nodes, self.furthest)
    }

    /// Searches for one slice.
    pub(crate) fn advance(&mut self, plan: &Plan, work: &mut Work) -> Outcome {
        let slice_end = self.tries + TRIES_PER_SLICE;
        while self.placed.len() < self.nodes.len() {
            let node = self.placed.len();
            if node > self.furthest {
                (self.furthest, self.rejections) = (node, RejectionCounts::default());
            }
            if self.tries == TRIES_PER_ATTEMPT {
                return Outcome::Stuck(self.furthest);
            }
            if self.tries == slice_end {
                return Outcome::Unfinished;
            }
            if self.choices.len() == node {
                let untried = self.candidates(node);
                if let Some(rejection) = self.doorway_rejection(node, &untried) {
                    self.reject(node, rejection, untried.len().max(1));
                }
                self.choices.push(Choices { untried, retries: 0 });
            }
            if let Some(template) = self.choices[node].untried.pop() {
                self.tries += 1;
                work.rooms_tried += 1;
                if let Some(placement) = self.find_place(plan, node, &template) {
                    work.things_placed += 1;
                    footprint(&placement).for_each(|area| self.occupied.insert(rectangle(area)));
                    self.placed.push(placement);
                }
            } else if !self.backtrack() {
                return Outcome::Stuck(self.furthest);
            }
        }
        Outcome::Fitted(std::mem::take(&mut self.placed))
    }

    /// Takes the last room back, if there is one.
    fn backtrack(&mut self) -> bool {
        self.choices.pop();
        let (Some(placement), Some(choices)) = (self.placed.pop(), self.choices.last_mut()) else {
            return false;
        };
        for area in footprint(&placement) {
            self.occupied.remove(&rectangle(area));
        }
        choices.retries += 1;
        if choices.retries == RETRIES_PER_NODE {
            choices.untried.clear();
        }
        true
    }

    fn reject(&mut self, node: usize, rejection: Rejection, count: usize) {
        if node == self.furthest {
            let parent = self.nodes[node].parent.map(|parent| &self.placed[parent].template);
            self.rejections.add(rejection, count, parent.map(|room| room.name.as_str()));
        }
    }

    /// How many links `node` has, and how many of them have doors.
    fn links(&self, node: usize) -> (usize, usize) {
        let links = || {
            self.nodes.iter().enumerate().filter(|&(index, other)| {
                other.parent == Some(node) || (index == node && other.parent.is_some())
            })
        };
        (links().count(), links().filter(|(_, link)| link.door.is_some()).count())
    }

    /// The rooms with the role and the doorways for `node`, with the least used ones last.
    fn candidates(&mut self, node: usize) -> Vec<Arc<Template>> {
        let (doorways, doors) = self.links(node);
        let suits = |template: &&Arc<Template>| {
            template.role == self.nodes[node].role
                && template.doorways.len() >= doorways
                && template.doorways.iter().filter(|doorway| doorway.side.is_wall()).count()
                    >= doors
        };
        let mut candidates: Vec<_> = self.templates.iter().filter(suits).cloned().collect();
        candidates.shuffle(&mut self.random);
        candidates.sort_by_cached_key(|template| {
            let uses = self.placed.iter().filter(|room| room.template.source == template.source);
            std::cmp::Reverse(uses.count())
        });
        candidates
    }

    /// A problem with doorways that rules out all of `candidates`. They are judged together because
    /// a room or its mirror image usually faces the wrong way, which would hide the true cause.
    fn doorway_rejection(&self, node: usize, candidates: &[Arc<Template>]) -> Option<Rejection> {
        if candidates.is_empty() {
            let (doorways, in_walls) = self.links(node);
            return Some(Rejection::TooFewDoorways { doorways, in_walls });
        }
        let parent = &self.placed[self.nodes[node].parent?];
        let mut free = ways_out(&parent.template, &self.nodes[node])
            .filter(|out| !self.is_in_use(parent.locate(out.cell)))
            .peekable();
        if free.peek().is_none() {
            return Some(Rejection::NoFreeDoorway);
        }
        let is_faced = |out| candidates.iter().any(|room| ways_in(room, out).next().is_some());
        (!free.any(is_faced)).then_some(Rejection::NoMatchingDoorway)
    }

    fn is_in_use(&self, doorway: Cell) -> bool {
        let mut passages = self.placed.iter().filter_map(|room| room.passage);
        passages.any(|passage| passage.start == doorway || passage.end() == doorway)
    }

    /// A position for `template` at one of the parent's doorways.
    fn find_place(
        &mut self,
        plan: &Plan,
        node: usize,
        template: &Arc<Template>,
    ) -> Option<Placement> {
        let Some(parent) = self.nodes[node].parent else {
            let first =
                Placement { template: template.clone(), origin: Cell::default(), passage: None };
            if within_extent(plan, first.area()) {
                return Some(first);
            }
            self.reject(node, Rejection::Extent, 1);
            return None;
        };
        let parent = self.placed[parent].clone();
        let has_door = self.nodes[node].door.is_some();
        let mut joins: Vec<_> = ways_out(&parent.template, &self.nodes[node])
            .flat_map(|out| ways_in(template, out).map(move |way_in| (out, way_in)))
            .collect();
        joins.shuffle(&mut self.random);
        // A doorway that is in use needs no flag: its passage is in the way of any other.
        for (out, way_in) in joins {
            let lengths = if out.side.is_wall() { plan.corridor_length } else { plan.shaft_length };
            let length = lengths.draw(&mut self.random).into();
            let passage = Passage { start: parent.locate(out.cell), side: out.side, length };
            let origin = passage.end().offset(-way_in.cell.x, -way_in.cell.y);
            let placement =
                Placement { template: template.clone(), origin, passage: Some(passage) };
            let door = has_door.then(|| passage.door_cell());
            match self.obstacle(plan, &placement, door) {
                None => return Some(placement),
                // A doorway in use always overlaps, however much space is round the parent.
                Some(_) if self.is_in_use(passage.start) => {}
                Some(rejection) => self.reject(node, rejection, 1),
            }
        }
        None
    }

    fn obstacle(
        &self,
        plan: &Plan,
        placement: &Placement,
        door: Option<Cell>,
    ) -> Option<Rejection> {
        let so_far = self.occupied.root().envelope();
        let ([left, top], [right, bottom]) = (so_far.lower(), so_far.upper());
        let so_far = Area::spanning(Cell::new(left, top), Cell::new(right, bottom));
        let overlaps =
            |area| self.occupied.locate_in_envelope_intersecting(rectangle(area).envelope());
        if !within_extent(plan, so_far.union(placement.area())) {
            Some(Rejection::Extent)
        } else if footprint(placement).flat_map(overlaps).next().is_some() {
            Some(Rejection::Overlap)
        } else {
            (!self.keeps_calm(plan, placement, door)).then_some(Rejection::Calm)
        }
    }

    /// Whether the spawns that come with the room stay away from the entrance.
    fn keeps_calm(&self, plan: &Plan, placement: &Placement, door: Option<Cell>) -> bool {
        let mut spawns = placement.marks().map(|(cell, _)| cell).chain(door);
        self.placed[0].calm_area(plan).is_none_or(|calm| !spawns.any(|cell| calm.contains(cell)))
    }
}

/// The doorways of `parent` that could lead to `child`. A door cannot stand in a shaft.
fn ways_out<'a>(parent: &'a Template, child: &Node) -> impl Iterator<Item = &'a Doorway> + use<'a> {
    let has_door = child.door.is_some();
    parent.doorways.iter().filter(move |out| out.leads_out && (out.side.is_wall() || !has_door))
}

/// The doorways of `room` that a passage from `out` could enter.
fn ways_in<'a>(room: &'a Template, out: &'a Doorway) -> impl Iterator<Item = &'a Doorway> {
    room.doorways.iter().filter(|way| way.leads_in && way.side == out.side.opposite())
}

fn within_extent(plan: &Plan, area: Area) -> bool {
    area.width() <= plan.extent.0.into() && area.height() <= plan.extent.1.into()
}

fn footprint(placement: &Placement) -> impl Iterator<Item = Area> + use<> {
    [placement.area()].into_iter().chain(placement.passage.map(Passage::area))
}

fn rectangle(area: Area) -> Rectangle<[i32; 2]> {
    Rectangle::from_corners([area.min.x, area.min.y], [area.max.x, area.max.y])
}
