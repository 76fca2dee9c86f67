//! The guest's ROM on a real core: Debian's DeSmuME, which is too old to show its RAM.

mod common;

use std::collections::HashSet;
use std::path::PathBuf;

use common::{play, practice, take_turn};
use framelab_console::{Console, NativeConsole, Rom, boot_guest};
use framelab_guest::Keys;
use framelab_libretro::Libretro;

/// More than the ROM needs. With no RAM to read, nothing says when it is ready.
const BOOT_FRAMES: u32 = 10;

fn core() -> PathBuf {
    std::env::var_os("FRAMELAB_DEBIAN_CORE")
        .expect("FRAMELAB_DEBIAN_CORE should name Debian's core: run `eval \"$(.ci/debian-core)\"`")
        .into()
}

fn open() -> Libretro {
    Libretro::open(&core(), Rom::GUEST).expect("Debian's core should open")
}

fn assert_looks_native(console: &mut Libretro) {
    console.load().expect("the game should load");
    for _ in 0..BOOT_FRAMES {
        play(console, Keys::NONE);
    }
    let mut native = NativeConsole::default();
    let mut pictures = HashSet::new();
    for (step, keys) in practice().enumerate() {
        let picture = play(console, keys);
        assert!(picture == play(&mut native, keys), "the pictures differ on step {step}");
        pictures.insert(picture);
    }
    assert!(pictures.len() > 10, "the hero showed only {} pictures", pictures.len());
}

#[test]
fn the_hero_answers_the_keys_as_the_native_one_does() {
    let _turn = take_turn();
    assert_looks_native(&mut open());
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_recompiler_shows_the_same_hero_on_the_same_step() {
    let _turn = take_turn();
    let mut console = open();
    let cpu = framelab_console::CpuOptions { recompiler: true, double_clock: false };
    assert_eq!(console.set_cpu(cpu), Ok(cpu));
    assert_looks_native(&mut console);
}

#[test]
fn a_second_load_starts_the_game_again() {
    let _turn = take_turn();
    let mut console = open();
    assert_looks_native(&mut console);
    assert_looks_native(&mut console);
}

#[test]
fn the_lack_of_ram_is_refused_by_name() {
    let _turn = take_turn();
    let mut console = open();
    assert_eq!(console.name(), "libretro:desmume_libretro.so");
    let refusal = boot_guest(&mut console).unwrap_err().to_string();
    assert!(refusal.starts_with(&format!("{}: DeSmuME ", core().display())), "{refusal}");
    assert!(refusal.contains("gives no access to the DS's RAM"), "{refusal}");
}
