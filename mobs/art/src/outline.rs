//! Clips without their pixels. A run that shows no picture needs only each frame's size.

use framelab_render_soft::{Atlas, Colour, PageId, RegionId};
use serde::{Deserialize, Serialize};

use crate::{Clip, Glow};

/// All of a [`Clip`] but its pixels.
#[derive(Serialize, Deserialize)]
pub struct Outline {
    pub(crate) name: String,
    pub(crate) is_outfit: bool,
    frames_per_second: f32,
    looped: bool,
    /// Its offset, its radius and its colour.
    glow: Option<((i32, i32), i32, u32)>,
    /// Each frame's size and pivot.
    frames: Vec<[(i32, i32); 2]>,
}

impl Outline {
    pub(crate) fn of(name: &str, clip: &Clip, atlas: &Atlas, outfit_page: PageId) -> Self {
        let frame = |&region: &RegionId| {
            let bounds = atlas.bounds(region, 0, 0, false);
            [(bounds.width, bounds.height), (-bounds.x, -bounds.y)]
        };
        Self {
            name: name.to_owned(),
            is_outfit: atlas.page_of(clip.frames[0]) == outfit_page,
            frames_per_second: clip.frames_per_second,
            looped: clip.looped,
            glow: clip.glow.map(|it| (it.offset, it.radius, it.colour.0)),
            frames: clip.frames.iter().map(frame).collect(),
        }
    }

    /// `add_frame` makes a region from a frame's index, size and pivot.
    pub(crate) fn to_clip(
        &self,
        mut add_frame: impl FnMut(usize, [(i32, i32); 2]) -> RegionId,
    ) -> Clip {
        Clip {
            frames: self
                .frames
                .iter()
                .enumerate()
                .map(|(index, &it)| add_frame(index, it))
                .collect(),
            frames_per_second: self.frames_per_second,
            looped: self.looped,
            glow: self.glow.map(|(offset, radius, it)| Glow { offset, radius, colour: Colour(it) }),
        }
    }
}
