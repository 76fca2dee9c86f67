use framelab_mobs::*;
use framelab_sim::Key;

use crate::arena::Arena;

#[test]
fn a_zombie_patrols_its_ledge_and_never_walks_off() {
    let mut arena = Arena::new(&[
        "#      #     ",
        "#      #     ",
        "# @    #     ",
        "########  ===",
        "########     ",
        "########     ",
    ]);
    let zombie = arena.enemy("zombie", 11, 2);
    let (mut least, mut most) = (f32::MAX, f32::MIN);
    arena.watch(30.0, |arena| {
        let feet = arena.get::<Body>(zombie).feet();
        assert_eq!((feet.y, arena.get::<Mob>(zombie).target), (3.0 * CELL, None));
        (least, most) = (least.min(feet.x), most.max(feet.x));
    });
    assert!(most - least > 1.5 * CELL, "{least} to {most}");
}

#[test]
fn a_zombie_chases_winds_up_and_strikes() {
    let mut arena = Arena::hall();
    let zombie = arena.enemy("zombie", 5, 7);
    let mut story = Vec::new();
    arena.watch(2.0, |arena| {
        story.push((arena.get::<Mob>(zombie).stance, arena.hero::<Health>().life))
    });
    story.dedup();
    assert_eq!(
        story[1..4],
        [(Stance::Engaging, 200.0), (Stance::WindingUp, 200.0), (Stance::Recovering, 182.0)]
    );
}

#[test]
fn running_off_during_the_wind_up_dodges_the_blow() {
    let mut arena = Arena::hall();
    let zombie = arena.enemy("zombie", 9, 7);
    arena.play(0.2);
    assert_eq!(arena.get::<Mob>(zombie).stance, Stance::WindingUp);
    arena.hold(Key::Right, 0.6);
    assert_eq!(arena.get::<Mob>(zombie).stance, Stance::Recovering);
    assert_eq!(arena.hero::<Health>().life, 200.0);
}

#[test]
fn a_hit_knocks_a_zombie_back_and_a_second_kills_it() {
    let mut arena = Arena::hall();
    let zombie = arena.enemy("zombie", 11, 7);
    let start = arena.get::<Body>(zombie).feet().x;
    arena.tap(Key::X);
    arena.play(0.4);
    assert_eq!(arena.get::<Mob>(zombie).stance, Stance::Reeling);
    assert!(arena.get::<Body>(zombie).feet().x > start + 10.0);

    arena.play(0.2);
    arena.tap(Key::X);
    arena.play(0.4);
    assert_eq!(arena.resource::<Progress>().kills, 1);
    // The hero, a pile of gold and a cell.
    assert_eq!(arena.resource::<Roster>().entities().count(), 3);
}

#[test]
fn enemies_in_one_place_are_pushed_apart() {
    let mut arena = Arena::hall();
    let position = arena.hero::<Body>().position;
    let locked = Enemy { kind: "zombie", is_mind_locked: true, ..Enemy::default() };
    let pair = [(); 2].map(|()| spawn_enemy(arena.app.world_mut(), locked, position).unwrap());
    arena.play(2.0);
    let [a, b] = pair.map(|zombie| arena.get::<Body>(zombie).feet().x);
    assert!((a - b).abs() > 11.0);
}

#[test]
fn a_hero_who_dies_starts_again_at_the_entrance() {
    let mut arena = Arena::hall();
    let entrance = arena.feet();
    arena.hold(Key::Right, 1.0);
    let hero = arena.resource::<TheHero>().0;
    arena.app.world_mut().get_mut::<Health>(hero).unwrap().life = 1.0;
    arena.enemy("zombie", 19, 7);
    arena.play(1.0);
    assert_eq!(arena.resource::<Progress>().deaths, 1);
    assert_eq!((arena.feet(), arena.hero::<Health>().life), (entrance, 200.0));
}
