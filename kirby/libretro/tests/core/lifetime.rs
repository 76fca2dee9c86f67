//! Opening, loading again and dropping.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use framelab_console::{Console, ConsoleError, MAIN_RAM, Rom, boot_guest, read_mailbox};
use framelab_guest::{Keys, Mailbox, Pose};
use framelab_libretro::Libretro;
use framelab_test_core::{Quirk, core_path};

use crate::playing::assert_plays_as_native;
use crate::test_dir::{TestDir, cause};

#[test]
fn a_second_console_must_wait_for_the_first_to_go() {
    let dir = TestDir::new();
    let mut first = dir.console();
    for _ in 0..2 {
        assert_eq!(Libretro::open(&core_path(), Rom::GUEST).unwrap_err(), ConsoleError::InUse);
    }
    assert_plays_as_native(&mut first);
    drop(first);
    assert_plays_as_native(&mut dir.console());
}

#[test]
fn a_second_load_starts_the_game_again() {
    let dir = TestDir::new();
    let mut console = dir.console();
    assert_plays_as_native(&mut console);
    assert_plays_as_native(&mut console);
}

#[test]
fn a_load_forgets_writes_and_keys_even_before_the_first_frame() {
    let dir = TestDir::new();
    let mut console = dir.console();
    let mut byte = [7];
    console.write_ram(MAIN_RAM.start, &byte).unwrap();
    console.load().unwrap();
    console.read_ram(MAIN_RAM.start, &mut byte).unwrap();
    assert_eq!(byte, [0]);

    console.set_keys(Keys::START);
    boot_guest(&mut console).unwrap();
    console.step().unwrap();
    assert_eq!(read_mailbox(&mut console).unwrap().output.pose(), Pose::Absent);
}

#[test]
fn a_failed_load_leaves_it_off_until_one_works() {
    let dir = TestDir::new();
    let mut console = dir.console_with(Quirk::Rgb565);
    console.step().unwrap();
    dir.rom(Quirk::RefusesGame);
    assert!(cause(&core_path(), console.load()).contains("would not load"));
    assert!(matches!(console.step(), Err(ConsoleError::Failed(_))));
    dir.rom(Quirk::Rgb565);
    assert_eq!(boot_guest(&mut console), Ok(Mailbox::ready()));
}

#[test]
fn a_bare_name_is_a_file_in_the_working_folder_at_the_time_of_opening() {
    let dir = TestDir::new();
    // Cargo puts the test core's folder on the library path, so a search would find it.
    let on_the_path = PathBuf::from(core_path().file_name().unwrap());
    let refusal = cause(&on_the_path, Libretro::open(&on_the_path, Rom::GUEST));
    assert!(refusal.starts_with("cannot read it: "), "{refusal}");

    std::fs::copy(core_path(), dir.folder().join("mine.so")).unwrap();
    let before = std::env::current_dir().unwrap();
    std::env::set_current_dir(dir.folder()).unwrap();
    let console = Libretro::open(Path::new("mine.so"), Rom::GUEST);
    std::env::set_current_dir(before).unwrap();
    let mut console = console.unwrap();
    console.step().unwrap();
    assert_eq!(console.load(), Ok(()));
}

#[test]
fn the_cores_files_go_with_the_console() {
    let files_in = |folder: &Path| -> BTreeSet<_> {
        folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
    };
    let dir = TestDir::new();
    // Other processes share the temporary folder, so ours is known by its copy of a marked game.
    let mut game = Quirk::Rgb565.rom();
    let mark = dir.folder().as_os_str().as_encoded_bytes();
    game.splice(game.len() - mark.len().., mark.iter().copied());
    let rom = dir.file("marked.nds", &game);
    let has_game = |it: &PathBuf| std::fs::read(it.join("game.nds")).is_ok_and(|it| it == game);

    let console = Libretro::open(&core_path(), Rom::open(&rom).unwrap()).unwrap();
    let folder = files_in(&std::env::temp_dir()).into_iter().find(has_game).unwrap();
    assert!(folder.join("test.sav").exists() && folder.join("game.sav").exists());
    drop(console);
    assert!(!folder.exists());
    assert_eq!(files_in(dir.folder()), [rom].into());
}
