//! What holds for any level, any keys and any bytes.

use framelab_guest::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::stage::{follow_holds, pixels};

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

/// A bout in a fight: keys held for some steps, after the host has changed something.
#[derive(Clone, Debug)]
struct Bout {
    keys: Keys,
    steps: u32,
    event: Event,
}

#[derive(Clone, Debug)]
enum Event {
    /// An enemy appears this far from the hero, in a wall or not.
    Spawn(usize, Vector),
    /// The level changes, as when doors shut.
    Shift(i32),
    Knock(Vector),
    Place(Vector),
}

fn bout() -> impl Strategy<Value = Bout> {
    let near = || vector((-25_000..25_000, -8000..8000));
    let anywhere = || vector((awkward_number(), awkward_number()));
    let event = prop_oneof![
        40 => (0..ENEMY_SLOTS, near()).prop_map(|(slot, at)| Event::Spawn(slot, at)),
        4 => (0..ENEMY_SLOTS, anywhere()).prop_map(|(slot, at)| Event::Spawn(slot, at)),
        4 => (0..256).prop_map(Event::Shift),
        2 => anywhere().prop_map(Event::Knock),
        1 => anywhere().prop_map(Event::Place),
    ];
    // Random keys would seldom inhale for long enough.
    let keys = prop_oneof![Just(Keys::R), any::<u16>().prop_map(Keys::from_bits)];
    (keys, 1..30u32, event).prop_map(|(keys, steps, event)| Bout { keys, steps, event })
}

/// Plays the bouts in a level tiled with `cells`, and shows `watch` the mailbox after each step.
fn fight(cells: &[Ground], bouts: &[Bout], mut watch: impl FnMut(&Mailbox)) {
    let (mut guest, mut mailbox) = (Guest::new(), Mailbox::default());
    mailbox.input.placement.send(Vector::ZERO);
    let mut shift = 0;
    for (id, bout) in (1..).zip(bouts) {
        let hero = mailbox.output.position;
        match bout.event {
            Event::Spawn(slot, at) => {
                let position = Vector { x: hero.x + at.x, y: hero.y + at.y };
                mailbox.input.enemies[slot] = Enemy { id, position };
            }
            Event::Shift(cells) => shift = cells,
            Event::Knock(velocity) => mailbox.input.knock.send(velocity),
            Event::Place(position) => mailbox.input.placement.send(position),
        }
        for _ in 0..bout.steps {
            mailbox.input.terrain = Terrain::around(mailbox.output.position, |column, row| {
                cells[(row * 16 + column + shift).rem_euclid(256) as usize]
            });
            guest.step(bout.keys, &mut mailbox);
            follow_holds(&mut mailbox);
            watch(&mailbox);
        }
    }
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
    fn no_held_enemy_ever_ends_a_step_in_a_wall(cells in vec(ground(), 256), bouts in vec(bout(), 60)) {
        fight(&cells, &bouts, |Mailbox { input, output, .. }| {
            for enemy in output.enemies.iter().filter(|enemy| enemy.hold() != Hold::Free) {
                assert!(!in_a_wall(&input.terrain, enemy.position), "{enemy:?}");
                assert!(enemy.hold() != Hold::InMouth || enemy.position == output.position);
            }
        });
    }

    #[test]
    fn he_pulls_or_carries_one_enemy_at_most(cells in vec(ground(), 256), bouts in vec(bout(), 60)) {
        fight(&cells, &bouts, |mailbox| {
            let holds = mailbox.output.enemies.iter().map(Effect::hold);
            assert!(holds.filter(|hold| matches!(hold, Hold::Pulled | Hold::InMouth)).count() <= 1);
        });
    }

    #[test]
    fn with_the_keys_let_go_only_a_full_mouth_lasts(
        cells in vec(ground(), 256),
        mut bouts in vec(bout(), 1..40),
    ) {
        // A whole flight, and the reeling after it.
        bouts.push(Bout { keys: Keys::NONE, steps: 21 + 18, event: Event::Shift(0) });
        let mut holds = [Hold::Free; ENEMY_SLOTS];
        fight(&cells, &bouts, |mailbox| holds = mailbox.output.enemies.map(|enemy| enemy.hold()));
        prop_assert!(holds.iter().all(|hold| matches!(hold, Hold::Free | Hold::InMouth)), "{holds:?}");
    }

    #[test]
    fn any_enemy_bytes_can_be_attacked(
        enemies in vec(any::<u8>(), ENEMY_SLOTS * size_of::<Enemy>()),
        keys in vec(any::<u16>(), 30),
    ) {
        let (mut guest, mut mailbox) = (Guest::new(), Mailbox::default());
        mailbox.input.enemies = bytemuck::pod_read_unaligned(&enemies);
        let target = mailbox.input.enemies[0].position;
        mailbox.input.terrain = Terrain::around(target, |_, _| Ground::Air);
        mailbox.input.placement.send(target);
        for keys in keys.into_iter().flat_map(|keys| [keys; 5]) {
            guest.step(Keys::from_bits(keys), &mut mailbox);
            for enemy in mailbox.output.enemies.iter().filter(|enemy| enemy.hold() != Hold::Free) {
                prop_assert!(!in_a_wall(&mailbox.input.terrain, enemy.position));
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
