use framelab_kirby::*;
use framelab_render_soft::{Image, Screen};
use framelab_sim::*;

use crate::{Arena, counted, dummy, next_frame, with_options};

fn build(fixes: &str, hero: HeroChoice) -> Arena {
    with_options(
        Arena::hall(),
        Options { hero, fixes: fixes.parse().unwrap(), ..Options::default() },
    )
}

fn picture(arena: &mut Arena) -> Image {
    arena.app.world_mut().resource_mut::<Screen>().picture().clone()
}

/// Uses every key, hits and is hit.
fn play_a_round(arena: &mut Arena) -> (u64, Image) {
    dummy(arena, 12);
    arena.enemy("archer", 3, 7);
    arena.app.world_mut().resource_mut::<framelab_mobs::Progress>().cells = 99;
    for key in [Key::X, Key::Right, Key::Space, Key::C, Key::F, Key::Left, Key::C, Key::Down] {
        arena.hold(key, 0.4);
    }
    (arena.resource::<StateHash>().value(), picture(arena))
}

#[test]
fn every_set_of_fixes_keeps_the_state_and_the_picture() {
    for hero in [HeroChoice::Kirby, HeroChoice::Beheaded] {
        let expected = play_a_round(&mut build("none", hero));
        let alone = Fix::ALL.map(Fix::name);
        for fixes in alone.into_iter().chain(["four", "all", "late-hooks,idle-hooks"]) {
            assert!(play_a_round(&mut build(fixes, hero)) == expected, "{fixes} with {hero:?}");
        }
    }
}

#[test]
fn each_fix_takes_off_the_hooks_that_it_is_for() {
    let crossed = |fixes: &str| {
        let arena = build(fixes, HeroChoice::Kirby);
        let hooks = arena.resource::<Ledger>().hooks().filter(|hook| hook.crossings > 0);
        hooks.map(|hook| hook.name.to_owned()).collect::<Vec<_>>()
    };
    let gone = |fixes: &str| {
        let left = crossed(fixes);
        crossed("none").into_iter().filter(|hook| !left.contains(hook)).collect::<Vec<_>>()
    };
    assert_eq!(gone("sprite-hook"), ["HSprite.draw"]);
    assert_eq!(gone("late-hooks"), ["Hero.postUpdate", "Entity.spriteUpdate"]);
    assert_eq!(gone("idle-hooks").len(), 5);
    assert_eq!(gone("detour,keyboard,precompile").len(), 0);
}

#[test]
fn with_late_hooks_no_point_has_two_handlers() {
    let second_handlers = |fixes: &str| {
        let arena = build(fixes, HeroChoice::Kirby);
        let crossings: u64 = arena.resource::<Ledger>().hooks().map(|hook| hook.crossings).sum();
        counted(&arena, "loader.handler_call") - crossings
    };
    // One call of a second handler in each of 15 frames and 7 steps.
    assert_eq!((second_handlers("none"), second_handlers("late-hooks")), (22, 0));
}

#[test]
fn with_keyboard_a_read_makes_no_static_call() {
    assert_eq!(counted(&build("keyboard", HeroChoice::Kirby), "loader.static_call"), 0);
}

#[test]
fn with_detour_no_bare_detour_stays_after_a_hold() {
    let mut arena = build("detour", HeroChoice::Kirby);
    dummy(&mut arena, 12);
    arena.tap(Key::X);
    arena.play(2.0);
    let ledger = arena.resource::<Ledger>();
    assert!(ledger.hooks().any(|hook| hook.name == "Mob.canUpdate" && hook.crossings > 0));
    assert!(ledger.hooks().all(|hook| hook.empty_crossings == 0));
}

#[test]
fn applying_fixes_while_the_game_runs_gives_that_build() {
    for (from, to) in [("none", "all"), ("all", "none")] {
        let (mut changed, mut built) =
            (build(from, HeroChoice::Kirby), build(to, HeroChoice::Kirby));
        apply_fixes(changed.app.world_mut(), to.parse().unwrap());
        assert_eq!(next_frame(&mut changed).crossings, next_frame(&mut built).crossings);
        assert!(play_a_round(&mut changed) == play_a_round(&mut built), "{from} to {to}");
    }
}

/// For each tenth of a second of the arrival: guest steps, methods compiled, and whether he shows.
fn arrival(fixes: &str) -> Vec<(bool, u64, bool)> {
    let options =
        Options { fixes: fixes.parse().unwrap(), awaits_arrival: true, ..Options::default() };
    let mut arena = with_options(Arena::hall(), options);
    let mut compiled = counted(&arena, "compile.method");
    let shown = |arena: &mut Arena| {
        let before = counted(arena, "draw.sprite");
        arena.app.update();
        counted(arena, "draw.sprite") - before
    };
    let without_him = shown(&mut arena);
    begin_arrival(arena.app.world_mut());
    let tenth = |_| {
        (0..5).for_each(|_| arena.app.update());
        let is_drawn = shown(&mut arena) > without_him;
        let before = std::mem::replace(&mut compiled, counted(&arena, "compile.method"));
        (counted(&arena, GUEST_STEP_METER) > 0, compiled - before, is_drawn)
    };
    (0..40).map(tenth).collect()
}

#[test]
fn the_guest_is_drawn_from_picture_23_and_runs_from_35_after_compiling() {
    for (fixes, methods) in [("none", 124), ("precompile", 60)] {
        for (number, (has_run, compiled, is_drawn)) in (1..).zip(arrival(fixes)) {
            assert_eq!((is_drawn, has_run), (number >= 23, number >= 35), "picture {number}");
            assert_eq!(compiled, if number == 35 { methods } else { 0 }, "picture {number}");
        }
    }
}
