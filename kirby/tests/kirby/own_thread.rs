use framelab_guest::Hold;
use framelab_kirby::*;
use framelab_levelgen::SpawnKind;
use framelab_mobs::*;
use framelab_render_soft::Screen;
use framelab_sim::*;

use crate::{Arena, dummy, with_options};

fn hall_on(thread: GuestThread) -> Arena {
    with_options(Arena::hall(), Options { thread, ..Options::default() })
}

#[test]
fn the_host_sees_each_step_one_step_later() {
    let [in_frame, beside] = [GuestThread::Game, GuestThread::Own].map(|thread| {
        let (mut arena, mut seen) = (hall_on(thread), Vec::new());
        arena.tap(Key::Space);
        arena.watch(0.5, |it| seen.push(*it.resource::<Guest>().mailbox()));
        seen.into_iter().map(|mailbox| (mailbox.header, mailbox.output)).collect::<Vec<_>>()
    });
    assert_ne!(in_frame[0].1.position, in_frame[1].1.position);
    assert_eq!(in_frame[..in_frame.len() - 1], beside[1..]);
}

#[test]
fn the_picture_is_that_of_the_step_that_the_host_has_seen() {
    let [in_frame, beside] = [GuestThread::Game, GuestThread::Own].map(|thread| {
        let (mut arena, mut seen) = (hall_on(thread), Vec::new());
        // So that the camera has come to rest. A swing moves nothing but his picture.
        arena.play(5.0);
        arena.tap(Key::X);
        arena.watch(0.2, |it| {
            seen.push(it.app.world_mut().resource_mut::<Screen>().picture().clone());
        });
        seen
    });
    assert!(in_frame != beside && in_frame[..in_frame.len() - 1] == beside[1..]);
}

#[test]
fn he_inhales_an_enemy_and_spits_it_at_another() {
    let mut arena = hall_on(GuestThread::Own);
    let enemies = [13, 18].map(|column| dummy(&mut arena, column));
    arena.hold(Key::C, 1.0);
    arena.hold(Key::Right, 0.5);
    assert_eq!(arena.resource::<Guest>().output().enemies[0].hold(), Hold::InMouth);
    arena.tap(Key::C);
    arena.play(1.5);
    assert_eq!(enemies.map(|it| arena.get::<Health>(it).life), [955.0; 2]);
}

#[test]
fn a_blow_is_not_passed_on_to_an_enemy_that_has_gone_since_it_was_struck() {
    let hits_if_gone_after = |frames: Option<usize>| {
        let mut arena = hall_on(GuestThread::Own);
        let (enemy, mut calls) = (dummy(&mut arena, 12), Vec::new());
        arena.tap(Key::X);
        arena.watch(0.4, |it| {
            calls.push(it.calls("Entity.takeHit"));
            if Some(calls.len()) == frames {
                it.app.world_mut().get_mut::<Presence>(enemy).unwrap().in_game = false;
            }
        });
        calls
    };
    let frames_before_the_hit = hits_if_gone_after(None).iter().position(|&calls| calls == 1);
    assert!(frames_before_the_hit.is_some());
    assert_eq!(hits_if_gone_after(frames_before_the_hit).last(), Some(&0));
}

#[test]
fn an_answer_from_before_a_warp_does_not_pull_the_hero_back() {
    let mut arena = hall_on(GuestThread::Own);
    let start = arena.feet();
    for x in [10, 35] {
        arena.spawn(SpawnKind::Teleport, x, 7);
    }
    arena.hold(Key::Right, 3.0);
    arena.tap(Key::E);
    let mut places = Vec::new();
    arena.watch(0.5, |it| places.push((it.feet() - start).x.abs() < CELL));
    assert!(places.is_sorted() && places.ends_with(&[true]), "{places:?}");
}
