//! The resumable generator: its checkpoints, their work, and restarts.

use framelab_levelgen::{Biome, GenerateError, Generator, Level, Slice, Work, generate};

use crate::{edited, level, quarters};

fn run(biome: Biome, seed: u64) -> (Vec<(&'static str, Work)>, Level) {
    let mut generator = Generator::new(biome, seed);
    let mut slices = Vec::new();
    loop {
        match generator.advance().expect("the biome is possible") {
            Slice::Checkpoint { name, work } => slices.push((name, work)),
            Slice::Done(level) => {
                assert_eq!(generator.advance(), Err(GenerateError::Finished));
                return (slices, *level);
            }
        }
    }
}

#[test]
fn slices_come_in_the_documented_order_and_make_the_same_level() {
    let (slices, sliced) = run(quarters(), 174);
    let mut names: Vec<_> = slices.iter().map(|&(name, _)| name).collect();
    names.dedup();
    let documented = "templates graph fitting map rooms passages builder doors fixtures floors \
                      enemies props lights scenery check";
    assert_eq!(names.join(" "), documented);
    assert_eq!(sliced, level(174));
}

#[test]
fn work_counts_what_the_level_holds() {
    let (slices, level) = run(quarters(), 7);
    let placed = |names: &[&str]| -> usize {
        let chosen = slices.iter().filter(|(name, _)| names.contains(name));
        chosen.map(|(_, work)| work.things_placed as usize).sum()
    };
    assert_eq!(placed(&["doors", "fixtures", "enemies", "props"]), level.spawns.len());
    assert_eq!(placed(&["lights", "scenery"]), level.scenery.len());
    assert!(slices.iter().all(|(_, work)| *work != Work::default()));
}

#[test]
fn a_cramped_plan_restarts_from_a_derived_seed_and_logs_why() {
    let cramped = edited("extent: (400, 110)", "extent: (230, 70)");
    let restarted = |&seed: &u64| generate(&cramped, seed).is_ok_and(|level| level.attempts > 2);
    let seed = (0..20).find(restarted).unwrap();
    let (slices, level) = run(cramped, seed);

    assert_eq!(level.restarts.len() as u32, level.attempts - 1);
    assert_eq!(slices.iter().filter(|(name, _)| *name == "restart").count(), level.restarts.len());
    assert_eq!(level.restarts[0].seed, seed);
    assert_ne!(level.restarts[1].seed, seed);
    assert!(level.restarts[0].reason.starts_with("no room would fit the "));
    assert!(level.tiles.width() <= 230 + 32 && level.tiles.height() <= 70 + 32);
}

#[test]
fn a_generator_can_be_kept_in_a_resource() {
    fn is_shareable<T: Send + Sync + 'static>() {}
    is_shareable::<Generator>();
}
