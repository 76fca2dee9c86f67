use bevy_ecs::prelude::*;
use framelab_levelgen::SpawnKind;
use framelab_mobs::*;
use framelab_sim::*;

use crate::arena::Arena;

#[test]
fn fixed_steps_come_thirty_a_second_at_any_pace() {
    for pace in ["8", "24", "60", "144", "1000"] {
        let mut arena = Arena::hall_at_pace(pace);
        arena.play(3.0);
        assert_eq!(arena.calls("Hero.fixedUpdate"), 90, "at {pace} Hz");
    }
}

#[test]
fn every_entity_is_asked_four_times_and_only_the_near_ones_pass() {
    let mut arena = Arena::hall_at_pace("30");
    arena.spawn(SpawnKind::Breakable, 12, 7);
    arena.spawn(SpawnKind::Breakable, 80, 7);
    arena.enemy("zombie", 90, 7);
    arena.app.update();
    assert_eq!((arena.calls("Entity.canUpdate"), arena.calls("Mob.canUpdate")), (16, 4));
    assert_eq!((arena.calls("Entity.spriteUpdate"), arena.calls("Mob.fixedUpdate")), (2, 0));
}

#[test]
fn a_frozen_mob_with_a_target_still_updates() {
    let mut arena = Arena::hall_at_pace("30");
    let (zombie, hero) = (arena.enemy("zombie", 90, 7), arena.resource::<TheHero>().0);
    arena.app.world_mut().get_mut::<Mob>(zombie).unwrap().target = Some(hero);
    arena.app.update();
    assert!(arena.get::<Presence>(zombie).frozen);
    assert_eq!(arena.calls("Mob.fixedUpdate"), 1);
}

#[test]
fn a_fast_move_is_cut_into_sub_steps_of_a_third_of_a_cell() {
    let mut arena = Arena::hall_at_pace("30");
    let stone = arena.spawn(SpawnKind::Breakable, 12, 7);
    arena.app.world_mut().get_mut::<Body>(stone).unwrap().velocity.x = 30.0 * 3.1 * CELL;
    arena.app.update();
    // One of them is the hero's.
    assert_eq!(arena.calls("Entity.updatePositionXY"), 11);
}

#[test]
fn sprites_move_evenly_between_fixed_steps() {
    let mut arena = Arena::hall_at_pace("120");
    arena.hold(Key::Right, 0.5);
    arena.set_key(Key::Right, true);
    let part = arena.hero::<Children>()[1];
    let mut places = Vec::new();
    arena.watch(0.5, |it| places.push(it.get::<framelab_render_soft::Sprite>(part).position.x));
    assert!(places.windows(2).all(|pair| (1..=2).contains(&(pair[1] - pair[0]))), "{places:?}");
}

#[test]
fn the_state_hash_follows_play_and_not_the_order_of_queries() {
    let hash = |presses: bool, marks: bool| {
        let mut arena = Arena::hall();
        let zombies = [12, 12, 13, 15].map(|x| arena.enemy("zombie", x, 7));
        if marks {
            arena.app.world_mut().entity_mut(zombies[0]).insert(Name::new("marked"));
        }
        arena.set_key(Key::X, presses);
        arena.play(3.0);
        arena.resource::<StateHash>().value()
    };
    assert_eq!(hash(true, false), hash(true, true));
    assert_ne!(hash(true, false), hash(false, false));
}

#[test]
fn a_player_who_stands_still_gets_one_hint() {
    let mut arena = Arena::hall();
    arena.play(3.5);
    assert_eq!(arena.resource::<Tutorial>().hints_given(), 0);
    arena.play(6.0);
    assert_eq!(arena.resource::<Tutorial>().hints_given(), 1);
}
