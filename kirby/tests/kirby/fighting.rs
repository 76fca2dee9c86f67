use bevy_ecs::prelude::*;
use framelab_guest::{Hold, Pose};
use framelab_kirby::*;
use framelab_levelgen::Biome;
use framelab_mobs::*;
use framelab_render_soft::Sprite;
use framelab_sim::*;

use crate::{Arena, dummy, guest_in_hall, next_frame, with_mod};

fn hold(arena: &Arena) -> Hold {
    arena.resource::<Guest>().output().enemies[0].hold()
}

fn crossings(arena: &Arena, point: &str) -> (u64, u64) {
    let hook = arena.resource::<Ledger>().hooks().find(|hook| hook.name == point).unwrap();
    (hook.crossings, hook.handled_frames)
}

#[test]
fn a_swing_hurts_the_hosts_enemy_and_kills_it_in_the_end() {
    let mut arena = guest_in_hall();
    let zombie = arena.enemy("zombie", 12, 7);
    arena.tap(Key::X);
    arena.play(0.4);
    assert_eq!(arena.get::<Health>(zombie).life, 30.0);
    arena.hold(Key::Right, 0.15);
    arena.tap(Key::X);
    arena.play(1.0);
    assert_eq!((arena.resource::<Progress>().kills, hold(&arena)), (1, Hold::Free));
}

#[test]
fn a_blow_from_the_host_knocks_the_guest_back() {
    let mut arena = guest_in_hall();
    let start = arena.feet().x;
    arena.enemy("zombie", 9, 7);
    let mut was_hurt = false;
    arena.watch(1.2, |it| was_hurt |= it.resource::<Guest>().output().pose() == Pose::Hurt);
    assert!(was_hurt && arena.feet().x > start + 20.0);
}

#[test]
fn he_inhales_an_enemy_carries_it_unseen_and_spits_it_at_another() {
    let mut arena = guest_in_hall();
    let [first, second] = [13, 18].map(|column| dummy(&mut arena, column));
    let is_seen = |arena: &Arena| {
        arena.get::<Children>(first).iter().any(|it| arena.get::<Sprite>(it).visible)
    };
    arena.hold(Key::C, 1.0);
    arena.hold(Key::Right, 0.5);
    assert_eq!((hold(&arena), is_seen(&arena)), (Hold::InMouth, false));
    assert_eq!(arena.get::<Body>(first).feet(), arena.resource::<Guest>().feet());

    arena.tap(Key::C);
    arena.play(1.5);
    assert_eq!((hold(&arena), is_seen(&arena)), (Hold::Free, true));
    assert_eq!([first, second].map(|it| arena.get::<Health>(it).life), [955.0; 2]);
}

/// The frames in which a zombie that the guest holds is not where the guest put it.
fn frames_moved_by_the_host(dropped: &[&str]) -> usize {
    // Faster than the guest, so that some of the host's steps have no guest step after them.
    let mut arena = Arena::hall_at_pace("210");
    for point in dropped {
        let point = arena.resource::<HookPoints>().named(point).unwrap();
        point.apply_what_if(arena.app.world_mut(), WhatIf::Drop, None);
    }
    let mut arena = with_mod(arena, HeroChoice::Kirby);
    let zombie = arena.enemy("zombie", 12, 7);
    let (mut held, mut moved) = (0, 0);
    arena.tap(Key::X);
    arena.watch(0.6, |arena| {
        let effect = arena.resource::<Guest>().output().enemies[0];
        if effect.hold() != Hold::Free {
            let put_at =
                glam::Vec2::new(effect.position.x.raw() as f32, effect.position.y.raw() as f32)
                    / 256.0;
            held += 1;
            moved += usize::from(arena.get::<Body>(zombie).feet().distance(put_at) > 0.01);
        }
    });
    assert!(held > 50);
    moved
}

#[test]
fn the_host_does_not_move_a_held_zombie() {
    assert_eq!(frames_moved_by_the_host(&[]), 0);
    assert!(frames_moved_by_the_host(&["Mob.fixedUpdate", "Entity.updatePositionXY"]) > 0);
}

#[test]
fn hold_handlers_come_off_thirty_frames_after_the_release_and_their_detours_stay() {
    let mut arena = guest_in_hall();
    dummy(&mut arena, 12);
    arena.play(0.5);
    assert_eq!(crossings(&arena, "Mob.canUpdate"), (0, 0));

    arena.tap(Key::X);
    let mut held = 0;
    arena.watch(2.0, |arena| held += u64::from(hold(arena) != Hold::Free));
    assert_eq!(crossings(&arena, "Mob.canUpdate").1, held + 30);
    assert!(next_frame(&mut arena).empty_crossings >= 3);

    let (_, quarters) = Biome::built_in_files().next().unwrap();
    let mut campaign = Campaign::new(Seed(1), ron::from_str(quarters).unwrap(), []);
    campaign.go_on();
    arena.app.insert_resource(campaign);
    arena.play(2.0);
    assert_eq!(arena.resource::<Campaign>().loads().len(), 1);
    assert!(next_frame(&mut arena).empty_crossings > 100);
}

#[test]
fn a_fortieth_enemy_that_comes_close_takes_the_slot_of_a_far_one() {
    let mut arena = guest_in_hall();
    (0..39).for_each(|index| _ = dummy(&mut arena, 17 + index % 5));
    arena.play(0.1);
    let near = dummy(&mut arena, 11);
    arena.tap(Key::X);
    arena.play(0.3);
    assert_eq!(arena.get::<Health>(near).life, 970.0);
}

#[test]
fn an_arrow_hits_the_guests_body_where_it_is_drawn() {
    // He is 30 px tall. The host's hurtbox, left to itself, would hang from 46 px down to 16.
    let outcome = |hero, height: f32| {
        let mut arena = with_mod(Arena::hall(), hero);
        let archer = arena.enemy("archer", 3, 7);
        while arena.get::<Mob>(archer).stance != Stance::Recovering {
            arena.app.update();
        }
        let arrow = arena.resource::<Roster>().entities().last().unwrap();
        let at = arena.feet() - glam::Vec2::new(80.0, height);
        arena.app.world_mut().get_mut::<Body>(arrow).unwrap().position = Position::from_pixels(at);
        arena.play(0.5);
        arena.hero::<Health>().life < 200.0
    };
    let heights = [4.0, 28.0, 40.0];
    assert_eq!(heights.map(|height| outcome(HeroChoice::Kirby, height)), [true, true, false]);
    assert_eq!(heights.map(|height| outcome(HeroChoice::Beheaded, height)), [true, true, true]);
}
