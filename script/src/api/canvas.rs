//! What a mod has asked to have drawn over the game.

use std::fmt::Write;
use std::ops::Range;

use bevy_ecs::prelude::World;
use framelab_render_soft::{Colour, Rect, Screen, text_bounds};
use framelab_sim::Nanos;
use glam::{IVec2, Vec2};
use slotmap::{DefaultKey, SlotMap};

use crate::binding::Text;

/// How many shapes a mod may have, and how many labels.
const MAX_SHAPES: usize = 10_000;
/// In pixels a second.
const LABEL_RISE: f32 = 24.0;

pub(super) enum Shape {
    Rect(Rect),
    /// A position, and a range of the canvas's `letters`.
    Text(IVec2, Range<usize>),
}

/// Text that floats up from a place in the level, for a while.
pub(super) struct Label {
    pub(super) position: Vec2,
    pub(super) text: String,
    pub(super) colour: Colour,
    pub(super) seconds_left: f32,
}

#[derive(Default)]
pub(crate) struct Canvas {
    shapes: Vec<(Shape, Colour)>,
    letters: String,
    pub(super) labels: SlotMap<DefaultKey, Label>,
    /// Whether this frame has drawn the canvas. Shapes added after that wait for the next frame.
    was_drawn: bool,
}

impl Canvas {
    pub(super) fn add(&mut self, shape: Shape, colour: Colour) -> Result<(), String> {
        has_room(self.shapes.len(), "shapes in a frame")?;
        self.shapes.push((shape, colour));
        Ok(())
    }

    pub(super) fn add_text(&mut self, at: IVec2, text: Text, colour: Colour) -> Result<(), String> {
        has_room(self.shapes.len(), "shapes in a frame")?;
        let start = self.letters.len();
        _ = write!(self.letters, "{text}");
        self.add(Shape::Text(at, start..self.letters.len()), colour)
    }

    pub(super) fn add_label(&mut self, label: Label) -> Result<DefaultKey, String> {
        has_room(self.labels.len(), "effects").map(|()| self.labels.insert(label))
    }

    pub(crate) fn draw(&mut self, world: &mut World) {
        let Screen { list, scroll, .. } = &mut *world.resource_mut::<Screen>();
        for Label { position, text, colour, .. } in self.labels.values() {
            let (at, size) = (position.round().as_ivec2() - *scroll, text_bounds(0, 0, text));
            list.text(at.x - size.width / 2, at.y - size.height, text, *colour);
        }
        for (shape, colour) in self.shapes.drain(..) {
            match shape {
                Shape::Rect(rect) => list.fill(rect, colour),
                Shape::Text(at, bytes) => list.text(at.x, at.y, &self.letters[bytes], colour),
            }
        }
        self.letters.clear();
        self.was_drawn = true;
    }

    pub(crate) fn end_frame(&mut self, dt: Nanos) {
        // A handler may have skipped all drawing.
        if !std::mem::take(&mut self.was_drawn) {
            self.shapes.clear();
            self.letters.clear();
        }
        self.labels.retain(|_, label| {
            label.position.y -= LABEL_RISE * dt.seconds() as f32;
            label.seconds_left -= dt.seconds() as f32;
            label.seconds_left > 0.0
        });
    }
}

fn has_room(count: usize, what: &str) -> Result<(), String> {
    if count < MAX_SHAPES { Ok(()) } else { Err(format!("a mod may have {MAX_SHAPES} {what}")) }
}

impl crate::binding::Colour {
    /// White if there is none.
    pub(super) fn with_opacity(colour: Option<Self>, opacity: Option<f32>) -> Colour {
        let [red, green, blue] = colour.map_or([255; 3], |it| it.0);
        Colour::rgba(red, green, blue, (opacity.unwrap_or(1.0) * 255.0).round() as u8)
    }
}
