//! Making, loading and dropping a console, and its RAM.

use framelab_console::{Console, ConsoleError, MAIN_RAM, Rom, boot_guest};
use framelab_desmume::Desmume;

use crate::host::{Host, Seen};
use crate::roms::{NOTES, cartridge, copy_word, insert, notes, store};
use crate::take_turn;

/// All that a short run shows, and all of RAM after it.
fn run(console: &mut Desmume) -> (Vec<Seen>, Vec<u8>) {
    boot_guest(console).unwrap();
    let mut host = Host::new(4);
    let step = |_| {
        let seen = host.play(console).unwrap();
        host.plan(&seen.mailbox.output);
        seen
    };
    let steps = (0..100).map(step).collect();
    let mut ram = vec![0; MAIN_RAM.len()];
    console.read_ram(MAIN_RAM.start, &mut ram).unwrap();
    (steps, ram)
}

#[test]
fn a_reload_gives_the_same_run() {
    let _turn = take_turn();
    let mut console = Desmume::new(Rom::GUEST).unwrap();
    let first = run(&mut console);
    console.write_ram(MAIN_RAM.end - 4, b"junk").unwrap();
    assert!(run(&mut console) == first);
}

#[test]
fn a_game_that_crashed_leaves_nothing_to_the_next_console() {
    let _turn = take_turn();
    let first = run(&mut Desmume::new(Rom::GUEST).unwrap());
    let (mut crashing, _file) = insert(&cartridge(&[0xE7F0_00F0], &[]));
    boot_guest(&mut crashing).unwrap_err();
    drop(crashing);
    assert!(run(&mut Desmume::new(Rom::GUEST).unwrap()) == first);
}

#[test]
fn a_reload_clears_what_the_emulators_own_reset_forgets() {
    const TEST_POSITION: u32 = 0x0400_05C4;
    const POSITION_RESULT: u32 = 0x0400_0620;
    let _turn = take_turn();
    let mut arm9 = vec![copy_word(POSITION_RESULT, NOTES)];
    arm9.extend([store(TEST_POSITION, 0x1000); 2]);
    // Read until the 3D engine has caught up.
    arm9.extend([copy_word(POSITION_RESULT, NOTES + 4); 8]);
    let (mut console, _file) = insert(&cartridge(arm9.as_flattened(), &[]));
    for _ in 0..2 {
        assert_eq!(notes(&mut console, 3), [0, 0, 0x1000]);
    }
}

#[test]
fn a_second_console_is_refused_while_the_first_lives() {
    let _turn = take_turn();
    let first = Desmume::new(Rom::GUEST).unwrap();
    for _ in 0..2 {
        assert_eq!(Desmume::new(Rom::GUEST).unwrap_err(), ConsoleError::InUse);
    }
    drop(first);
    assert_eq!(Desmume::new(Rom::GUEST).unwrap().name(), "desmume");
}

#[test]
fn a_console_that_is_off_has_no_ram_and_cannot_step() {
    let _turn = take_turn();
    let mut console = Desmume::new(Rom::GUEST).unwrap();
    let off = Err(ConsoleError::Failed("the console is not switched on".to_owned()));
    assert_eq!(console.step(), off);
    assert_eq!(console.read_ram(MAIN_RAM.start, &mut [0]), off);
}

#[test]
fn main_ram_is_all_that_the_host_can_reach() {
    let _turn = take_turn();
    let mut console = Desmume::new(Rom::GUEST).unwrap();
    console.load().unwrap();
    for address in [MAIN_RAM.start, MAIN_RAM.end - 1] {
        let mut byte = [0];
        console.write_ram(address, &[7]).unwrap();
        console.read_ram(address, &mut byte).unwrap();
        assert_eq!(byte, [7]);
    }
    for (address, length) in [(MAIN_RAM.end - 1, 2), (MAIN_RAM.start - 1, 1), (u32::MAX, 4)] {
        let outside = Err(ConsoleError::OutsideRam { address, length });
        assert_eq!(console.write_ram(address, &vec![0; length]), outside);
        assert_eq!(console.read_ram(address, &mut vec![0; length]), outside);
    }
}
