//! The game under other loops than its own.

use framelab_levelgen::{Lock, SpawnKind};
use framelab_mobs::*;
use framelab_sim::*;
use glam::Vec2;

use crate::arena::Arena;

const JUMP_HEIGHT: f32 = 3.3 * CELL;

fn at_hz(hertz: u32) -> LoopSettings {
    LoopSettings { step_rate: Rate::from_millihertz(1_000 * hertz), ..LoopSettings::default() }
}

fn variable() -> LoopSettings {
    LoopSettings { timestep: Timestep::Variable, ..LoopSettings::default() }
}

/// A hall in which the hero has come to stand.
fn hall(pace: &str, settings: LoopSettings) -> Arena {
    let mut arena = Arena::hall_with_loop(pace, settings);
    arena.play(0.2);
    arena
}

/// Asserts that `measure` gives what it does at 30 Hz, within `tolerance`, at other steps.
#[track_caller]
fn assert_alike(tolerance: f32, measure: impl Fn(&mut Arena) -> f32) {
    let usual = measure(&mut hall("240", at_hz(30)));
    assert!(usual > 4.0 * tolerance, "{usual} is too small to tell");
    for settings in [at_hz(60), at_hz(120), variable()] {
        let figure = measure(&mut hall("240", settings));
        assert!((figure - usual).abs() <= tolerance, "{figure}, not {usual}, with {settings:?}");
    }
}

fn seconds_until(arena: &mut Arena, holds: impl Fn(&Arena) -> bool) -> f32 {
    let frames = (1..2_400).find(|_| {
        arena.app.update();
        holds(arena)
    });
    frames.unwrap() as f32 / 240.0
}

fn jump_height(pace: &str, settings: LoopSettings) -> f32 {
    let mut arena = hall(pace, settings);
    let (floor, mut height) = (arena.feet().y, 0.0_f32);
    arena.tap(Key::Space);
    arena.watch(1.0, |arena| height = height.max(floor - arena.feet().y));
    assert_eq!((arena.hero::<Hero>().highest_jump, arena.feet().y), (height, floor));
    height
}

#[test]
fn the_exact_integrator_jumps_as_high_at_any_step() {
    let fixed = [30, 60, 120].map(|hertz| jump_height("120", at_hz(hertz)));
    let by_frame = ["30", "60", "144", "1000"].map(|pace| jump_height(pace, variable()));
    for height in fixed.into_iter().chain(by_frame) {
        assert!((height / JUMP_HEIGHT - 1.0).abs() < 0.005, "{height}");
    }
}

#[test]
fn euler_jumps_higher_by_half_of_the_first_steps_rise() {
    let euler = |settings| LoopSettings { integrator: Integrator::Euler, ..settings };
    for hertz in [20_u16, 60, 144] {
        let error = jump_height(&hertz.to_string(), euler(variable())) - JUMP_HEIGHT;
        let take_off_speed = 2.0 * JUMP_HEIGHT / 0.25;
        assert!((error - take_off_speed / f32::from(hertz) / 2.0).abs() < 0.01, "{hertz}: {error}");
    }
    // A fixed step makes the same error at any frame rate.
    assert_eq!(jump_height("30", euler(at_hz(30))), jump_height("144", euler(at_hz(30))));
}

#[test]
fn under_euler_he_stands_in_every_step() {
    let mut arena = hall("30", LoopSettings { integrator: Integrator::Euler, ..at_hz(30) });
    arena.set_key(Key::Right, true);
    arena.watch(0.5, |arena| assert!(arena.hero::<Body>().on_ground));
}

#[test]
fn he_runs_and_strikes_alike_at_any_step() {
    assert_alike(0.1, |arena| {
        arena.hold(Key::Right, 2.0);
        arena.feet().x
    });
    assert_alike(1.0, |arena| {
        arena.watch(3.0, |arena| arena.tap(Key::X));
        arena.hero::<Weapons>().attacks as f32
    });
}

#[test]
fn every_enemy_takes_as_long_to_land_two_blows_at_any_step() {
    for kind in ["zombie", "shield-bearer", "grenadier", "archer"] {
        assert_alike(0.25, |arena| {
            let enemy = arena.enemy(kind, 15, 7);
            let hero = arena.resource::<TheHero>().0;
            arena.app.world_mut().get_mut::<Mob>(enemy).unwrap().target = Some(hero);
            seconds_until(arena, |arena| arena.hero::<Hero>().hurts == 2)
        });
    }
}

#[test]
fn shots_last_as_long_at_any_step() {
    for missile in [Missile::Arrow, Missile::Grenade] {
        assert_alike(0.02, |arena| {
            let (from, velocity) = (arena.feet() - Vec2::Y * CELL, Vec2::X * 100.0);
            let shot = shoot(arena.app.world_mut(), missile, Team::Hero, 1.0, from, velocity);
            seconds_until(arena, |arena| arena.app.world().get_entity(shot).is_err())
        });
    }
}

#[test]
fn a_timed_door_shuts_at_the_same_time_at_any_step() {
    assert_alike(0.04, |arena| {
        arena.spawn(SpawnKind::Door(Lock::Timed(2.0)), 18, 7);
        let doorway = glam::IVec2::new(18, 7);
        seconds_until(arena, |arena| LevelView::of(arena.app.world()).unwrap().is_solid(doorway))
    });
}

#[test]
fn a_strike_finds_a_victim_that_a_long_frame_has_carried_to_it() {
    let mut arena = hall("2000", LoopSettings { max_steps: None, ..at_hz(30) });
    let enemy = arena.enemy("zombie", 22, 7);
    let world = arena.app.world_mut();
    let mut mob = world.get_mut::<Mob>(enemy).unwrap();
    (mob.is_mind_locked, mob.is_steered) = (true, true);
    world.get_mut::<Body>(enemy).unwrap().velocity.x = -200.0;
    world.resource_mut::<FrameTime>().dictate(Nanos::from_millis(1_400));
    arena.app.update();
    let from = arena.feet() - Vec2::Y * CELL;
    shoot(arena.app.world_mut(), Missile::Grenade, Team::Hero, 1.0, from, Vec2::ZERO);
    arena.app.update();
    assert_eq!(arena.resource::<Progress>().hits, 1);
}

#[test]
fn without_interpolation_he_is_drawn_where_the_last_step_left_him() {
    for settings in [LoopSettings { interpolates: false, ..at_hz(30) }, variable()] {
        let mut arena = hall("144", settings);
        let hero = arena.resource::<TheHero>().0;
        arena.set_key(Key::Right, true);
        arena.watch(0.3, |it| assert_eq!(drawn_at(it.app.world(), hero), Some(it.feet())));
    }
}

#[test]
fn the_wake_margin_decides_who_is_frozen() {
    let is_frozen = |wake_margin| {
        let mut arena = hall("60", LoopSettings { wake_margin, ..at_hz(30) });
        // 480 pixels from the hero, and so 120 outside the view.
        let far = arena.spawn(SpawnKind::Breakable, 30, 7);
        arena.play(0.1);
        arena.get::<Presence>(far).frozen
    };
    assert_eq!([119.0, 121.0].map(is_frozen), [true, false]);
}
