use framelab_kirby::*;
use framelab_sim::*;

use crate::{Arena, counted, guest_in_hall, with_mod};

#[test]
fn controls_are_read_twice_a_frame_with_a_static_call_for_each_key_asked() {
    for (source, keys_asked) in [(KeySource::Injected, 4), (KeySource::Real, 33)] {
        let mut arena = Arena::hall();
        arena.app.world_mut().resource_mut::<Keyboard>().source = source;
        let mut arena = with_mod(arena, HeroChoice::Kirby);
        arena.hold(Key::Numpad6, 0.75);
        assert_eq!(counted(&arena, "input.read"), 2 * 60);
        assert_eq!(counted(&arena, "loader.static_call"), 2 * 60 * keys_asked);
        assert!(arena.feet().x > 350.0);
    }
}

#[test]
fn the_keys_are_read_with_the_hosts_hero_too_unless_the_mod_is_asleep() {
    let reads = |hero| counted(&with_mod(Arena::hall(), hero), "input.read");
    assert_eq!((reads(HeroChoice::Beheaded), reads(HeroChoice::Asleep)), (30, 0));
}

#[test]
fn keys_held_with_a_modifier_are_not_for_the_guest() {
    let mut arena = guest_in_hall();
    let start = arena.feet();
    arena.set_key(Key::LeftAlt, true);
    arena.hold(Key::Right, 0.5);
    assert_eq!(arena.feet(), start);
}
