//! The display's rate, from how long frames stayed on screen.

use framelab_sim::Nanos;
use framelab_study::statistics::median;

use crate::Capture;

pub(crate) const DISPLAY_HZ: [f64; 15] =
    [50., 60., 72., 75., 85., 90., 100., 120., 144., 165., 170., 175., 180., 240., 360.];
const POSSIBLE_HZ: std::ops::RangeInclusive<f64> = 45.0..=620.0;
/// A display time is this near to a whole number of refreshes, as a share of one.
const NEAR_A_REFRESH: f64 = 0.1;
/// Frames that are all alike fit any multiple of their rate, so this many must differ by one refresh.
const FEWEST_WITNESSES: usize = 5;

/// The seconds for which an even sample of the frames stayed on screen.
pub(crate) fn times_on_screen(capture: &Capture) -> Vec<f64> {
    let shown = || capture.shown.iter().filter(|&&it| it > Nanos::ZERO);
    shown().step_by(shown().count() / 20_000 + 1).map(|it| it.seconds()).collect()
}

/// The rate whose period is the common step of the display times, if they show one.
pub(crate) fn find(capture: &Capture) -> Option<f64> {
    let mut shown = times_on_screen(capture);
    let usual = Some(median(&mut shown)).filter(|&it| it > 0.0 && it < 0.2)?;
    let rates = (1..).map(|refreshes| f64::from(refreshes) / usual);
    let rates =
        rates.take_while(|it| it <= POSSIBLE_HZ.end()).filter(|it| POSSIBLE_HZ.contains(it));
    // Every multiple of the true rate fits too, so the lowest is taken.
    rates
        .map(|guess| refined(guess, &shown))
        .find(|&it| is_common_step(it, usual, &shown))
        .map(named)
}

/// The rate near `guess` that fits `shown` best.
fn refined(guess: f64, shown: &[f64]) -> f64 {
    let near = || shown.iter().filter(|&it| (it * guess - (it * guess).round()).abs() < 0.25);
    near().map(|it| (it * guess).round()).sum::<f64>() / near().sum::<f64>()
}

fn is_common_step(hertz: f64, usual: f64, shown: &[f64]) -> bool {
    let (mut fitting, mut unusual, mut unusual_fitting, mut witnesses) = (0, 0, 0, 0);
    for refreshes in shown.iter().map(|it| it * hertz) {
        let fits = refreshes > 0.5 && (refreshes - refreshes.round()).abs() < NEAR_A_REFRESH;
        let distance = (refreshes.round() - (usual * hertz).round()).abs();
        fitting += usize::from(fits);
        unusual += usize::from(distance > 0.0);
        unusual_fitting += usize::from(fits && distance > 0.0);
        witnesses += usize::from(fits && distance == 1.0);
    }
    10 * fitting >= 9 * shown.len()
        && 4 * unusual_fitting >= 3 * unusual
        && witnesses >= FEWEST_WITNESSES
}

/// The rate as a display's maker gives it: 59.94 Hz is 60.
pub(crate) fn named(hertz: f64) -> f64 {
    DISPLAY_HZ.into_iter().find(|it| (hertz / it - 1.0).abs() < 0.005).unwrap_or(hertz.round())
}
