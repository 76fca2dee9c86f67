use framelab_levelgen::{Cell, SpawnKind, Tile};
use framelab_mobs::*;
use framelab_sim::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::arena::Arena;

const TOWER: &[&str] = &[
    "            ",
    "            ",
    "            ",
    "===T==   ###",
    "   H        ",
    "   H        ",
    "   H   #  ==",
    "   H   #    ",
    "#  H        ",
    "#  @    ~~ #",
];

#[test]
fn he_runs_at_the_published_speed() {
    let mut arena = Arena::hall();
    let start = arena.feet();
    arena.hold(Key::Right, 2.0);
    assert!((arena.feet().x - start.x - 2.0 * 236.5).abs() < 0.01);
}

#[test]
fn his_jump_peaks_after_a_quarter_of_a_second_and_clears_three_cells() {
    let mut arena = Arena::hall_at_pace("30");
    arena.play(0.2);
    let (floor, mut heights) = (arena.feet().y, Vec::new());
    arena.tap(Key::Space);
    arena.watch(1.0, |arena| heights.push(floor - arena.feet().y));
    // The peak falls between the seventh step and the eighth.
    assert!(heights[5] < heights[6] && (heights[6] - heights[7]).abs() < 0.01);
    assert!((3.25 * CELL..3.3 * CELL).contains(&heights[6]));
    assert_eq!(heights.last(), Some(&0.0));
}

#[test]
fn he_falls_no_faster_than_the_published_speed() {
    let mut arena = Arena::new(&[["   "; 2].as_slice(), &[" @ "], &["   "; 30]].concat());
    arena.play(1.0);
    assert_eq!(arena.hero::<Body>().velocity.y, 403.0);
}

#[test]
fn he_climbs_at_the_published_speed_and_stands_on_top() {
    let mut arena = Arena::new(TOWER);
    arena.app.world_mut().resource_mut::<Terrain>().tiles.set(Cell::new(3, 9), Tile::Ladder);
    let start = arena.feet();
    arena.hold(Key::Up, 1.0);
    assert!((start.y - arena.feet().y - 97.5).abs() < 0.01);

    arena.hold(Key::Up, 1.5);
    assert_eq!(arena.hero::<Body>().position, Position::standing_in(Cell::new(3, 2)));
    arena.hold(Key::Down, 2.5);
    assert_eq!(arena.feet(), start);
}

#[test]
fn he_jumps_up_through_a_platform_and_drops_back() {
    let mut arena = Arena::new(&["   ", "   ", "   ", "===", "   ", " @ "]);
    arena.play(0.1);
    arena.tap(Key::Space);
    arena.play(1.0);
    assert_eq!(arena.feet().y, 3.0 * CELL);
    arena.tap(Key::Space);
    arena.hold(Key::Down, 1.0);
    assert_eq!(arena.feet().y, 6.0 * CELL);
}

#[test]
fn a_one_frame_tap_is_seen_exactly_once_at_any_pace() {
    for pace in ["8", "24", "60", "144", "1000"] {
        let mut arena = Arena::hall_at_pace(pace);
        for taps in 1..=7 {
            // Not a whole number of steps, so that each tap meets the accumulator differently.
            arena.play(0.805);
            arena.tap(Key::Space);
            arena.tap(Key::X);
            arena.play(0.13);
            assert_eq!(arena.hero::<Hero>().jumps, taps, "at {pace} Hz");
            assert_eq!(arena.hero::<Weapons>().attacks, taps, "at {pace} Hz");
        }
    }
}

#[test]
fn a_tap_of_an_arrow_between_two_steps_moves_him_for_one() {
    for pace in ["30", "60", "144", "1000"] {
        let mut arena = Arena::hall_at_pace(pace);
        let start = arena.feet().x;
        for _ in 0..6 {
            arena.tap(Key::Right);
            arena.play(0.205);
        }
        assert!((arena.feet().x - start - 6.0 * 236.5 / 30.0).abs() < 0.01, "at {pace} Hz");
    }
}

#[test]
fn his_sword_breaks_a_crate_ahead_and_he_picks_up_its_gold() {
    let mut arena = Arena::new(&["       ", "       ", "       ", "       ", "   @   "]);
    let behind = arena.spawn(SpawnKind::Breakable, 1, 4);
    let ahead = arena.spawn(SpawnKind::Breakable, 5, 4);
    arena.tap(Key::X);
    arena.play(1.0);
    assert!(arena.app.world().get_entity(ahead).is_err());
    assert_eq!(arena.get::<Health>(behind).life, 1.0);
    arena.hold(Key::Right, 1.0);
    assert_eq!(arena.resource::<Progress>().gold, 10);
}

#[test]
fn his_bow_shoots_only_once_cells_have_unlocked_it() {
    let mut arena = Arena::hall();
    let target = Enemy { kind: "zombie", is_mind_locked: true, ..Enemy::default() };
    let position = Position::standing_in(Cell::new(18, 7));
    let target = spawn_enemy(arena.app.world_mut(), target, position).unwrap();
    for (cells, life) in [(0, 60.0), (2, 40.0)] {
        arena.app.world_mut().resource_mut::<Progress>().cells = cells;
        arena.play(0.1);
        arena.tap(Key::C);
        arena.play(1.0);
        assert_eq!(arena.get::<Health>(target).life, life);
    }
}

#[test]
fn the_flask_heals_until_it_is_empty() {
    let mut arena = Arena::hall();
    let hero = arena.resource::<TheHero>().0;
    let lives = [(); 3].map(|()| {
        arena.app.world_mut().get_mut::<Health>(hero).unwrap().life = 10.0;
        arena.tap(Key::F);
        arena.play(0.2);
        arena.hero::<Health>().life.round()
    });
    assert_eq!(lives, [130.0, 130.0, 10.0]);
}

proptest! {
    #![proptest_config(Config {
        cases: 24,
        rng_seed: RngSeed::Fixed(174),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn whatever_is_pressed_nothing_ends_a_step_in_a_wall(
        presses in prop::collection::vec((0..7_usize, any::<bool>()), 150),
    ) {
        const KEYS: [Key; 7] = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Space, Key::X, Key::C];
        let mut arena = Arena::at_pace("30", TOWER);
        arena.app.world_mut().resource_mut::<Progress>().cells = 99;
        for (kind, x, y) in [("zombie", 10, 9), ("shield-bearer", 9, 9), ("grenadier", 11, 2), ("archer", 1, 2)] {
            arena.enemy(kind, x, y);
        }
        for (key, down) in presses {
            arena.set_key(KEYS[key], down);
            arena.watch(0.1, |arena| {
                for entity in arena.resource::<Roster>().entities() {
                    let body = arena.get::<Body>(entity);
                    assert!(!body.is_in_wall(&arena.resource::<Terrain>().tiles), "{body:?}");
                }
            });
        }
    }
}

#[test]
fn his_sword_does_not_reach_through_a_wall() {
    let mut arena = Arena::new(&["  #  ", "  #  ", " @#  "]);
    let beyond = arena.spawn(SpawnKind::Breakable, 3, 2);
    arena.tap(Key::X);
    arena.play(0.5);
    assert_eq!(arena.get::<Health>(beyond).life, 1.0);
}
