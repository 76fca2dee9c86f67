//! Whether a capture's frames wait for a display or a limiter.

use framelab_sim::Nanos;
use framelab_study::statistics::median;

use crate::Capture;

const COMMON_HZ: [f64; 19] = [
    30., 40., 45., 48., 50., 60., 72., 75., 85., 90., 100., 120., 144., 165., 170., 175., 180.,
    240., 360.,
];
/// Capped frames come early and late, but this many in a row keep to the display's beat.
const FRAMES_TOGETHER: usize = 16;
const FEWEST_FRAMES: usize = 3 * FRAMES_TOGETHER;
/// A distance in refresh periods. One in five stretches of uncapped frames ends this near to a beat by chance.
const NEAR_A_BEAT: f64 = 0.1;
const LEAST_SHARE_NEAR: f64 = 0.65;
/// A limiter may have any rate, and then must be this steady to be told from a steady game.
const LIMITERS_STEADINESS: f64 = 0.003;

/// The rate at which it is capped, if it is.
pub(super) fn find(capture: &Capture) -> Option<f64> {
    by_mixed_lengths(capture).or_else(|| by_usual_length(capture))
}

/// A game that is too slow for its display shows frames for a mix of whole numbers of refreshes.
fn by_mixed_lengths(capture: &Capture) -> Option<f64> {
    let sample = || capture.times.iter().step_by(capture.times.len() / 20_000 + 1);
    let (count, typical) = (sample().count(), capture.typical().seconds());
    let fits = COMMON_HZ.into_iter().filter_map(|hertz| {
        let (usual, mut on_beat, mut unusual) = ((typical * hertz).round(), [0; 2], 0);
        for periods in sample().map(|time| time.seconds() * hertz) {
            let is_unusual = periods.round() != usual;
            unusual += usize::from(is_unusual);
            on_beat[usize::from(is_unusual)] +=
                usize::from(periods > 0.5 && (periods - periods.round()).abs() < NEAR_A_BEAT);
        }
        // Frames that are all alike fit some rate by chance, and so do tall spikes that are.
        let is_significant =
            on_beat[1] >= FEWEST_FRAMES.max(count / 20) && 10 * on_beat[1] >= 9 * unusual;
        Some((hertz, on_beat[0] + on_beat[1]))
            .filter(|&(_, all)| is_significant && 10 * all >= 9 * count)
    });
    // Every multiple of the true rate fits too, so a higher one must fit clearly better.
    fits.reduce(|best, next| if next.1 > best.1 + count / 200 { next } else { best }).map(|it| it.0)
}

fn by_usual_length(capture: &Capture) -> Option<f64> {
    let (times, typical) = (&capture.times, capture.typical().seconds());
    let nearest = COMMON_HZ
        .into_iter()
        .min_by(|a, b| (a * typical - 1.0).abs().total_cmp(&(b * typical - 1.0).abs()))?;
    let (is_common, whole) = ((nearest * typical - 1.0).abs() < 0.03, (1.0 / typical).round());
    if capture.asks_for_vsync {
        return Some(if is_common { nearest } else { whole });
    } else if times.len() < FEWEST_FRAMES {
        return None;
    }
    let mut stretches: Vec<f64> = times
        .chunks_exact(FRAMES_TOGETHER)
        .map(|it| it.iter().copied().sum::<Nanos>().seconds())
        .collect();
    let on_beat = stretches
        .iter()
        .map(|time| time * nearest)
        .filter(|it| (it - it.round()).abs() < NEAR_A_BEAT);
    if is_common && on_beat.count() as f64 >= LEAST_SHARE_NEAR * stretches.len() as f64 {
        return Some(nearest);
    }
    let steady = times
        .iter()
        .filter(|time| (time.seconds() * whole - 1.0).abs() < LIMITERS_STEADINESS)
        .count();
    let rate = FRAMES_TOGETHER as f64 / median(&mut stretches);
    let is_limited =
        2 * steady > times.len() && whole <= 500.0 && (rate - whole).abs() < 0.05 * whole;
    is_limited.then_some(whole)
}

/// How many refreshes showed the old picture again, while a frame took `time` under a cap of `hertz`.
/// Capped frames come a little early and late, so only the nearest whole number of refreshes counts.
pub(super) fn missed_refreshes(time: Nanos, hertz: f64) -> u64 {
    ((time.seconds() * hertz).round() as u64).saturating_sub(1)
}
