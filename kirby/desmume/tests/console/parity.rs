//! The ROM on the emulator is the same game as the guest crate on this machine.

use std::collections::HashSet;

use framelab_console::{
    Console, CpuOptions, Framing, NativeConsole, Rom, SCREEN_SIZE, Screen, boot_guest,
};
use framelab_desmume::Desmume;
use framelab_guest::{BACKDROP, OPAQUE, PICTURE_SIZE};

use crate::cpu::every_cpu;
use crate::host::Host;
use crate::take_turn;

const STALE: &str = "if the guest has changed, pip.nds is stale: run kirby/guest/rom/build";

#[test]
fn every_step_gives_the_native_mailbox_and_picture() {
    let _turn = take_turn();
    every_cpu().for_each(assert_plays_as_native);
}

fn assert_plays_as_native(cpu: CpuOptions) {
    let (mut emulated, mut native) = (Desmume::new(Rom::GUEST).unwrap(), NativeConsole::default());
    assert_eq!(emulated.set_cpu(cpu), Ok(cpu));
    assert_eq!(boot_guest(&mut emulated), boot_guest(&mut native), "{STALE}");
    let (mut host, mut poses, mut holds) = (Host::new(1), HashSet::new(), HashSet::new());
    for step in 0..4_000 {
        let (seen, expected) = (host.play(&mut emulated).unwrap(), host.play(&mut native).unwrap());
        assert_eq!(seen.mailbox, expected.mailbox, "{cpu:?}, at step {step}; {STALE}");
        assert!(seen.picture == expected.picture, "the pictures differ at step {step}; {STALE}");
        let output = seen.mailbox.output;
        poses.insert(output.pose() as u8);
        holds.extend(output.enemies.map(|effect| effect.hold()));
        host.plan(&output);
    }
    assert!(poses.len() >= 8 && holds.len() == 5, "too tame a run: {poses:?}, {holds:?}");
}

/// A console that sees only the screen needs each step to end before the beam reaches the hero.
#[test]
fn the_painted_screen_shows_the_same_step_even_in_a_crowd() {
    let _turn = take_turn();
    let mut console = Desmume::new(Rom::GUEST).unwrap();
    boot_guest(&mut console).unwrap();
    console.set_painting(true);
    let (left, top) = Framing::default().corner();
    let mut host = Host::new(2);
    for step in 0..1_000 {
        let seen = host.play(&mut console).unwrap();
        let screen = console.screen(Screen::Top).unwrap();
        let lines = screen.chunks(SCREEN_SIZE.0 as usize).skip(top as usize).take(PICTURE_SIZE);
        let painted = lines.flat_map(|line| &line[left as usize..][..PICTURE_SIZE]);
        let cut_out = painted.map(|&pixel| if pixel == BACKDROP { 0 } else { pixel | OPAQUE });
        assert!(cut_out.eq(seen.picture), "the screen is not the picture at step {step}");
        host.plan(&seen.mailbox.output);
    }
}

#[test]
fn painting_starts_and_stops_with_the_next_step() {
    let _turn = take_turn();
    let mut console = Desmume::new(Rom::GUEST).unwrap();
    boot_guest(&mut console).unwrap();
    assert!(!console.screen(Screen::Top).unwrap().contains(&BACKDROP));
    let mut screen_after_step = |paints, host: &Host| {
        console.set_painting(paints);
        host.play(&mut console).unwrap();
        console.screen(Screen::Top).unwrap()
    };
    let with_no_hero = screen_after_step(true, &Host::idle());
    assert!(with_no_hero.iter().all(|&pixel| pixel == BACKDROP));
    assert!(screen_after_step(false, &Host::new(0)) == with_no_hero);
    assert!(screen_after_step(true, &Host::new(0)) != with_no_hero);
}
