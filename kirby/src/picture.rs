//! The guest's picture, shown in the host's world and on its HUD.

use bevy_ecs::prelude::*;
use framelab_guest::{
    CELL_PIXELS, Ground, Keys, Mailbox, OPAQUE, PALETTE, PICTURE_PIVOT, PICTURE_SIZE, Picture,
    TILES, Terrain, Vector, draw_picture,
};
use framelab_mobs::{VIEW_SIZE, layers};
use framelab_render_soft::{Colour, Image, RegionId, Screen, Sprite};
use framelab_sim::Notices;
use glam::{IVec2, Vec2};

use crate::Guest;
use crate::meters::count;

/// Where the feet of the HUD's badge are: beside the host's item slots.
const BADGE_AT: IVec2 = IVec2::new(158, VIEW_SIZE.y - 26);

/// The guest's sprites, and the picture that they share.
#[derive(Resource)]
pub(crate) struct GuestSprites {
    in_world: Entity,
    badge: Entity,
    region: RegionId,
    /// As the console last drew it, and as the atlas has it.
    latest: Box<Picture>,
    uploaded: Box<Picture>,
    image: Image,
}

pub(crate) fn put_up(world: &mut World) {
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

/// Moves the sprite to the guest, and takes his picture from the console.
pub(crate) fn follow(world: &mut World) {
    let feet = world.resource_scope(|world, mut guest: Mut<Guest>| {
        if let Err(failure) = guest.read_picture(&mut world.resource_mut::<GuestSprites>().latest) {
            world.resource_mut::<Notices>().fail(failure);
        }
        guest.feet()
    });
    show(world, feet, false);
}

/// Shows the guest standing, before the console runs him. The mod brings this picture with it.
pub(crate) fn show_portrait(world: &mut World, feet: Vec2, is_white: bool) {
    let (mut sitter, mut mailbox) = (framelab_guest::Guest::new(), Mailbox::default());
    let floor = Vector::from_pixels(0, CELL_PIXELS);
    let ground = |_, row| if row < 1 { Ground::Air } else { Ground::Solid };
    mailbox.input.terrain = Terrain::around(floor, ground);
    mailbox.input.placement.send(floor);
    sitter.step(Keys::NONE, &mut mailbox);
    let latest = &mut world.resource_mut::<GuestSprites>().latest;
    draw_picture(&sitter.objects(), &TILES, &PALETTE, latest);
    show(world, feet, is_white);
}

fn show(world: &mut World, feet: Vec2, is_white: bool) {
    if let Some(mut sprite) = world.get_mut::<Sprite>(world.resource::<GuestSprites>().in_world) {
        (sprite.position, sprite.visible, sprite.flash) = (feet.round().as_ivec2(), true, is_white);
    }
}

/// The badge shows while the guest floats, to say that he can flap on or let go.
pub(crate) fn update_badge(world: &mut World) {
    let is_floating = world.get_resource::<Guest>().is_some_and(Guest::is_floating);
    if let Some(badge) = world.get_resource::<GuestSprites>().map(|sprites| sprites.badge)
        && let Some(mut sprite) = world.get_mut::<Sprite>(badge)
    {
        sprite.visible = is_floating;
    }
}

/// Gives the host's renderer the guest's picture for this frame.
pub(crate) fn upload(world: &mut World) {
    world.try_resource_scope(|world, mut sprites: Mut<GuestSprites>| {
        count(world, |meters| meters.guest_picture, 1);
        let GuestSprites { region, latest, uploaded, image, .. } = &mut *sprites;
        if latest != uploaded {
            **uploaded = **latest;
            for (pixel, &from_console) in image.pixels_mut().iter_mut().zip(latest.iter()) {
                *pixel = widen(from_console);
            }
            world.resource_mut::<Screen>().atlas.replace(*region, image);
        }
    });
}

/// From the DS's five bits a channel, with red in the low ones.
fn widen(pixel: u16) -> Colour {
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
        assert_eq!(widen(OPAQUE | 31), Colour::rgb(255, 0, 0));
        assert_eq!(widen(u16::MAX), Colour::WHITE);
        assert_eq!(widen(31), Colour::CLEAR);
    }
}
