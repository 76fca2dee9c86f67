//! Gives each node of the graph a room and a position, by depth-first search with backtracking.

use std::sync::Arc;

use rand::seq::SliceRandom;
use rstar::primitives::Rectangle;
use rstar::{RTree, RTreeObject};

use crate::biome::Plan;
use crate::graph::Node;
use crate::layout::{Passage, Placement};
use crate::random::Stream;
use crate::template::{Doorway, Template};
use crate::{Area, Cell, Work};

/// A search that has needed this many tries is better started afresh.
const TRIES_PER_ATTEMPT: u32 = 1024;
const TRIES_PER_SLICE: u32 = 32;

/// How many rooms that fitted a node are taken back before its predecessor is questioned.
/// Without a limit, the search spends every try on nodes that are not the cause.
const RETRIES_PER_NODE: u32 = 3;

pub(crate) enum Outcome {
    Unfinished,
    /// One placement for each node.
    Fitted(Vec<Placement>),
    /// The furthest node that the search came to.
    Stuck(usize),
}

/// What is left to try at one node.
struct Choices {
    /// The best is last.
    untried: Vec<Arc<Template>>,
    retries: u32,
}

pub(crate) struct Fitter {
    nodes: Vec<Node>,
    templates: Vec<Arc<Template>>,
    random: Stream,
    placed: Vec<Placement>,
    /// One for each placed node, and one for the node in hand once it has been begun.
    choices: Vec<Choices>,
    occupied: RTree<Rectangle<[i32; 2]>>,
    tries: u32,
    furthest: usize,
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
        }
    }

    pub(crate) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// Searches for one slice.
    pub(crate) fn advance(&mut self, plan: &Plan, work: &mut Work) -> Outcome {
        let slice_end = self.tries + TRIES_PER_SLICE;
        while self.placed.len() < self.nodes.len() {
            let node = self.placed.len();
            self.furthest = self.furthest.max(node);
            if self.tries == TRIES_PER_ATTEMPT {
                return Outcome::Stuck(self.furthest);
            }
            if self.tries == slice_end {
                return Outcome::Unfinished;
            }
            if self.choices.len() == node {
                let untried = self.candidates(node);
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

    /// The rooms with the role and the doorways for `node`, those used least so far last.
    fn candidates(&mut self, node: usize) -> Vec<Arc<Template>> {
        let links = || {
            self.nodes.iter().enumerate().filter(|&(index, other)| {
                other.parent == Some(node) || (index == node && other.parent.is_some())
            })
        };
        let doorways = links().count();
        let doors = links().filter(|(_, link)| link.door.is_some()).count();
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
            return within_extent(plan, first.area()).then_some(first);
        };
        let parent = &self.placed[parent];
        // A door cannot stand in a shaft.
        let has_door = self.nodes[node].door.is_some();
        let mut joins: Vec<(&Doorway, &Doorway)> = Vec::new();
        for out in parent
            .template
            .doorways
            .iter()
            .filter(|out| out.leads_out && (out.side.is_wall() || !has_door))
        {
            let facing = template
                .doorways
                .iter()
                .filter(|way| way.leads_in && way.side == out.side.opposite());
            joins.extend(facing.map(|way_in| (out, way_in)));
        }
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
            if self.has_space(plan, &placement) && self.keeps_calm(plan, &placement, door) {
                return Some(placement);
            }
        }
        None
    }

    fn has_space(&self, plan: &Plan, placement: &Placement) -> bool {
        let so_far = self.occupied.root().envelope();
        let ([left, top], [right, bottom]) = (so_far.lower(), so_far.upper());
        let so_far = Area::spanning(Cell::new(left, top), Cell::new(right, bottom));
        let is_free = |area| {
            self.occupied
                .locate_in_envelope_intersecting(rectangle(area).envelope())
                .next()
                .is_none()
        };
        within_extent(plan, so_far.union(placement.area())) && footprint(placement).all(is_free)
    }

    /// Whether the spawns that come with the room stay away from the entrance.
    fn keeps_calm(&self, plan: &Plan, placement: &Placement, door: Option<Cell>) -> bool {
        let mut spawns = placement.marks().map(|(cell, _)| cell).chain(door);
        self.placed[0].calm_area(plan).is_none_or(|calm| !spawns.any(|cell| calm.contains(cell)))
    }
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
