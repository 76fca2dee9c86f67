//! Stutter that comes at a steady beat.
//!
//! A collector's period wanders with the rate of garbage, and another heap resets it now and then.
//! So this looks at the gaps between spikes, and not at a spectrum, which needs a steady phase.

use framelab_sim::Nanos;
use framelab_study::statistics::{median, rounded};
use serde::Serialize;

use crate::spikes::Spike;

/// Anything quicker is the game's own rhythm, such as its fixed steps.
const SHORTEST_PERIOD_S: f64 = 0.1;
const FEWEST_BEATS: usize = 5;
/// A spike is on the beat if one of the next few follows it after a period, within a tolerance.
const FOLLOWERS: usize = 3;
const TOLERANCES: [f64; 2] = [0.02, 0.1];
const LEAST_SHARE_ON_THE_BEAT: f64 = 0.5;
/// Spikes between those of a beat belong to it if they have this share of their height.
const LEAST_SHARE_OF_THE_HEIGHT: f64 = 0.6;
/// The negative logarithm of the chance that spikes at random times would fit as well.
const LEAST_SURPRISE: f64 = 11.0;
/// A train is an unbroken series of spikes on the beat. It is tried from this many first spikes, with
/// this many second spikes for each.
const TRAIN_STARTS: usize = 64;
const TRAIN_FOLLOWERS: usize = 10;
const TRAIN_TOLERANCE: f64 = 0.05;
/// A train must last this long, or for a third of the capture.
const LONG_TRAIN_S: f64 = 20.0;
const LONGEST_TRAIN: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Beat {
    pub period_s: f64,
    /// The spikes that another follows one period later.
    pub beats: usize,
    /// The spikes that were looked at, on the beat or not.
    pub spikes: usize,
    /// The median of those on the beat, and of how far they are above the frames around them.
    pub frame_ms: f64,
    pub excess_ms: f64,
}

/// The beat of `spikes`, which come tallest first, in a capture of so many `seconds`.
pub(super) fn find(spikes: &[Spike], seconds: f64) -> Option<Beat> {
    // Nothing says how tall the beat's spikes are, so ever more of the tallest are tried.
    let counts = std::iter::successors(Some(FEWEST_BEATS), |count| Some(count + count / 4));
    let fits =
        counts.take_while(|&count| count < spikes.len()).chain([spikes.len()]).flat_map(|count| {
            let mut tallest = spikes[..count].to_vec();
            tallest.sort_unstable_by(|a, b| a.start_s.total_cmp(&b.start_s));
            // One hitch may spoil several frames.
            tallest.dedup_by(|later, first| {
                later.start_s - first.start_s < first.time.seconds() + SHORTEST_PERIOD_S / 2.0
            });
            let [tight, loose] = TOLERANCES.map(|tolerance| best_fit(&tallest, seconds, tolerance));
            [tight, loose, best_train(&tallest, seconds)]
        });
    // The game's own steps beat too, and more often, but it is the tall spikes that are felt.
    let weight = |(surprise, beat): &(f64, Beat)| surprise * beat.excess_ms.powi(3);
    let fits = Vec::from_iter(fits.flatten());
    let (_, tallest) = fits.iter().max_by(|a, b| weight(a).total_cmp(&weight(b)))?;
    // Pauses differ in length, so the tallest of them may fit a multiple of their true period.
    let is_its_beat = |(_, beat): &&(f64, Beat)| {
        let multiple = tallest.period_s / beat.period_s;
        (multiple.round() - multiple).abs() < TRAIN_TOLERANCE * multiple
            && (1.5..3.5).contains(&multiple)
            && beat.excess_ms >= LEAST_SHARE_OF_THE_HEIGHT * tallest.excess_ms
    };
    let quicker = fits.iter().filter(is_its_beat).max_by(|a, b| a.0.total_cmp(&b.0));
    Some(quicker.map_or(*tallest, |(_, beat)| *beat))
}

/// The period that `spikes` fit least by chance, and its surprise, if that is enough.
fn best_fit(spikes: &[Spike], seconds: f64, tolerance: f64) -> Option<(f64, Beat)> {
    let gap = |first: usize, later: usize| {
        Some(spikes.get(first + later)?.start_s - spikes[first].start_s)
    };
    let mut gaps: Vec<(f64, usize)> = (0..spikes.len())
        .flat_map(|first| {
            (1..=FOLLOWERS).filter_map(move |later| Some((gap(first, later)?, first)))
        })
        .collect();
    gaps.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let (rate, tries) = (rate_of(spikes, seconds), spikes.len().saturating_sub(1));

    let (mut best, mut end) = (None::<(f64, &[(f64, usize)])>, 0);
    for (start, &(shortest, _)) in gaps.iter().enumerate() {
        let width = 2.0 * tolerance * shortest;
        end += gaps[end..].iter().take_while(|(gap, _)| *gap <= shortest + width).count();
        let hits = (end - start).min(tries);
        let is_common =
            hits + 1 >= FEWEST_BEATS && hits as f64 >= LEAST_SHARE_ON_THE_BEAT * tries as f64;
        if is_common && shortest >= SHORTEST_PERIOD_S {
            // The first gap fits because it chose the period.
            let surprise = surprise(hits - 1, tries - 1, -libm::expm1(-rate * width));
            if surprise > best.map_or(LEAST_SURPRISE, |it| it.0) {
                best = Some((surprise, &gaps[start..end]));
            }
        }
    }
    let (surprise, hits) = best?;
    Some((surprise, Beat::of(spikes, hits)))
}

/// Like [`best_fit`], for a beat among many more strays: the longest unbroken train of spikes, each
/// one period after the last.
fn best_train(spikes: &[Spike], seconds: f64) -> Option<(f64, Beat)> {
    let (rate, starts) =
        (rate_of(spikes, seconds), (0..spikes.len()).step_by(spikes.len() / TRAIN_STARTS + 1));
    let pairs = starts.flat_map(|first| {
        (first + 1..spikes.len()).take(TRAIN_FOLLOWERS).map(move |next| (first, next))
    });
    let trains = pairs.filter_map(|(first, second)| {
        let train = follow(spikes, first, second);
        let length: f64 = train.iter().map(|(gap, _)| gap).sum();
        let period = length / train.len() as f64;
        let chance = -libm::expm1(-rate * 2.0 * TRAIN_TOLERANCE * period);
        let tries = (TRAIN_STARTS * TRAIN_FOLLOWERS) as f64;
        let surprise = -libm::log(chance) * (train.len() - 1) as f64 - libm::log(tries);
        let is_long = length >= (seconds / 3.0).min(LONG_TRAIN_S) && period >= SHORTEST_PERIOD_S;
        (is_long && surprise > LEAST_SURPRISE).then_some((surprise, train))
    });
    let (surprise, train) = trains.max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((surprise, Beat::of(spikes, &train)))
}

/// The gaps of the train that begins with two spikes, each with the spike before it.
fn follow(spikes: &[Spike], first: usize, second: usize) -> Vec<(f64, usize)> {
    let (mut train, mut last) =
        (vec![(spikes[second].start_s - spikes[first].start_s, first)], second);
    while train.len() < LONGEST_TRAIN {
        let period = (spikes[last].start_s - spikes[first].start_s) / train.len() as f64;
        let miss = |index: usize| (spikes[index].start_s - spikes[last].start_s) / period - 1.0;
        let near = (last + 1..spikes.len()).skip_while(|&it| miss(it) < -TRAIN_TOLERANCE);
        let tallest =
            near.take_while(|&it| miss(it) <= TRAIN_TOLERANCE).max_by_key(|&it| spikes[it].excess);
        let Some(next) = tallest else { break };
        train.push((spikes[next].start_s - spikes[last].start_s, last));
        last = next;
    }
    train
}

/// Spikes a second. Spikes in bursts are nearer to each other than their number suggests.
fn rate_of(spikes: &[Spike], seconds: f64) -> f64 {
    let mut gaps: Vec<f64> = spikes.array_windows().map(|[a, b]| b.start_s - a.start_s).collect();
    (spikes.len() as f64 / seconds).max(std::f64::consts::LN_2 / median(&mut gaps))
}

impl Beat {
    /// `hits` are the gaps of one period, each with the spike before it.
    fn of(spikes: &[Spike], hits: &[(f64, usize)]) -> Self {
        let middle = |of: fn(&Spike) -> Nanos| {
            median(&mut hits.iter().map(|it| of(&spikes[it.1])).collect::<Vec<_>>()).millis()
        };
        Self {
            period_s: rounded(hits.iter().map(|it| it.0).sum::<f64>() / hits.len() as f64),
            beats: (hits.len() + 1).min(spikes.len()),
            spikes: spikes.len(),
            frame_ms: middle(|it| it.time),
            excess_ms: middle(|it| it.excess),
        }
    }
}

/// Chernoff's bound on the chance of `hits` in `tries`, each at `chance`, as a negative logarithm.
fn surprise(hits: usize, tries: usize, chance: f64) -> f64 {
    let share = hits as f64 / tries as f64;
    let term =
        |seen: f64, expected: f64| if seen > 0.0 { seen * libm::log(seen / expected) } else { 0.0 };
    if share > chance {
        tries as f64 * (term(share, chance) + term(1.0 - share, 1.0 - chance))
    } else {
        0.0
    }
}
