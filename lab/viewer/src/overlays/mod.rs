//! Everything that is drawn over the game. Overlays only read the world.

mod awake;
mod fixes;
mod graph;
mod help;
mod hurtboxes;
mod interpolation;
mod overview;
mod panel;
mod phases;
mod processes;
mod quadtree;
mod status;

use bevy_ecs::prelude::World;
use framelab_mobs::LevelView;
use framelab_sim::{Area, FrameTime, Key, Ledger, Pace};
use glam::Vec2;
use panel::{Panel, PanelLayout};

use super::Status;
use super::canvas::Canvas;
use super::controls::{Controls, Playback};
use super::history::History;

/// A debug view that a number key shows and hides.
pub(super) struct Overlay {
    name: &'static str,
    /// Draws on the game's picture.
    marks: Option<Marks>,
    /// Draws on the map of the whole level.
    map_marks: Option<Marks>,
    panel: BuildPanel,
}

type Marks = fn(&mut Canvas, &LevelView, Projection);
/// Builds the side panel, with the overlay's figures and legend.
type BuildPanel = for<'a> fn(&'a OverlayContext, Option<&'a LevelView>) -> Panel<'a>;

impl Overlay {
    const fn new(name: &'static str, panel: BuildPanel, marks: Option<Marks>) -> Self {
        Self { name, marks, map_marks: None, panel }
    }

    const fn on_map(self, marks: Marks) -> Self {
        Self { map_marks: Some(marks), ..self }
    }
}

/// In the order of their keys, from 1.
pub(super) const OVERLAYS: [Overlay; 7] = [
    Overlay::new("Quadtree", quadtree::panel, Some(quadtree::MARKS)).on_map(quadtree::MAP_MARKS),
    Overlay::new("Awake and frozen entities", awake::panel, Some(awake::marks))
        .on_map(awake::map_marks),
    Overlay::new("Hurtboxes", hurtboxes::panel, Some(hurtboxes::marks)),
    Overlay::new("Interpolation", interpolation::panel, Some(interpolation::marks)),
    Overlay::new("Process tree", processes::panel, None),
    Overlay::new("Frame graph", graph::panel, None),
    Overlay::new("Fixes", fixes::panel, None),
];

/// The index of the overlay that opens when a fix is toggled.
pub(super) const FIXES_OVERLAY: usize = OVERLAYS.len() - 1;

/// Everything that overlays can read, between two frames or between two phases of one.
pub(super) struct OverlayContext<'a> {
    pub(super) world: &'a World,
    pub(super) history: &'a History,
    pub(super) controls: &'a Controls,
    pub(super) is_replay: bool,
    /// Whether the hero is the mod's guest.
    pub(super) has_guest: bool,
    /// The level position of the picture's corner. The camera may have moved since it was drawn.
    pub(super) scroll: Vec2,
    pub(super) waiting_keys: Vec<Key>,
}

impl OverlayContext<'_> {
    fn ledger(&self) -> &Ledger {
        self.world.resource()
    }

    /// Where the ledger's times come from.
    fn origin(&self) -> &'static str {
        framelab_study::words::origin_in(self.ledger())
    }

    /// Where the game's own time comes from: a fixed pace sets it, whatever the clock.
    fn game_time_origin(&self) -> &'static str {
        let is_set = matches!(self.world.resource::<FrameTime>().pace(), Pace::Fixed(_));
        if self.is_replay {
            "as recorded"
        } else if is_set {
            "modelled"
        } else {
            self.origin()
        }
    }

    fn is_paused(&self) -> bool {
        self.controls.playback == Playback::Paused
    }

    /// The index of the current frame; between frames, that of the last one.
    fn frame_index(&self) -> u64 {
        self.ledger().frames().saturating_sub(u64::from(!self.history.is_inside_frame()))
    }
}

/// Maps level positions to canvas positions.
#[derive(Clone, Copy)]
struct Projection {
    offset: Vec2,
    zoom: f32,
}

impl Projection {
    fn point(self, point: Vec2) -> Vec2 {
        self.offset + point * self.zoom
    }

    fn area(self, area: Area) -> Area {
        Area { min: self.point(area.min), max: self.point(area.max) }
    }
}

pub(super) fn draw(canvas: &mut Canvas, context: &OverlayContext, status: Option<Status>) {
    let shown = || (1..).zip(&OVERLAYS).filter(|(key, _)| context.controls.shown[key - 1]);
    let level = LevelView::of(context.world);
    if let Some(level) = &level {
        let projection = Projection { offset: -context.scroll, zoom: 1.0 };
        shown().filter_map(|(_, it)| it.marks).for_each(|marks| marks(canvas, level, projection));
    }

    let mut columns = PanelLayout::default();
    for (key, overlay) in shown() {
        let panel = (overlay.panel)(context, level.as_ref());
        columns.add(canvas, &format!("{key} {}", overlay.name), panel);
    }
    let map_marks: Vec<Marks> = shown().filter_map(|(_, overlay)| overlay.map_marks).collect();
    if let Some(level) = level.as_ref().filter(|_| !map_marks.is_empty()) {
        columns.add(canvas, "The whole level", overview::panel(level, map_marks));
    }

    status.into_iter().for_each(|it| status::draw(canvas, context, it));
    if context.is_paused() {
        phases::draw(canvas, context);
    }
    if context.controls.shows_help {
        help::draw(canvas, context);
    }
}
