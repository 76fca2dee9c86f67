//! Animations, and how painted frames are stored as one.

use std::collections::BTreeMap;

use framelab_render_soft::{Atlas, Colour, PageId, RegionId};

use crate::brush::Canvas;

/// An animation, or a still picture of one frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    /// The frames in order; at least one. They share a pivot but may differ in size.
    pub frames: Vec<RegionId>,
    /// The playing speed. It is 0 for a still, and for frames that the game picks by number.
    pub frames_per_second: f32,
    /// Whether it starts again at its end. If not, it holds its last frame.
    pub looped: bool,
    /// The light that it gives off.
    pub glow: Option<Glow>,
}

/// A light that goes with a clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glow {
    /// From the pivot to the light's centre, in pixels.
    pub offset: (i32, i32),
    /// The light's reach, in pixels.
    pub radius: i32,
    /// What it adds to the ambient light at its centre.
    pub colour: Colour,
}

impl Clip {
    /// The frame that shows `seconds` after the clip began.
    pub fn frame_at(&self, seconds: f32) -> RegionId {
        let (shown, count) = ((seconds * self.frames_per_second) as usize, self.frames.len());
        self.frames[if self.looped { shown % count } else { shown.min(count - 1) }]
    }

    pub(crate) fn glowing(&mut self, offset: (i32, i32), radius: i32, colour: Colour) {
        self.glow = Some(Glow { offset, radius, colour });
    }
}

/// How a clip plays, in frames a second.
#[derive(Clone, Copy)]
pub(crate) enum Timing {
    Still,
    Once(f32),
    Loop(f32),
}

/// Stores canvases as named clips on one page of an atlas.
pub(crate) struct ClipWriter<'a> {
    pub(crate) atlas: &'a mut Atlas,
    pub(crate) page: PageId,
    pub(crate) clips: &'a mut BTreeMap<String, Clip>,
}

impl ClipWriter<'_> {
    pub(crate) fn still(&mut self, name: &str, canvas: Canvas) -> &mut Clip {
        self.animation(name, Timing::Still, [canvas])
    }

    pub(crate) fn animation(
        &mut self,
        name: &str,
        timing: Timing,
        frames: impl IntoIterator<Item = Canvas>,
    ) -> &mut Clip {
        let frames = frames.into_iter().map(|canvas| {
            let (image, pivot) = canvas.into_sprite();
            self.atlas.add_later(self.page, (image.width(), image.height()), pivot, || image)
        });
        let (frames_per_second, looped) = match timing {
            Timing::Still => (0.0, false),
            Timing::Once(rate) => (rate, false),
            Timing::Loop(rate) => (rate, true),
        };
        let clip = Clip { frames: frames.collect(), frames_per_second, looped, glow: None };
        self.clips.entry(name.to_owned()).insert_entry(clip).into_mut()
    }
}
