//! The sprite pass in a frame loop with no game.

#![cfg(test)]

use bevy_app::App;
use bevy_ecs::prelude::*;
use framelab_render_soft::*;
use framelab_sim::{Draw, Hooking, Ledger, Profile, Settings, new_app};
use glam::IVec2;

const RED: Colour = Colour::rgb(255, 0, 0);
const BLUE: Colour = Colour::rgb(0, 0, 255);

fn app() -> App {
    let mut app = new_app(Settings::new(Profile::unpriced()));
    app.add_plugins(plugin).add_systems(Draw, draw_sprites_up_to(Layer(9)).in_set(DrawSet::Scene));
    app.world_mut().resource_mut::<Screen>().size = IVec2::splat(32);
    app
}

fn square(app: &mut App, colour: Colour, layer: u8, x: i32) -> Entity {
    let world = app.world_mut();
    let atlas = &mut world.resource_mut::<Screen>().atlas;
    let page = atlas.add_page();
    let region = atlas.add(page, &Image::filled(4, 4, colour), (0, 0));
    let sprite = Sprite::new(world, region, Layer(layer), IVec2::new(x, 0));
    world.spawn(sprite).id()
}

fn top_left_pixel(app: &mut App) -> Colour {
    app.update();
    app.world_mut().resource_mut::<Screen>().picture().get(0, 0)
}

#[test]
fn layers_and_then_spawn_order_decide_what_is_in_front() {
    let mut app = app();
    let first = square(&mut app, RED, 2, 0);
    square(&mut app, BLUE, 1, 0);
    assert_eq!(top_left_pixel(&mut app), RED);

    square(&mut app, BLUE, 2, 0);
    // A marker moves the older sprite to the end of any query.
    app.world_mut().entity_mut(first).insert(Name::new("marked"));
    assert_eq!(top_left_pixel(&mut app), BLUE);
}

#[test]
fn only_sprites_in_view_are_called() {
    let mut app = app();
    for x in [96, 97, 131, 132] {
        square(&mut app, RED, 0, x);
        let still = square(&mut app, RED, 0, x);
        app.world_mut().entity_mut(still).insert(Still);
    }
    StillSprites::index(app.world_mut());
    app.world_mut().resource_mut::<Screen>().scroll = IVec2::new(100, 0);
    app.update();
    let mut hooks = app.world().resource::<Ledger>().hooks();
    assert_eq!(hooks.find(|hook| hook.name == "HSprite.draw").unwrap().calls, 4);
}

#[test]
fn a_handler_can_leave_a_sprite_out() {
    let mut app = app();
    square(&mut app, RED, 0, 0);
    let hidden = square(&mut app, BLUE, 1, 0);
    let owner = app.world_mut().resource_mut::<Ledger>().register_mod("test");
    app.world_mut().hook::<HSpriteDraw>(owner, move |world, original, sprite| {
        if sprite != hidden {
            original.call(world, sprite);
        }
        Ok(())
    });
    assert_eq!(top_left_pixel(&mut app), RED);
}
