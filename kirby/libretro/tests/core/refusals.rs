//! Files that are no core for the DS.

use std::path::Path;

use framelab_console::Rom;
use framelab_libretro::Libretro;
use framelab_test_core::{Quirk, TITLE, Variant, core_path};

use crate::test_dir::{TestDir, cause};

fn refusal(core: &Path) -> String {
    cause(core, Libretro::open(core, Rom::GUEST))
}

#[test]
fn a_missing_file_and_a_folder_are_refused() {
    let dir = TestDir::new();
    assert!(refusal(&dir.folder().join("none.so")).starts_with("cannot read it: "));
    assert!(refusal(Path::new("")).starts_with("cannot read it: "));
    assert_eq!(refusal(dir.folder()), "it is a folder; name the core's file in it");
}

#[cfg(unix)]
#[test]
fn a_pipe_is_refused_without_waiting_on_it() {
    let dir = TestDir::new();
    let pipe = dir.folder().join("pipe.so");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    assert_eq!(refusal(&pipe), "it is not a file");
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_is_no_library_for_this_machine_is_refused() {
    let dir = TestDir::new();
    let patched = |at: usize, byte| {
        let mut library = std::fs::read(core_path()).unwrap();
        library[at] = byte;
        library
    };
    for (bytes, expected) in [
        (&b""[..], "it is empty"),
        (b"display_name = melonDS\n", "it is not a shared library"),
        (b"PK\x03\x04 and so on", "it is an archive; unpack the core from it"),
        (b"MZ and so on", "it is built for Windows"),
        (&patched(0x12, 40), "it is built for another kind of processor"),
    ] {
        assert_eq!(refusal(&dir.file("core.so", bytes)), expected);
    }
    // An object file, which only the system's loader finds fault with.
    let loaders = refusal(&dir.file("core.so", &patched(0x10, 1)));
    assert!(loaders.starts_with("cannot load it: ") && !loaders.contains("core.so"), "{loaders}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_library_that_is_cut_short_anywhere_is_refused() {
    let dir = TestDir::new();
    let mut whole = std::fs::read(core_path()).unwrap();
    let assert_refused = |start: &[u8]| {
        let refusal = refusal(&dir.file("core.so", start));
        assert_eq!(refusal, "it is a shared library that is cut short", "{} bytes", start.len());
    };
    for length in [6, 63, 100, 4096, whole.len() / 2, whole.len() - 1] {
        assert_refused(&whole[..length]);
    }
    // A library needs no table of sections, and then only its segments tell.
    whole[0x28..0x30].fill(0);
    whole[0x3C..0x40].fill(0);
    assert_refused(&whole[..8192]);
}

#[test]
fn a_library_that_is_no_core_for_the_ds_is_refused() {
    let dir = TestDir::new();
    let other_console =
        format!(r#"{TITLE} is not a core for the DS: it takes "gb|gbc" files, and not "nds""#);
    for (variant, expected) in [
        (Variant::NoCore, "it is not a libretro core: it has no retro_api_version"),
        (Variant::OtherApi, "it has version 2 of libretro's interface, and framelab knows 1"),
        (Variant::OtherConsole, &other_console),
    ] {
        assert_eq!(refusal(&dir.file(&format!("{variant:?}.so"), &variant.library())), expected);
    }
}

#[test]
fn a_core_has_the_network_unless_its_process_forbids_it() {
    let dir = TestDir::new();
    let opened = Libretro::open(&core_path(), dir.rom(Quirk::TriesNetwork));
    assert!(cause(&core_path(), opened).contains("would not load"));
}

#[test]
fn a_core_that_will_not_load_the_game_is_refused_and_leaves_room_for_the_next() {
    let dir = TestDir::new();
    let rom = dir.rom(Quirk::RefusesGame);
    let expected = format!("{TITLE} would not load {rom}");
    assert_eq!(cause(&core_path(), Libretro::open(&core_path(), rom)), expected);
    dir.console();
}
