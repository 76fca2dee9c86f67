//! The frames that stand out from those around them.

use framelab_sim::Nanos;

use crate::Capture;

/// A spike stands out from the usual time of this many frames around it.
const NEIGHBOURS: usize = 64;
const LEAST_EXCESS_SHARE: f64 = 0.25;
const LEAST_EXCESS: Nanos = Nanos::from_millis(2);
const MOST_SPIKES: usize = 100_000;

#[derive(Clone, Copy)]
pub(crate) struct Spike {
    pub(crate) frame: u64,
    pub(crate) start_s: f64,
    pub(crate) time: Nanos,
    pub(crate) excess: Nanos,
}

/// Tallest first.
pub(crate) fn find(capture: &Capture) -> Vec<Spike> {
    let (mut spikes, mut starts) = (Vec::new(), (0..).zip(capture.starts()));
    let keep_tallest = |spikes: &mut Vec<Spike>| {
        spikes.sort_by_key(|spike| std::cmp::Reverse(spike.excess));
        spikes.truncate(MOST_SPIKES);
    };
    for (first, times) in (0..).step_by(NEIGHBOURS).zip(capture.times.chunks(NEIGHBOURS)) {
        // The last few frames need their full share of neighbours too.
        let end = first + times.len();
        let mut around = capture.times[end.saturating_sub(NEIGHBOURS)..end].to_vec();
        // Among bursts, the long wait between two of them is usual.
        let rank = if capture.has_bursts { around.len() * 9 / 10 } else { around.len() / 2 };
        let usual = *around.select_nth_unstable(rank).1;
        let least = usual.scaled(LEAST_EXCESS_SHARE).max(LEAST_EXCESS);
        let frames = times.iter().zip(&mut starts).map(|(&time, (frame, start))| Spike {
            frame,
            start_s: start.seconds(),
            time,
            excess: time.saturating_sub(usual),
        });
        spikes.extend(frames.filter(|spike| spike.excess >= least));
        if spikes.len() >= 2 * MOST_SPIKES {
            keep_tallest(&mut spikes);
        }
    }
    keep_tallest(&mut spikes);
    spikes
}
