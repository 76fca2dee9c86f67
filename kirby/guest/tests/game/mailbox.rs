//! The layout that a built ROM depends on.

use std::mem::offset_of;

use framelab_guest::*;

use crate::stage::{Stage, flat};

#[test]
fn the_layout_is_pinned_to_its_version() {
    assert_eq!((LAYOUT_VERSION, MAILBOX_ADDRESS), (1, 0x0220_0000));
    assert_eq!((size_of::<Mailbox>(), align_of::<Mailbox>()), (1076, 4));
    assert_eq!((INPUT_OFFSET, OUTPUT_OFFSET), (12, 672));
    assert_eq!((offset_of!(Input, placement), offset_of!(Input, knock)), (264, 276));
    assert_eq!((offset_of!(Input, enemies), size_of::<Enemy>()), (288, 12));
    assert_eq!((offset_of!(Output, swings), offset_of!(Output, enemies)), (28, 32));
    assert_eq!((ENEMY_SLOTS, size_of::<Effect>()), (31, 12));
}

#[test]
fn the_header_and_output_have_pinned_bytes() {
    let mut stage = Stage::new(flat);
    stage.hold(Keys::LEFT, 1);
    stage.place(3, 0);
    let bytes = bytemuck::bytes_of(&stage.mailbox);
    assert_eq!(&bytes[..12], b"FLAB\x01\0\0\0\x03\0\0\0");
    assert_eq!(bytes[672..676], [0, 3, 0, 0]);
    assert_eq!(bytes[692..700], [30, 0, 30, 0, 1, 1, 1, 0]);
}

#[test]
fn keys_are_in_keyinput_order() {
    let keys = [
        Keys::A,
        Keys::B,
        Keys::SELECT,
        Keys::START,
        Keys::RIGHT,
        Keys::LEFT,
        Keys::UP,
        Keys::DOWN,
        Keys::R,
        Keys::L,
    ];
    for (bit, key) in keys.into_iter().enumerate() {
        assert_eq!(key.bits(), 1 << bit);
    }
}

#[test]
fn terrain_is_addressed_by_level_cell_and_is_solid_outside_the_window() {
    let mut terrain = Terrain::new(100, -5);
    terrain.set(115, 10, Ground::Water);
    assert_eq!(terrain.get(115, 10), Ground::Water);
    assert_eq!(terrain.get(100, -5), Ground::Air);
    for (column, row) in [(99, 0), (116, 0), (100, -6), (100, 11), (i32::MIN, i32::MAX)] {
        terrain.set(column, row, Ground::Air);
        assert_eq!(terrain.get(column, row), Ground::Solid);
    }
}

#[test]
fn an_effect_has_pinned_bytes() {
    let holds = [Hold::Free, Hold::Reeling, Hold::Pulled, Hold::InMouth, Hold::Spat, Hold::Free];
    for (byte, hold) in (0..).zip(holds) {
        let effect: Effect = bytemuck::cast([0u8, 1, 0, 0, 0, 2, 0, 0, 45, 0, byte, 0x80]);
        assert_eq!(
            (effect.position, effect.damage, effect.hold(), effect.side()),
            (Vector::from_pixels(1, 2), 45, hold, -1)
        );
    }
}
