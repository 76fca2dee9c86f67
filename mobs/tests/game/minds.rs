use bevy_ecs::prelude::*;
use framelab_levelgen::SpawnKind;
use framelab_mobs::*;
use framelab_sim::*;

use crate::arena::Arena;

fn life(arena: &Arena, entity: Entity) -> f32 {
    arena.get::<Health>(entity).life
}

fn wait_for(arena: &mut Arena, mob: Entity, stance: Stance) {
    let is_reached = (0..600).any(|_| {
        arena.app.update();
        arena.get::<Mob>(mob).stance == stance
    });
    assert!(is_reached, "{stance:?}");
}

fn swing(arena: &mut Arena) {
    arena.tap(Key::X);
    arena.play(0.25);
}

#[test]
fn a_shield_stops_a_blow_from_the_front_until_its_bearer_has_struck() {
    let mut arena = Arena::hall();
    let bearer = arena.enemy("shield-bearer", 11, 7);
    wait_for(&mut arena, bearer, Stance::WindingUp);
    swing(&mut arena);
    assert_eq!(life(&arena, bearer), 90.0);

    wait_for(&mut arena, bearer, Stance::Recovering);
    assert_eq!(arena.hero::<Health>().life, 176.0);
    arena.play(0.3);
    swing(&mut arena);
    assert_eq!(life(&arena, bearer), 60.0);
}

#[test]
fn a_shield_bearer_is_slow_to_turn_and_open_from_behind() {
    let mut arena = Arena::hall();
    let bearer = arena.enemy("shield-bearer", 12, 7);
    wait_for(&mut arena, bearer, Stance::Turning);
    swing(&mut arena);
    assert_eq!(life(&arena, bearer), 60.0);
}

#[test]
fn a_grenadier_hits_a_hero_who_stands_still_at_any_range_and_on_another_floor() {
    for (x, y) in [(7, 7), (5, 7), (2, 7), (3, 5)] {
        let mut arena = Arena::hall();
        let ledge = framelab_levelgen::Cell::new(x, y + 1);
        arena
            .app
            .world_mut()
            .resource_mut::<Terrain>()
            .tiles
            .set(ledge, framelab_levelgen::Tile::Solid);
        let grenadier = arena.enemy("grenadier", x, y);
        wait_for(&mut arena, grenadier, Stance::Recovering);
        arena.play(1.0);
        assert_eq!(arena.hero::<Health>().life, 200.0, "the fuse is still burning");
        arena.play(0.4);
        assert_eq!(arena.hero::<Health>().life, 174.0, "from {x}, {y}");
    }
}

#[test]
fn a_grenade_can_be_run_from() {
    let mut arena = Arena::hall();
    let grenadier = arena.enemy("grenadier", 4, 7);
    wait_for(&mut arena, grenadier, Stance::Recovering);
    arena.hold(Key::Right, 1.5);
    assert_eq!(arena.hero::<Health>().life, 200.0);
}

#[test]
fn an_archer_backs_away_and_then_shoots() {
    let mut arena = Arena::hall();
    let archer = arena.enemy("archer", 8, 7);
    wait_for(&mut arena, archer, Stance::WindingUp);
    assert!(arena.feet().x - arena.get::<Body>(archer).feet().x >= 3.5 * CELL);
    arena.play(1.2);
    assert_eq!(arena.hero::<Health>().life, 186.0);
    // The arrow is spent.
    assert_eq!(arena.resource::<Roster>().entities().count(), 2);
}

#[test]
fn an_arrow_can_be_jumped_and_stops_at_the_wall() {
    let mut arena = Arena::new(&[["            "; 7].as_slice(), &["       @    "]].concat());
    let archer = arena.enemy("archer", 2, 7);
    wait_for(&mut arena, archer, Stance::Recovering);
    arena.tap(Key::Space);
    arena.play(0.8);
    assert_eq!(arena.hero::<Health>().life, 200.0);
    assert_eq!(arena.resource::<Roster>().entities().count(), 2);
}

#[test]
fn an_archer_does_not_shoot_at_a_wall() {
    let mut arena = Arena::new(&["    #    ", "    #    ", "    #  @ "]);
    let (archer, hero) = (arena.enemy("archer", 1, 2), arena.resource::<TheHero>().0);
    arena.app.world_mut().get_mut::<Mob>(archer).unwrap().target = Some(hero);
    arena.watch(3.0, |arena| assert_ne!(arena.get::<Mob>(archer).stance, Stance::WindingUp));
}

#[test]
fn an_elite_has_more_life_hits_harder_and_is_not_interrupted() {
    let mut arena = Arena::hall();
    let elite =
        arena.spawn(SpawnKind::Enemy { kind: "zombie".into(), elite: true, guards: None }, 11, 7);
    wait_for(&mut arena, elite, Stance::WindingUp);
    swing(&mut arena);
    assert_eq!((life(&arena, elite), arena.get::<Mob>(elite).stance), (210.0, Stance::WindingUp));
    arena.set_key(Key::Right, true);
    arena.play(0.1);
    arena.set_key(Key::Right, false);
    arena.play(0.4);
    assert_eq!(arena.hero::<Health>().life, 173.0);
}

#[test]
fn a_hit_slows_the_level_for_a_moment() {
    let steps = |hits: bool| {
        let mut arena = Arena::hall_at_pace("300");
        let dummy =
            Enemy { kind: "zombie", life: Some(1.0), is_mind_locked: true, ..Enemy::default() };
        let position = arena.hero::<Body>().position;
        spawn_enemy(arena.app.world_mut(), dummy, position).unwrap();
        arena.set_key(Key::X, hits);
        arena.play(2.0);
        arena.calls("Hero.fixedUpdate")
    };
    // A kill takes nine tenths of 90 ms.
    assert_eq!((steps(false), steps(true)), (60, 57));
}
