//! Measures how often a verdict is wrong, for docs/verdicts.md.
//!
//! Each build is played once on each of many jitter seeds. A trial then draws its rounds from those
//! runs, and is judged as `compare` judges.

use std::collections::BTreeMap;
use std::error::Error;

use framelab_scenarios::{Scenario, register_mod};
use framelab_sim::{Bytes, FrameTime, Ledger, Nanos, Seed, on_frame};
use framelab_study::{InProcess, Job, Judgement, Rules, Runner, Sample, Verdict};
use rand::seq::index;

const JITTER_SEEDS: usize = 40;
const ROUNDS: usize = 5;
const TRIALS: usize = 2_000;
const HITCH: Nanos = Nanos::from_millis(20);
const HITCH_PERIOD: Nanos = Nanos::from_millis(5_000);

/// Each scene's fields, and whether the hitch is tried on it.
const SCENES: [(&str, bool); 5] = [
    (r#"based_on: "walk""#, false),
    (r#"based_on: "crowd""#, false),
    (r#"based_on: "crowd", pace: "vsync:60""#, false),
    (r#"based_on: "walk", profile: "gpu", pace: "vsync:60""#, true),
    (r#"based_on: "walk", profile: "gpu""#, true),
];

fn main() -> Result<(), Box<dyn Error>> {
    register_mod("hitch", |app, me| {
        let mut next = HITCH_PERIOD;
        on_frame(app.world_mut(), me, move |world| {
            if world.resource::<FrameTime>().now() >= next {
                next += HITCH_PERIOD;
                world.resource_mut::<Ledger>().spend(HITCH, Bytes::ZERO);
            }
        });
    });
    for (scene, tries_hitch) in SCENES {
        let plain = play(scene)?;
        println!("{scene}\n  itself: {:?}", tally(&plain, &plain, ROUNDS));
        if tries_hitch {
            let hitching = play(&format!(r#"{scene}, mod: "hitch""#))?;
            println!("  hitch:  {:?}", tally(&plain, &hitching, 0));
        }
    }
    Ok(())
}

/// One run for each jitter seed.
fn play(fields: &str) -> Result<Vec<Sample>, Box<dyn Error>> {
    let scenario = Scenario::parse("scene", &format!(r#"({fields}, console: "native")"#))?;
    let job = |seed| {
        let mut scenario = scenario.clone();
        scenario.jitter_seed = seed as u64;
        Job::new(fields, scenario)
    };
    let runs = InProcess.run_all("", &Vec::from_iter((0..JITTER_SEEDS).map(job)))?;
    Ok(runs.iter().map(|run| Sample::of(&run.summary)).collect())
}

/// Counts the trials' verdicts. With an `offset` of 0 the two sides share their seeds, and with one of
/// [`ROUNDS`] they share none.
fn tally(before: &[Sample], after: &[Sample], offset: usize) -> BTreeMap<Verdict, usize> {
    let (mut stream, mut counts) = (Seed(0).stream("trials"), BTreeMap::new());
    for _ in 0..TRIALS {
        let seeds = index::sample(&mut stream, JITTER_SEEDS, 2 * ROUNDS).into_vec();
        let side = |runs: &[Sample], first: usize| {
            Vec::from_iter(seeds[first..][..ROUNDS].iter().map(|&seed| runs[seed]))
        };
        let judged = Judgement::paired(&side(before, 0), &side(after, offset), &Rules::default());
        *counts.entry(judged.verdict).or_default() += 1;
    }
    counts
}
