//! Games that are not ours: ones that use more of the DS, and broken ones.

use framelab_console::{Console, ConsoleError, boot_guest};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::roms::*;
use crate::take_turn;

fn failure(cause: &str) -> Result<(), ConsoleError> {
    Err(ConsoleError::Failed(cause.to_owned()))
}

#[test]
fn a_game_that_spins_does_not_answer() {
    let _turn = take_turn();
    let (mut console, _file) = insert(&cartridge(&[SPIN], &[]));
    assert!(matches!(boot_guest(&mut console), Err(ConsoleError::NoAnswer(_))));
}

#[test]
fn garbage_for_code_is_an_error() {
    let _turn = take_turn();
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for _ in 0..2 {
        let [arm9, arm7]: [[u32; 256]; 2] = random.random();
        let (mut console, _file) = insert(&cartridge(&arm9, &arm7));
        assert!(boot_guest(&mut console).is_err());
    }
}

#[test]
fn an_undefined_instruction_is_named_on_every_step_after_it() {
    let _turn = take_turn();
    let (mut console, _file) = insert(&cartridge(&[0xE7F0_00F0], &[]));
    console.load().unwrap();
    let expected =
        failure("the game's ARM9 met the undefined instruction 0xe7f000f0 at 0x02000000");
    assert_eq!([console.step(), console.step()], [expected.clone(), expected]);
}

#[test]
fn a_game_that_switches_the_console_off_is_a_failure() {
    const SERIAL_CONTROL: u32 = 0x0400_01C0;
    const SERIAL_DATA: u32 = 0x0400_01C2;
    let _turn = take_turn();
    // The power chip's first register, and then its bit for "off".
    let writes = [(SERIAL_CONTROL, 0x8802), (SERIAL_DATA, 0), (SERIAL_DATA, 0x40)];
    let arm7 = writes.map(|(address, half)| store_half(address, half));
    let (mut console, _file) = insert(&cartridge(&[], arm7.as_flattened()));
    console.load().unwrap();
    assert_eq!(console.step(), failure("the game switched the console off"));
}

#[test]
fn a_rom_that_the_emulator_will_not_load_is_refused() {
    let _turn = take_turn();
    let unknown_machine: &[_] = &[(0x12, 9)];
    // The ARM9's code is at 0x4000, where it is taken for encrypted, and has a checksum.
    let scrambled: &[_] = &[(0x21, 0x40), (0x6C, 1), (0x4000, 0xAB)];
    for (changes, cause) in [
        (unknown_machine, "DeSmuME does not take its header for a DS game's"),
        (scrambled, "DeSmuME cannot decrypt its secure area"),
    ] {
        let mut rom = cartridge(&[], &[]);
        changes.iter().for_each(|&(at, byte)| rom[at] = byte);
        let (mut console, file) = insert(&rom);
        assert_eq!(console.load(), Err(ConsoleError::refused(file.path().display(), cause)));
        assert_eq!(console.step(), failure("the console is not switched on"));
    }
}

#[test]
fn a_game_can_draw_in_3d_with_no_renderer() {
    const VERTEX: u32 = 0x0400_0490;
    const POLYGON_COUNT: u32 = 0x0400_0604;
    let _turn = take_turn();
    let writes = [
        // Every engine on, and the 3D layer shown.
        (0x0400_0304, 0x820F),
        (0x0400_0000, 0x1_0108),
        // Opaque triangles with both faces.
        (0x0400_04A4, 0x1F_00C0),
        (0x0400_0500, 0),
        (VERTEX, 0),
        (VERTEX, 0x20),
        (VERTEX, 0x20 << 10),
    ];
    let mut arm9 = writes.map(|(address, word)| store(address, word)).concat();
    // Read until the engine has caught up, and then hand the triangle over.
    arm9.extend([copy_word(POLYGON_COUNT, NOTES); 8].as_flattened());
    arm9.extend(store(0x0400_0540, 0));
    let (mut console, _file) = insert(&cartridge(&arm9, &[]));
    for paints in [false, true] {
        console.set_painting(paints);
        assert_eq!(notes(&mut console, 1), [1]);
    }
}

#[test]
fn the_date_is_always_the_first_of_2010() {
    const CLOCK: u32 = 0x0400_0138;
    const READ_DATE: u16 = 0xA6;
    let _turn = take_turn();
    // Bit 0 is the data, 1 the tick and 2 the select. The upper four say which are written.
    let tick = |pins: u16| [store_half(CLOCK, pins), store_half(CLOCK, pins | 2)].concat();
    let mut arm7 = [store_half(CLOCK, 0x72), store_half(CLOCK, 0x76)].concat();
    arm7.extend((0..8).flat_map(|bit| tick(0x74 | READ_DATE >> bit & 1)));
    for bit in 0..24 {
        arm7.extend(tick(0x64).into_iter().chain(copy_half(CLOCK, NOTES + 2 * bit)));
    }
    let (mut console, _file) = insert(&cartridge(&[], &arm7));
    let pins = notes(&mut console, 24);
    let date = pins.iter().rev().fold(0, |date, pins| date << 1 | u32::from(pins & 1));
    assert_eq!(date.to_le_bytes(), [0x10, 0x01, 0x01, 0]);
}

#[test]
fn a_save_lasts_until_the_next_load() {
    const SAVE_CONTROL: u32 = 0x0400_01A0;
    const SAVE_DATA: u32 = 0x0400_01A2;
    let _turn = take_turn();
    let send = |bytes: &[u16]| {
        let select = store_half(SAVE_CONTROL, 0xA040);
        let (last, others) = bytes.split_last().unwrap();
        let others = others.iter().flat_map(|&byte| store_half(SAVE_DATA, byte));
        let end = [store_half(SAVE_CONTROL, 0xA000), store_half(SAVE_DATA, *last)].concat();
        select.into_iter().chain(others).chain(end).collect::<Vec<_>>()
    };
    let read_to = |note| [send(&[3, 0, 5, 0]), copy_half(SAVE_DATA, note).to_vec()].concat();
    let (unlock, write) = (send(&[6]), send(&[2, 0, 5, 42]));
    // The first command only tells the emulator what kind of chip the game expects.
    let arm9 = [read_to(NOTES), read_to(NOTES), unlock, write, read_to(NOTES + 2)].concat();
    let (mut console, _file) = insert(&cartridge(&arm9, &[]));
    for _ in 0..2 {
        assert_eq!(notes(&mut console, 2), [0xFF, 42]);
    }
}
