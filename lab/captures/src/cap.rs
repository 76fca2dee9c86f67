//! Whether a capture's frames wait for a display or a limiter.

use framelab_sim::Nanos;
use framelab_study::statistics::median;

use crate::Capture;
use crate::display::{DISPLAY_HZ, named, times_on_screen};

/// The rates at which games are often held, beside those of displays.
const LIMITER_HZ: [f64; 4] = [30., 40., 45., 48.];
/// Capped frames come early and late, but this many in a row keep to the display's beat.
const FRAMES_TOGETHER: usize = 16;
const FEWEST_FRAMES: usize = 3 * FRAMES_TOGETHER;
/// A distance in refresh periods. One in five stretches of uncapped frames ends this near to a beat by chance.
const NEAR_A_BEAT: f64 = 0.1;
const LEAST_SHARE_NEAR: f64 = 0.65;
/// A limiter may have any rate, and then must be this steady to be told from a steady game.
const LIMITERS_STEADINESS: f64 = 0.003;

/// The rate at which it is capped, if its times show that it is. That the game asked for vsync
/// does not: it may never have reached the display's rate.
pub(super) fn find(capture: &Capture, display_hz: Option<f64>) -> Option<f64> {
    if capture.is_sampled() {
        return by_steadiness(capture);
    }
    by_mixed_lengths(capture, display_hz)
        .or_else(|| by_vsync(capture, display_hz))
        .or_else(|| by_common_rate(capture, display_hz))
        .or_else(|| by_steadiness(capture))
}

fn common_rates() -> impl Iterator<Item = f64> {
    LIMITER_HZ.into_iter().chain(DISPLAY_HZ)
}

fn is_within(share: f64, seconds: f64, hertz: f64) -> bool {
    (seconds * hertz - 1.0).abs() < share
}

/// The seconds that each run of [`FRAMES_TOGETHER`] frames takes.
fn stretches(capture: &Capture) -> Vec<f64> {
    let stretches = capture.times.chunks_exact(FRAMES_TOGETHER);
    stretches.map(|it| it.iter().copied().sum::<Nanos>().seconds()).collect()
}

/// A game that is too slow for its display shows frames for a mix of whole numbers of refreshes.
fn by_mixed_lengths(capture: &Capture, display_hz: Option<f64>) -> Option<f64> {
    let sample = || capture.times.iter().step_by(capture.times.len() / 20_000 + 1);
    let (count, typical) = (sample().count(), capture.typical().seconds());
    let rates = common_rates().filter(|_| display_hz.is_none()).chain(display_hz);
    let fits = rates.filter_map(|hertz| {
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

/// A game that asked for vsync is capped if it keeps up with the rate that its frames are shown at.
fn by_vsync(capture: &Capture, display_hz: Option<f64>) -> Option<f64> {
    let (refreshes, typical) = (f64::from(capture.sync_interval?), capture.typical().seconds());
    let stretch = median(&mut stretches(capture));
    let keeps_up = |&hertz: &f64| {
        [typical, stretch / FRAMES_TOGETHER as f64].iter().any(|&it| is_within(0.03, it, hertz))
    };
    if let Some(hertz) = display_hz {
        return Some(hertz / refreshes).filter(keeps_up);
    }
    let mut shown = times_on_screen(capture);
    let shown_hz = 1.0 / median(&mut shown);
    // A display with a variable rate follows a steady game, so an odd rate needs more proof.
    let is_usual = DISPLAY_HZ.contains(&named(shown_hz * refreshes));
    let jitter = if is_usual { 0.015 } else { LIMITERS_STEADINESS };
    let alike = shown.iter().filter(|&&it| is_within(jitter, it, shown_hz)).count();
    let by_display = (4 * alike > 3 * shown.len()).then(|| named(shown_hz)).filter(keeps_up);
    let at_a_usual_rate = || {
        let mut rates = DISPLAY_HZ.into_iter().map(|it| it / refreshes);
        let hertz = rates.find(|&it| is_within(0.01, typical, it))?;
        let near = capture.times.iter().filter(|it| is_within(0.05, it.seconds(), hertz));
        (2 * near.count() > capture.times.len()).then_some(hertz)
    };
    let at_any_rate = || {
        let hertz = (stretch / typical).round() / stretch;
        keeps_beat(capture, hertz, true).then(|| named(hertz))
    };
    by_display.or_else(at_a_usual_rate).or_else(at_any_rate).filter(|&hertz| hertz > 0.0)
}

fn by_common_rate(capture: &Capture, display_hz: Option<f64>) -> Option<f64> {
    let typical = capture.typical().seconds();
    let miss = |hertz: &f64| (hertz * typical - 1.0).abs();
    let nearest = common_rates().min_by(|a, b| miss(a).total_cmp(&miss(b)))?;
    // These have another reason to be steady, or have shown that the display does not hold them.
    let is_doubtful = capture.has_frame_generation
        || display_hz.is_some_and(|it| it != nearest)
        || capture.sync_interval.is_some() && LIMITER_HZ[1..].contains(&nearest);
    (miss(&nearest) < 0.03 && keeps_beat(capture, nearest, is_doubtful)).then_some(nearest)
}

/// Whether stretches of frames last whole periods of `hertz`. If `is_strict`, early frames must
/// also make up for late ones: a free game's errors add up, to four times one frame's in a stretch.
fn keeps_beat(capture: &Capture, hertz: f64, is_strict: bool) -> bool {
    let miss = |seconds: f64| (seconds * hertz - (seconds * hertz).round()).abs();
    let mut misses: Vec<f64> = stretches(capture).into_iter().map(miss).collect();
    let on_beat = misses.iter().filter(|&&it| it < NEAR_A_BEAT).count();
    let of_a_frame =
        || median(&mut Vec::from_iter(capture.times.iter().map(|it| miss(it.seconds()))));
    capture.times.len() >= FEWEST_FRAMES
        && on_beat as f64 >= LEAST_SHARE_NEAR * misses.len() as f64
        && (!is_strict || median(&mut misses) <= 2.0 * of_a_frame())
}

fn by_steadiness(capture: &Capture) -> Option<f64> {
    let (times, whole) = (&capture.times, (1.0 / capture.typical().seconds()).round());
    let steady = times.iter().filter(|it| is_within(LIMITERS_STEADINESS, it.seconds(), whole));
    let rate = FRAMES_TOGETHER as f64 / median(&mut stretches(capture));
    let is_limited = times.len() >= FEWEST_FRAMES
        && 2 * steady.count() > times.len()
        && whole <= 500.0
        && (rate - whole).abs() < 0.05 * whole;
    is_limited.then_some(whole)
}

/// How many refreshes showed the old picture again, while a frame took `time` under a cap of `hertz`.
/// Capped frames come a little early and late, so only the nearest whole number of refreshes counts.
pub(super) fn missed_refreshes(time: Nanos, hertz: f64) -> u64 {
    ((time.seconds() * hertz).round() as u64).saturating_sub(1)
}
