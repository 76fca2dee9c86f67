use std::sync::{Arc, Mutex};

use bevy_ecs::prelude::*;
use framelab_kirby::*;
use framelab_levelgen::SpawnKind;
use framelab_mobs::points::*;
use framelab_mobs::*;
use framelab_render_soft::Screen;
use framelab_sim::*;
use glam::Vec2;

use crate::{Arena, counted, guest_in_hall, with_mod};

/// What `play` gives with the guest, and with the host's hero under the same hooks.
fn guest_and_host<T>(play: impl Fn(&mut Arena) -> T) -> (T, T) {
    let with = |hero| play(&mut with_mod(Arena::hall(), hero));
    (with(HeroChoice::Kirby), with(HeroChoice::Beheaded))
}

/// What `look` sees each time `P` is called.
fn spy<P: HookPoint, T: Send + 'static>(
    arena: &mut Arena,
    look: fn(&World) -> T,
) -> Arc<Mutex<Vec<T>>> {
    let (seen, world) = (Arc::new(Mutex::new(Vec::new())), arena.app.world_mut());
    let (owner, log) = (world.resource_mut::<Ledger>().register_mod("spy"), seen.clone());
    world.hook::<P>(owner, move |world, original, args| {
        log.lock().unwrap().push(look(world));
        Ok(original.call(world, args))
    });
    seen
}

fn hero_body(world: &World) -> &Body {
    world.get(world.resource::<TheHero>().0).unwrap()
}

#[test]
fn the_hosts_hero_follows_the_guest_even_where_he_could_not_go() {
    let mut arena = guest_in_hall();
    arena.tap(Key::Space);
    arena.hold(Key::Left, 0.2);
    arena.hold(Key::Space, 3.0);
    let guest = arena.resource::<Guest>().feet();
    assert!(guest.y < 3.0 * CELL && guest.x < 10.0 * CELL, "{guest}");
    assert!(arena.feet().distance(guest) < 4.0);
    assert_eq!((arena.hero::<Body>().facing, arena.hero::<Hero>().jumps), (-1.0, 0));
}

#[test]
fn the_outfit_is_called_but_not_drawn_and_the_guest_is() {
    let sprites = |arena: &mut Arena| {
        let before = (arena.calls("HSprite.draw"), counted(arena, "draw.sprite"));
        arena.app.update();
        let called = arena.calls("HSprite.draw") - before.0;
        (called, called - (counted(arena, "draw.sprite") - before.1))
    };
    let ((with_guest, skipped), (with_host, none_skipped)) = guest_and_host(sprites);
    assert_eq!((with_guest - with_host, skipped, none_skipped), (1, 3, 0));
}

#[test]
fn the_guest_is_in_the_picture_where_he_stands() {
    let amber_pixels = |arena: &mut Arena| {
        let feet = arena.feet().as_ivec2() - arena.resource::<Screen>().scroll;
        let mut screen = arena.app.world_mut().resource_mut::<Screen>();
        let picture = screen.picture();
        let body = (0..30 * 30).map(|it| picture.get(feet.x - 15 + it % 30, feet.y - 30 + it / 30));
        body.map(|pixel| pixel.channels())
            .filter(|[red, _, blue, _]| *red > 120 && *blue < red / 2)
            .count()
    };
    let (guest, host) = guest_and_host(amber_pixels);
    assert!(guest > 250 && host < 100, "{guest} and {host}");
}

#[test]
fn during_the_levels_update_the_hurtbox_is_the_guests_body() {
    let mut arena = guest_in_hall();
    arena.spawn(SpawnKind::HiddenTrigger, 12, 7);
    let seen = spy::<HiddenTriggerFixedUpdate, _>(&mut arena, |world| {
        let hurtbox = world.get::<Hurtbox>(world.resource::<TheHero>().0).unwrap();
        (hurtbox.area(hero_body(world)), world.resource::<Guest>().feet())
    });
    arena.tap(Key::Space);
    arena.hold(Key::Right, 1.0);
    assert_eq!(seen.lock().unwrap().len(), 30);
    for (area, feet) in seen.lock().unwrap().iter() {
        assert!(area.min.distance(*feet - Vec2::new(15.0, 30.0)) < 0.01, "{area:?} {feet}");
        assert!(area.max.distance(*feet + Vec2::new(15.0, 0.0)) < 0.01, "{area:?} {feet}");
    }
}

#[test]
fn the_heros_own_work_is_done_on_his_real_feet() {
    let mut arena = guest_in_hall();
    let height = |world: &World| hero_body(world).feet().y;
    let spies = [
        spy::<UpdateWeapon, _>(&mut arena, height),
        spy::<HeroMove, _>(&mut arena, height),
        spy::<EntityPostUpdate, _>(&mut arena, height),
    ];
    arena.hold(Key::Right, 0.5);
    for seen in spies {
        let mut heights = seen.lock().unwrap();
        heights.dedup();
        assert_eq!(*heights, [8.0 * CELL]);
    }
}

#[test]
fn a_floating_guest_does_not_set_off_a_hidden_trigger() {
    let visits = |floats: bool| {
        let mut arena = with_mod(Arena::new(&["         ", " @       "]), HeroChoice::Kirby);
        let trigger = arena.spawn(SpawnKind::HiddenTrigger, 4, 1);
        for _ in 0..2 {
            arena.set_key(Key::Space, false);
            arena.app.update();
            arena.set_key(Key::Space, floats);
            arena.app.update();
        }
        arena.hold(Key::Right, 2.0);
        arena.get::<HiddenTrigger>(trigger).visits
    };
    assert_eq!((visits(true), visits(false)), (0, 1));
}

#[test]
fn the_stick_does_not_walk_the_hosts_hero() {
    let steered = |arena: &mut Arena| {
        let seen = spy::<EntityFixedUpdate, _>(arena, |world| hero_body(world).velocity.x);
        arena.hold(Key::Right, 0.1);
        seen.lock().unwrap()[0]
    };
    assert_eq!(guest_and_host(steered), (0.0, 236.5));
}

/// What the host answers, through whatever handlers are on the point.
fn ask<P: HookPoint>(arena: &mut Arena, args: P::Args) -> P::Out {
    let caller =
        |In(args): In<P::Args>, world: &mut World, mut point: Hook<P>| point.call(world, args);
    arena.app.world_mut().run_system_cached_with(caller, args).unwrap()
}

#[test]
fn the_guest_has_no_flask() {
    assert_eq!(guest_and_host(|arena| ask::<HealFlaskIsEnabled>(arena, ())), (false, true));
}

#[test]
fn the_collector_unlocks_nothing_for_the_guest() {
    let has_bow = |arena: &mut Arena| {
        arena.app.world_mut().resource_mut::<Progress>().cells = 99;
        ask::<HasUnlockedItem>(arena, 0)
    };
    assert_eq!(guest_and_host(has_bow), (false, true));
}

#[test]
fn the_weapon_slots_do_nothing_for_the_guest() {
    let attacks = |arena: &mut Arena| {
        arena.tap(Key::X);
        arena.play(0.2);
        arena.hero::<Weapons>().attacks
    };
    assert_eq!(guest_and_host(attacks), (0, 1));
}

#[test]
fn no_flame_burns_over_the_guest() {
    assert_eq!(guest_and_host(|arena| arena.resource::<Particles>().count() > 0), (false, true));
}

#[test]
fn the_guest_gets_no_hints_and_no_modded_run_is_reported() {
    let outcome = |arena: &mut Arena| {
        arena.app.world_mut().resource_mut::<Progress>().gold = 5;
        arena.play(5.0);
        (arena.resource::<Tutorial>().hints_given(), arena.resource::<Platform>().reported.gold)
    };
    assert_eq!(guest_and_host(outcome), ((0, 0), (1, 0)));
}

#[test]
fn enemies_hunt_and_hit_the_guest() {
    let mut arena = guest_in_hall();
    arena.enemy("zombie", 6, 7);
    arena.play(2.0);
    assert_eq!(arena.hero::<Health>().life, 182.0);
}
