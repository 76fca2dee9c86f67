//! Hitches: frames long enough to be felt that no beat explains.

use framelab_sim::Nanos;
use serde::Serialize;

use crate::Capture;
use crate::beat::Beat;
use crate::spikes::Spike;

/// A hitch takes this many times the frames around it, as one missed refresh just does.
const LEAST_FACTOR: f64 = 1.9;
const LEAST_EXCESS: Nanos = Nanos::from_millis(10);
/// A frame this many times those of a beat is no part of it, wherever it falls.
const ABOVE_A_BEAT: f64 = 1.5;
/// A spike keeps a beat if another is a whole number of periods away, within this share of one.
const TOLERANCE: f64 = 0.15;
const MOST_PERIODS_AWAY: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Hitch {
    /// Counted from 0, among those that are kept.
    pub frame: u64,
    pub start_s: f64,
    pub frame_ms: f64,
    /// How far it is above the frames around it.
    pub excess_ms: f64,
    /// The pause of its collections, if it is known to hold any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pause_ms: Option<f64>,
}

impl Hitch {
    pub(crate) fn stands_above(&self, beat: &Beat) -> bool {
        self.frame_ms > ABOVE_A_BEAT * beat.frame_ms
    }
}

/// The hitches among `spikes`, longest first.
pub(crate) fn find(capture: &Capture, spikes: &[Spike], beat: Option<&Beat>) -> Vec<Hitch> {
    let like_the_beat = spikes
        .iter()
        .filter(|it| beat.is_some_and(|beat| it.excess.millis() > beat.excess_ms / 2.0));
    let mut beat_starts: Vec<f64> = like_the_beat.map(|it| it.start_s).collect();
    beat_starts.sort_unstable_by(f64::total_cmp);
    let keeps = |beat: &Beat, hitch: &Hitch| {
        let periods = (1..=MOST_PERIODS_AWAY).map(f64::from).flat_map(|it| [it, -it]);
        periods.map(|it| hitch.start_s + it * beat.period_s).any(|due| {
            let reach = TOLERANCE * beat.period_s;
            let next = beat_starts.get(beat_starts.partition_point(|&it| it < due - reach));
            next.is_some_and(|&it| it <= due + reach)
        })
    };

    let is_felt = |it: &&Spike| {
        it.excess >= LEAST_EXCESS
            && it.time >= it.time.saturating_sub(it.excess).scaled(LEAST_FACTOR)
    };
    let hitches = spikes.iter().filter(is_felt).map(|it| Hitch {
        frame: it.frame,
        start_s: it.start_s,
        frame_ms: it.time.millis(),
        excess_ms: it.excess.millis(),
        pause_ms: capture.pause_ms(it.frame),
    });
    let mut hitches: Vec<Hitch> = hitches
        .filter(|it| beat.is_none_or(|beat| it.stands_above(beat) || !keeps(beat, it)))
        .collect();
    hitches.sort_by_key(|it| it.frame);
    // One hitch may spoil several frames in a row.
    let in_a_row = hitches.chunk_by(|a, b| b.frame == a.frame + 1);
    let by_length = |a: &Hitch, b: &Hitch| b.frame_ms.total_cmp(&a.frame_ms);
    let mut hitches: Vec<Hitch> =
        in_a_row.filter_map(|it| it.iter().copied().min_by(by_length)).collect();
    hitches.sort_by(by_length);
    hitches
}
