//! Keys, steps and RAM.

use framelab_console::{
    Console, ConsoleError, MAIN_RAM, NativeConsole, Rom, boot_guest, post_input, read_mailbox,
};
use framelab_guest::{Ground, Input, Keys, Mailbox, Terrain, Vector};
use framelab_libretro::Libretro;
use framelab_test_core::{FAULTY_FRAME, Quirk, TITLE, Variant, core_path};

use crate::common::{play, practice};
use crate::test_dir::{TestDir, cause};

/// Plays a practice, and then the same keys where a host has placed the hero.
pub(crate) fn assert_plays_as_native(console: &mut dyn Console) {
    let start = Vector::from_pixels(100, 200);
    let ground = |_, row| if row < 10 { Ground::Air } else { Ground::Solid };
    let mut placed = Input { terrain: Terrain::around(start, ground), ..Input::default() };
    placed.placement.send(start);

    let native = &mut NativeConsole::default();
    assert_eq!(boot_guest(console), Ok(Mailbox::ready()));
    for input in [Input::default(), placed] {
        assert_eq!(post_input(console, &input), post_input(native, &input));
        for (step, keys) in practice().enumerate() {
            assert!(play(console, keys) == play(native, keys), "pictures differ on step {step}");
            assert_eq!(read_mailbox(console), read_mailbox(native), "on step {step}");
        }
    }
}

#[test]
fn every_pixel_format_plays_as_the_native_console_does() {
    let dir = TestDir::new();
    for format in [Quirk::Xrgb1555, Quirk::Rgb565, Quirk::Xrgb8888] {
        assert_plays_as_native(&mut dir.console_with(format));
    }
}

#[test]
fn a_core_that_needs_a_file_plays_the_built_in_rom_and_the_users() {
    let dir = TestDir::new();
    let core = dir.file("by_file.so", &Variant::NeedsFile.library());
    for rom in [Rom::GUEST, dir.rom(Quirk::Rgb565)] {
        let mut console = Libretro::open(&core, rom).unwrap();
        assert_eq!(console.name(), "libretro:by_file.so");
        assert_plays_as_native(&mut console);
    }
}

#[test]
fn ram_that_comes_with_the_first_frame_is_waited_for() {
    let dir = TestDir::new();
    assert_plays_as_native(&mut dir.console_with(Quirk::LateRam));
}

#[test]
fn all_of_main_ram_and_no_more_can_be_reached() {
    let dir = TestDir::new();
    let mut console = dir.console();
    for address in [MAIN_RAM.start, MAIN_RAM.end - 2] {
        let mut bytes = [0; 2];
        console.write_ram(address, &[7, 8]).unwrap();
        console.read_ram(address, &mut bytes).unwrap();
        assert_eq!(bytes, [7, 8]);
    }
    for address in [MAIN_RAM.start - 1, MAIN_RAM.end - 1, u32::MAX] {
        let outside = Err(ConsoleError::OutsideRam { address, length: 2 });
        assert_eq!(console.read_ram(address, &mut [0; 2]), outside);
        assert_eq!(console.write_ram(address, &[0; 2]), outside);
    }
}

#[test]
fn a_core_that_hides_its_ram_still_takes_keys_and_gives_pictures() {
    let dir = TestDir::new();
    let mut console = dir.console_with(Quirk::NoRam);
    let expected = format!(
        "{TITLE} gives no access to the DS's RAM. Use a core that exposes system RAM, such as \
         melonDS 0.9.3 or a recent DeSmuME"
    );
    assert_eq!(cause(&core_path(), boot_guest(&mut console)), expected);
    assert_eq!(cause(&core_path(), console.write_ram(MAIN_RAM.start, &[0])), expected);

    let mut native = NativeConsole::default();
    assert!(practice().all(|keys| play(&mut console, keys) == play(&mut native, keys)));
}

#[test]
fn a_core_that_shuts_down_fails_until_it_is_loaded_again() {
    let dir = TestDir::new();
    let mut console = dir.console_with(Quirk::ShutsDown);
    (1..FAULTY_FRAME).for_each(|_| console.step().unwrap());
    let message = format!("{}: the core shut itself down", core_path().display());
    for _ in 0..2 {
        assert_eq!(console.step(), Err(ConsoleError::Failed(message.clone())));
    }
    assert_eq!(boot_guest(&mut console), Ok(Mailbox::ready()));
}

#[test]
fn a_stalled_guest_shows_in_its_count_of_steps() {
    let dir = TestDir::new();
    let mut console = dir.console_with(Quirk::Stalls);
    for _ in 0..2 * FAULTY_FRAME {
        play(&mut console, Keys::NONE);
    }
    assert_eq!(read_mailbox(&mut console).unwrap().header.steps, FAULTY_FRAME - 2);
}
