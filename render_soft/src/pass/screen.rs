//! The screen: this frame's draw list, and its picture, which is painted on demand.

use bevy_ecs::prelude::*;
use framelab_sim::{Clock, Ledger, Meter, MeterKind};
use glam::IVec2;

use crate::{Atlas, Colour, DrawList, Image, Painter};

/// The view, the images that can be drawn in it, and this frame's draw list.
#[derive(Resource, Default)]
pub struct Screen {
    /// Every image that can be drawn.
    pub atlas: Atlas,
    /// This frame's list. It is built in every frame, painted or not.
    pub list: DrawList,
    /// The picture's width and height.
    pub size: IVec2,
    /// The point of the world at the picture's top left corner.
    pub scroll: IVec2,
    /// The colour that shows where nothing is drawn.
    pub background: Colour,
    /// Turns the list into the picture.
    pub painter: Painter,
    picture: Image,
    is_painted: bool,
}

impl Screen {
    /// The last frame's picture, which is painted now if it has not been.
    pub fn picture(&mut self) -> &Image {
        if !self.is_painted {
            // A mod has kept every frame so far from being drawn.
            if self.list.screen().width == 0 {
                self.list.begin(self.size.x, self.size.y, self.background);
            }
            self.painter.paint(&self.list, &self.atlas, &mut self.picture);
            self.is_painted = true;
        }
        &self.picture
    }
}

/// The meters of the kind [`MeterKind::Pixels`].
pub const PIXEL_METERS: [&str; 5] = [
    "draw.sprite_pixel",
    "draw.tile_pixel",
    "draw.fill_pixel",
    "draw.light_pixel",
    "draw.water_pixel",
];

#[derive(Resource)]
pub(super) struct DrawMeters {
    sprite: Meter,
    pixels: [Meter; PIXEL_METERS.len()],
    present: Meter,
}

impl FromWorld for DrawMeters {
    fn from_world(world: &mut World) -> Self {
        let mut ledger = world.resource_mut::<Ledger>();
        Self {
            sprite: ledger.meter_of(MeterKind::Drawing, "draw.sprite"),
            pixels: PIXEL_METERS.map(|name| ledger.meter_of(MeterKind::Pixels, name)),
            present: ledger.meter_of(MeterKind::Drawing, "draw.present"),
        }
    }
}

pub(super) fn begin_list(mut screen: ResMut<Screen>) {
    let Screen { list, size, background, is_painted, .. } = &mut *screen;
    list.begin(size.x, size.y, *background);
    *is_painted = false;
}

pub(super) fn finish_list(
    mut screen: ResMut<Screen>,
    mut ledger: ResMut<Ledger>,
    meters: Res<DrawMeters>,
) {
    let (counts, [sprite, tile, fill, light, water]) = (screen.list.counts(), meters.pixels);
    ledger.count(meters.sprite, counts.sprites);
    ledger.count(sprite, counts.sprite_pixels);
    ledger.count(tile, counts.tile_pixels);
    ledger.count(fill, counts.fill_pixels);
    ledger.count(light, counts.light_pixels);
    ledger.count(water, counts.water_pixels);
    if ledger.clock() == Clock::Wall {
        screen.picture();
    }
}

pub(super) fn present(mut ledger: ResMut<Ledger>, meters: Res<DrawMeters>) {
    ledger.count(meters.present, 1);
}

#[cfg(test)]
mod tests {
    use framelab_sim::{Profile, Settings, new_app};

    use super::*;

    #[test]
    fn only_the_wall_clock_paints_a_frame_that_nobody_asked_for() {
        for (clock, is_painted) in [(Clock::Model, false), (Clock::Wall, true)] {
            let mut app = new_app(Settings { clock, ..Settings::new(Profile::unpriced()) });
            app.add_plugins(crate::plugin).update();
            assert_eq!(app.world().resource::<Screen>().is_painted, is_painted);
        }
    }
}
