use framelab_levelgen::{Lock, LockId, SpawnKind};
use framelab_mobs::*;
use framelab_sim::Key;

use crate::arena::Arena;

/// A corridor with the hero in column 4 and a door in column 10.
fn corridor(lock: Lock) -> Arena {
    let mut arena = Arena::new(&["                ", "                ", "    @           "]);
    arena.spawn(SpawnKind::Door(lock), 10, 2);
    arena
}

fn gets_through(arena: &mut Arena) -> bool {
    arena.hold(Key::Right, 1.5);
    arena.feet().x > 11.0 * CELL
}

#[test]
fn a_plain_door_opens_for_whoever_comes() {
    assert!(gets_through(&mut corridor(Lock::None)));
}

#[test]
fn a_trigger_door_waits_for_its_own_switch() {
    let mut arena = corridor(Lock::Trigger(LockId(1)));
    arena.spawn(SpawnKind::Switch(LockId(2)), 6, 2);
    arena.spawn(SpawnKind::Switch(LockId(1)), 1, 2);
    assert!(!gets_through(&mut arena));
    arena.hold(Key::Left, 1.0);
    assert!(gets_through(&mut arena));
}

#[test]
fn a_timed_door_shuts_out_the_late_but_never_shuts_the_hero_in() {
    let mut late = corridor(Lock::Timed(2.0));
    late.play(2.0);
    assert!(!gets_through(&mut late));

    let mut early = corridor(Lock::Timed(2.0));
    assert!(gets_through(&mut early));
    early.play(3.0);
    early.hold(Key::Left, 1.5);
    assert!(early.feet().x < 9.0 * CELL);
}

#[test]
fn a_challenge_door_opens_when_its_guard_is_dead() {
    let mut arena = corridor(Lock::Challenge(LockId(0)));
    let guard = Enemy { kind: "zombie", life: Some(1.0), is_mind_locked: true, ..Enemy::default() };
    let position = Position::standing_in(framelab_levelgen::Cell::new(8, 2));
    spawn_enemy(arena.app.world_mut(), Enemy { guards: Some(LockId(0)), ..guard }, position)
        .unwrap();
    assert!(!gets_through(&mut arena));
    arena.hold(Key::Left, 0.02);
    arena.tap(Key::X);
    arena.play(0.5);
    assert!(gets_through(&mut arena));
}

#[test]
fn a_teleport_leads_only_to_another_that_was_found() {
    let mut arena = Arena::hall();
    let [first, ..] = [10, 90, 20].map(|x| arena.spawn(SpawnKind::Teleport, x, 7));
    let start = arena.feet();
    arena.tap(Key::E);
    arena.play(0.2);
    assert_eq!(arena.feet(), start);

    arena.hold(Key::Right, 1.0);
    arena.tap(Key::E);
    arena.play(0.2);
    assert_eq!(arena.feet(), arena.get::<Body>(first).feet());
}

#[test]
fn a_chest_opens_once_and_its_gold_buys_a_drink() {
    let mut arena = Arena::new(&["       ", "       ", "       ", "   @   "]);
    arena.spawn(SpawnKind::Chest, 3, 3);
    arena.spawn(SpawnKind::Merchant, 6, 3);
    for _ in 0..2 {
        arena.tap(Key::E);
        arena.play(1.0);
    }
    arena.hold(Key::Left, 1.0);
    arena.hold(Key::Right, 1.0);
    assert_eq!((arena.resource::<Progress>().gold, arena.resource::<Progress>().cells), (50, 3));

    for _ in 0..2 {
        arena.tap(Key::E);
        arena.play(0.2);
    }
    assert_eq!((arena.resource::<Progress>().gold, arena.hero::<Flask>().charges), (0, 3));
}

#[test]
fn a_hidden_trigger_pays_once_and_the_store_hears_of_it() {
    let mut arena = Arena::hall();
    let trigger = arena.spawn(SpawnKind::HiddenTrigger, 13, 7);
    arena.hold(Key::Right, 1.0);
    arena.hold(Key::Left, 1.0);
    assert_eq!(arena.get::<HiddenTrigger>(trigger).visits, 2);
    assert_eq!(arena.resource::<Platform>().reported.gold, 25);
}
