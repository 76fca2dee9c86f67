//! What holds for any level, any keys and any bytes.

use framelab_guest::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::stage::pixels;

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(174),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn ground() -> impl Strategy<Value = Ground> {
    prop_oneof![
        6 => Just(Ground::Air),
        2 => Just(Ground::Solid),
        1 => Just(Ground::Platform),
        1 => Just(Ground::Water),
    ]
}

/// Uniform numbers would almost never be extreme.
fn awkward_number() -> impl Strategy<Value = i32> {
    prop_oneof![Just(i32::MIN), Just(i32::MAX), -5000..5000, any::<i32>()]
}

fn vector(raw: impl Strategy<Value = (i32, i32)>) -> impl Strategy<Value = Vector> {
    raw.prop_map(|(x, y)| Vector { x: Fixed::from_raw(x), y: Fixed::from_raw(y) })
}

fn in_a_wall(terrain: &Terrain, feet: Vector) -> bool {
    let cells = |from: f64, to: f64| (from / 24.0).floor() as i32..(to / 24.0).ceil() as i32;
    let (x, y) = (pixels(feet.x), pixels(feet.y));
    cells(y - 46.0, y)
        .any(|row| cells(x - 7.0, x + 7.0).any(|column| terrain.get(column, row) == Ground::Solid))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn he_never_enters_or_skips_a_wall(
        cells in vec(ground(), 256),
        moves in vec(
            (any::<u16>(), 1..20, prop::option::weighted(0.2, vector((-5000..5000, -5000..5000)))),
            40,
        ),
    ) {
        let mut mailbox = Mailbox::default();
        let mut feet = Vector::from_pixels(12, 0);
        let mut terrain = Terrain::around(feet, |column, row| cells[(row * 16 + column + 136) as usize]);
        terrain.set(0, -1, Ground::Air);
        terrain.set(0, -2, Ground::Air);
        mailbox.input.terrain = terrain;
        mailbox.input.placement.send(feet);
        let mut guest = Guest::new();
        for (keys, steps, knock) in moves {
            if let Some(velocity) = knock {
                mailbox.input.knock.send(velocity);
            }
            for _ in 0..steps {
                guest.step(Keys::from_bits(keys), &mut mailbox);
                let before = std::mem::replace(&mut feet, mailbox.output.position);
                prop_assert!(!in_a_wall(&terrain, feet), "{feet:?}");
                prop_assert!(pixels(feet.x - before.x).abs() <= 12.0);
                prop_assert!(pixels(feet.y - before.y).abs() <= 12.0);
            }
        }
    }

    #[test]
    fn any_mailbox_bytes_get_an_answer(
        steps in vec((vec(any::<u8>(), size_of::<Mailbox>()), any::<u16>()), 8),
    ) {
        let mut guest = Guest::new();
        for (count, (bytes, keys)) in (1..).zip(steps) {
            let mut mailbox: Mailbox = bytemuck::pod_read_unaligned(&bytes);
            let input = mailbox.input;
            guest.step(Keys::from_bits(keys), &mut mailbox);
            prop_assert_eq!(mailbox.header, Header { magic: MAGIC, version: LAYOUT_VERSION, steps: count });
            prop_assert_eq!(mailbox.input, input);
        }
    }

    #[test]
    fn extreme_requests_in_a_changing_level_never_overflow(
        position in vector((awkward_number(), awkward_number())),
        knock in vector((awkward_number(), awkward_number())),
        steps in vec((vec(ground(), 7), any::<u16>()), 30),
    ) {
        let (mut guest, mut mailbox) = (Guest::new(), Mailbox::default());
        mailbox.input.placement.send(position);
        guest.step(Keys::NONE, &mut mailbox);
        mailbox.input.knock.send(knock);
        for (cells, keys) in steps {
            let before = mailbox.output.position;
            let terrain = Terrain::around(before, |column, row| cells[(column + 3 * row).rem_euclid(7) as usize]);
            mailbox.input.terrain = terrain;
            guest.step(Keys::from_bits(keys), &mut mailbox);
            let feet = mailbox.output.position;
            prop_assert!(feet == before || !in_a_wall(&terrain, feet));
        }
    }

    #[test]
    fn any_video_memory_decodes_to_clear_or_opaque_pixels(
        objects in vec(any::<Object>(), 128),
        tiles in vec(any::<u8>(), 0..4096),
        palette in vec(any::<u16>(), 0..300),
    ) {
        // The same objects again, made visible and given tiles that exist.
        let visible = objects.iter().map(|&[y, x, tile]| [y & 0xC07F, x & 0xF0FF, tile & 0xF07F]);
        let objects: Vec<Object> = visible.chain(objects.iter().copied()).collect();
        let mut picture = [1; PICTURE_SIZE * PICTURE_SIZE];
        draw_picture(&objects, &tiles, &palette, &mut picture);
        prop_assert!(picture.iter().all(|&pixel| pixel == 0 || pixel & OPAQUE != 0));
    }
}
