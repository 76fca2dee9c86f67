//! Cutting the hero out of the frame.

use framelab_console::{Console, Framing, SCREEN_SIZE, Screen, boot_guest};
use framelab_guest::{BACKDROP, Keys, OPAQUE, PICTURE_PIVOT, PICTURE_SIZE, Picture, SCREEN_FEET};
use framelab_test_core::{BOTTOM_COLOUR, Quirk, TITLE, core_path};

use crate::common::{picture, play};
use crate::test_dir::{TestDir, cause};

const CLEAR: Picture = [0; _];

#[test]
fn the_picture_is_clear_before_the_first_frame() {
    let dir = TestDir::new();
    assert!(picture(&mut dir.console(), &Framing::default()) == CLEAR);
}

#[test]
fn the_picture_follows_the_feet() {
    let dir = TestDir::new();
    let mut console = dir.console();
    boot_guest(&mut console).unwrap();
    let mut expected = play(&mut console, Keys::START);
    assert!(expected != CLEAR);
    expected.rotate_left(2 * PICTURE_SIZE + 3);
    let feet = (SCREEN_FEET.0 + 3, SCREEN_FEET.1 + 2);
    assert!(picture(&mut console, &Framing { feet, ..Framing::default() }) == expected);
}

#[test]
fn pixels_off_the_screen_are_clear_and_never_the_other_screens() {
    let dir = TestDir::new();
    let mut console = dir.console();
    console.step().unwrap();
    for (screen, colour) in [(Screen::Top, BACKDROP), (Screen::Bottom, BOTTOM_COLOUR)] {
        for feet in [(0, 0), SCREEN_SIZE, (-500, 90), (100, 400)] {
            let expected: Picture = std::array::from_fn(|index| {
                let x = feet.0 - PICTURE_PIVOT.0 + (index % PICTURE_SIZE) as i32;
                let y = feet.1 - PICTURE_PIVOT.1 + (index / PICTURE_SIZE) as i32;
                let is_on = (0..SCREEN_SIZE.0).contains(&x) && (0..SCREEN_SIZE.1).contains(&y);
                if is_on { colour | OPAQUE } else { 0 }
            });
            let framing = Framing { screen, feet, backdrop: 0, ..Framing::default() };
            assert!(picture(&mut console, &framing) == expected, "{framing:?}");
        }
    }
    let far = Framing { feet: (i32::MAX, i32::MIN), backdrop: 0, ..Framing::default() };
    assert!(picture(&mut console, &far) == CLEAR);
}

#[test]
fn the_backdrop_is_the_framings_whatever_its_top_bit() {
    let dir = TestDir::new();
    let mut console = dir.console();
    console.step().unwrap();
    for backdrop in [BOTTOM_COLOUR, BOTTOM_COLOUR | OPAQUE] {
        let framing = Framing { screen: Screen::Bottom, backdrop, ..Framing::default() };
        assert!(picture(&mut console, &framing) == CLEAR);
    }
}

#[test]
fn a_frame_of_another_size_is_refused() {
    let dir = TestDir::new();
    let mut console = dir.console_with(Quirk::OneScreen);
    console.step().unwrap();
    assert_eq!(
        cause(&core_path(), console.read_picture(&Framing::default(), &mut [0; _])),
        format!(
            "{TITLE} draws frames of 256 x 192 pixels, and framelab needs 256 x 384: one screen \
             above the other, unscaled"
        )
    );
}
