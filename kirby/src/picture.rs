//! The guest's picture, shown in the host's world and on its HUD.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use framelab_guest::{
    CELL_PIXELS, Ground, Keys, Mailbox, OPAQUE, PALETTE, PICTURE_PIVOT, PICTURE_SIZE, Picture,
    TILES, Terrain, Vector, draw_picture,
};
use framelab_mobs::{VIEW_SIZE, layers};
use framelab_render_soft::{Colour, Image, RegionId, Screen, Sprite};
use framelab_sim::Notices;
use glam::{IVec2, Vec2};

use crate::Guest;
use crate::meters::Counter;

/// Where the feet of the HUD's badge are: beside the host's item slots.
const BADGE_AT: IVec2 = IVec2::new(158, VIEW_SIZE.y - 26);

/// The guest's sprites, and the picture that they share.
#[derive(Resource)]
pub(crate) struct GuestSprites {
    in_world: Entity,
    badge: Entity,
    region: RegionId,
    /// The picture as the console last drew it.
    latest: Box<Picture>,
    /// The picture as the atlas has it.
    uploaded: Box<Picture>,
    image: Image,
}

pub(crate) fn spawn_sprites(world: &mut World) {
    let image = Image::new(PICTURE_SIZE as i32, PICTURE_SIZE as i32);
    let atlas = &mut world.resource_mut::<Screen>().atlas;
    let page = atlas.add_page();
    let region = atlas.add(page, &image, PICTURE_PIVOT);
    let [in_world, badge] =
        [(layers::HERO, false), (layers::HUD, true)].map(|(layer, on_screen)| {
            let mut sprite = Sprite::new(world, region, layer, BADGE_AT);
            (sprite.on_screen, sprite.visible) = (on_screen, false);
            world.spawn(sprite).id()
        });
    let [latest, uploaded] = [(); 2].map(|()| Box::new([0; PICTURE_SIZE * PICTURE_SIZE]));
    world.insert_resource(GuestSprites { in_world, badge, region, latest, uploaded, image });
}

/// Shows the guest in the host's world.
#[derive(SystemParam)]
pub(crate) struct GuestView<'w, 's> {
    own: ResMut<'w, GuestSprites>,
    sprites: Query<'w, 's, &'static mut Sprite>,
}

impl GuestView<'_, '_> {
    /// Shows the guest standing, before the console runs him. The mod draws this picture itself.
    pub(crate) fn show_standing(&mut self, feet: Vec2, is_white: bool) {
        let (mut guest, mut mailbox) = (framelab_guest::Guest::new(), Mailbox::default());
        let floor = Vector::from_pixels(0, CELL_PIXELS);
        let ground = |_, row| if row < 1 { Ground::Air } else { Ground::Solid };
        mailbox.input.terrain = Terrain::around(floor, ground);
        mailbox.input.placement.send(floor);
        guest.step(Keys::NONE, &mut mailbox);
        draw_picture(&guest.objects(), &TILES, &PALETTE, &mut self.own.latest);
        self.show(feet, is_white);
    }

    fn show(&mut self, feet: Vec2, is_white: bool) {
        if let Ok(mut sprite) = self.sprites.get_mut(self.own.in_world) {
            (sprite.position, sprite.visible, sprite.flash) =
                (feet.round().as_ivec2(), true, is_white);
        }
    }
}

/// Takes the guest's picture from the console, and moves his sprite to him.
pub(crate) fn follow_guest(
    mut guest: ResMut<Guest>,
    mut view: GuestView,
    mut notices: ResMut<Notices>,
) {
    if let Err(failure) = guest.read_picture(&mut view.own.latest) {
        notices.fail(failure);
    }
    view.show(guest.feet(), false);
}

/// The badge shows while the guest floats, to say that he can keep flapping or drop.
pub(crate) fn update_badge(
    guest: Option<Res<Guest>>,
    own: Option<Res<GuestSprites>>,
    mut sprites: Query<&mut Sprite>,
) {
    if let Some(mut badge) = own.and_then(|own| sprites.get_mut(own.badge).ok()) {
        badge.visible = guest.is_some_and(|guest| guest.is_floating());
    }
}

/// Gives the host's renderer the guest's picture for this frame.
pub(crate) fn upload(
    own: Option<ResMut<GuestSprites>>,
    mut screen: ResMut<Screen>,
    mut counter: Counter,
) {
    let Some(mut own) = own else { return };
    counter.add(|meters| meters.guest_picture, 1);
    let GuestSprites { region, latest, uploaded, image, .. } = &mut *own;
    if latest != uploaded {
        **uploaded = **latest;
        for (pixel, &from_console) in image.pixels_mut().iter_mut().zip(latest.iter()) {
            *pixel = to_colour(from_console);
        }
        screen.atlas.replace(*region, image);
    }
}

/// Converts a DS pixel, which has five bits a channel, with red in the lowest bits.
fn to_colour(pixel: u16) -> Colour {
    let channel = |shift: u16| {
        let five_bits = (pixel >> shift) as u8 & 31;
        five_bits << 3 | five_bits >> 2
    };
    if pixel & OPAQUE == 0 {
        Colour::CLEAR
    } else {
        Colour::rgb(channel(0), channel(5), channel(10))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn console_colours_reach_full_brightness() {
        assert_eq!(to_colour(OPAQUE | 31), Colour::rgb(255, 0, 0));
        assert_eq!(to_colour(u16::MAX), Colour::WHITE);
        assert_eq!(to_colour(31), Colour::CLEAR);
    }
}
