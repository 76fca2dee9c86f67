//! The recompiler and the ARM9's clock.

use framelab_console::{Console, CpuOptions};
use framelab_desmume::Desmume;

use crate::roms::*;
use crate::take_turn;

const RECOMPILER: CpuOptions = CpuOptions { recompiler: true, double_clock: false };
const HAS_RECOMPILER: bool = cfg!(all(unix, target_arch = "x86_64"));

/// Every choice that this machine has.
pub(crate) fn every_cpu() -> impl Iterator<Item = CpuOptions> {
    let both =
        |recompiler| [false, true].map(|double_clock| CpuOptions { recompiler, double_clock });
    [false, true].into_iter().flat_map(both).filter(|it| HAS_RECOMPILER || !it.recompiler)
}

/// Code that counts for ever, in the word at `address`.
fn count_at(address: u32) -> Vec<u32> {
    const ADD_ONE_AND_STORE_AGAIN: [u32; 3] = [0xE281_1001, 0xE580_1000, 0xEAFF_FFFC];
    [&store(address, 0)[..], &ADD_ONE_AND_STORE_AGAIN].concat()
}

/// How far the ARM9 and the ARM7 have counted after a few frames.
fn counts(console: &mut Desmume, cpu: CpuOptions) -> [f64; 2] {
    assert_eq!(console.set_cpu(cpu), Ok(cpu));
    let halves = notes(console, 4);
    [0, 2].map(|at| f64::from(halves[at]) + 65_536.0 * f64::from(halves[at + 1]))
}

#[test]
fn the_recompiler_is_granted_only_where_it_is_built() {
    let _turn = take_turn();
    let (mut console, _file) = insert(&cartridge(&[], &[]));
    let granted = console.set_cpu(CpuOptions { recompiler: true, double_clock: true });
    assert_eq!(granted, Ok(CpuOptions { recompiler: HAS_RECOMPILER, double_clock: true }));
}

#[test]
fn at_twice_the_clock_the_arm9_does_twice_the_work_and_the_arm7_the_same() {
    let _turn = take_turn();
    let (mut console, _file) = insert(&cartridge(&count_at(NOTES), &count_at(NOTES + 4)));
    for cpu in every_cpu().filter(|it| it.double_clock) {
        let doubled = counts(&mut console, cpu);
        let plain = counts(&mut console, CpuOptions { double_clock: false, ..cpu });
        assert!(plain.iter().all(|&count| count > 10_000.0), "{cpu:?}: {plain:?}");
        for (processor, times) in [2.0, 1.0].into_iter().enumerate() {
            let ratio = doubled[processor] / plain[processor];
            assert!((ratio - times).abs() < 0.001, "{cpu:?}: {doubled:?} over {plain:?}");
        }
    }
}

#[test]
fn each_load_has_the_processor_that_was_asked_for_and_nothing_of_the_last() {
    let _turn = take_turn();
    let (mut console, _file) = insert(&cartridge(&count_at(NOTES), &count_at(NOTES + 4)));
    let mut round = || every_cpu().map(|cpu| counts(&mut console, cpu)).collect::<Vec<_>>();
    assert_eq!(round(), round());
}

#[test]
fn the_recompiler_forgets_the_code_of_the_last_game() {
    let _turn = take_turn();
    for number in [7, 9] {
        // The number is in the instruction, and so in what that is compiled to.
        let (move_to_r1, store_again) = (0xE3A0_1000 | number, 0xE580_1000);
        let arm9 = [&store(NOTES, 0)[..], &[move_to_r1, store_again]].concat();
        let (mut console, _file) = insert(&cartridge(&arm9, &[]));
        console.set_cpu(RECOMPILER).unwrap();
        assert_eq!(notes(&mut console, 1), [number as u16]);
    }
}

#[test]
#[cfg(all(unix, target_arch = "x86_64"))]
fn under_the_recompiler_a_game_that_crashes_is_an_error_that_says_where() {
    const JUMP_TO_THE_SPRITE_TABLE: u32 = 0xE3A0_F407;
    let _turn = take_turn();
    for (code, cause) in [
        (JUMP_TO_THE_SPRITE_TABLE, "went to 0x07000000, where the recompiler can run no code"),
        (0xE7F0_00F0, "met the undefined instruction 0xe7f000f0 at 0x02000000"),
    ] {
        let (mut console, _file) = insert(&cartridge(&[code], &[]));
        console.set_cpu(RECOMPILER).unwrap();
        console.load().unwrap();
        assert_eq!(console.step().unwrap_err().to_string(), format!("the game's ARM9 {cause}"));
    }
}
