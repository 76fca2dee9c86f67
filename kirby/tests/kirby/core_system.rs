use framelab_kirby::*;
use framelab_levelgen::{Lock, LockId, SpawnKind};
use framelab_mobs::*;
use framelab_sim::*;

use crate::{Arena, counted, guest_in_hall, with_mod};

#[test]
fn the_guest_steps_at_the_ds_rate_or_once_a_frame_near_it() {
    for (pace, steps) in [("24", 598), ("60", 600), ("144", 598), ("1000", 598)] {
        let mut arena = with_mod(Arena::hall_at_pace(pace), HeroChoice::Kirby);
        arena.play(9.75);
        assert_eq!(counted(&arena, GUEST_STEP_METER), steps, "at {pace} Hz");
    }
}

#[test]
fn the_guest_sees_a_one_frame_tap_exactly_once_at_any_pace() {
    for pace in ["24", "60", "144", "1000"] {
        let mut arena = with_mod(Arena::hall_at_pace(pace), HeroChoice::Kirby);
        for taps in 1..=7 {
            arena.tap(Key::Space);
            // If the tap were seen twice, it would puff him up, and he would still be in the air.
            arena.play(0.705);
            let output = arena.resource::<Guest>().output();
            assert_eq!((output.jumps, output.on_ground()), (taps, true), "at {pace} Hz");
        }
    }
}

#[test]
fn the_guest_meets_the_hosts_terrain_as_it_is_now() {
    let corridor = Arena::new(&[&" ".repeat(40), &" ".repeat(40), &format!("  @{:37}", "")]);
    let mut arena = with_mod(corridor, HeroChoice::Kirby);
    arena.spawn(SpawnKind::Door(Lock::Trigger(LockId(0))), 30, 2);
    arena.hold(Key::Right, 5.0);
    assert_eq!(arena.resource::<Guest>().feet().x, 30.0 * CELL - 7.0);

    arena.spawn(SpawnKind::Switch(LockId(0)), 29, 2);
    arena.hold(Key::Right, 2.0);
    assert_eq!(arena.resource::<Guest>().feet().x, 40.0 * CELL - 7.0);
}

#[test]
fn the_guest_follows_when_the_host_warps_its_hero() {
    let mut arena = guest_in_hall();
    let start = arena.feet();
    for x in [10, 35] {
        arena.spawn(SpawnKind::Teleport, x, 7);
    }
    arena.hold(Key::Right, 3.0);
    arena.tap(Key::E);
    arena.play(0.5);
    assert_eq!((arena.resource::<Guest>().feet(), arena.feet()), (start, start));
}

#[test]
fn the_guest_waits_while_the_game_is_paused() {
    let mut arena = guest_in_hall();
    let steps = counted(&arena, GUEST_STEP_METER);
    let world = arena.app.world_mut();
    let mut processes = world.query::<&mut Process>();
    processes.iter_mut(world).find(|it| it.name() == "Game").unwrap().paused = true;
    arena.play(1.0);
    assert_eq!(counted(&arena, GUEST_STEP_METER), steps);
}
