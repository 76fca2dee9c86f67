//! Checking a capture's frame times against its own clock, which shows samples and missing rows.

use framelab_sim::Nanos;
use framelab_study::statistics::median;
use framelab_study::words::{counted, figure};

use crate::read::{Chain, Tool};

/// Seconds, milliseconds, microseconds and nanoseconds.
const UNITS_S: [f64; 4] = [1.0, 1e-3, 1e-6, 1e-9];
/// The rate of Windows' performance counter on nearly every PC.
const USUAL_TICKS_HZ: f64 = 1e7;
/// The clock's pace is taken over this many rows, since presents may come in bursts.
const ROWS_TOGETHER: usize = 16;
/// A clock that goes back further than this has started again.
const LONGEST_STEP_BACK_S: f64 = 0.25;
/// A gap is at least this share of the mean frame.
const LEAST_GAP: f64 = 0.25;
/// Rounded frame times may miss their clock by this share.
const TOLERANCE: f64 = 0.01;
/// Rows with no gaps that miss their clock by more than this share are samples.
const TOLERANCE_OF_SAMPLERS: f64 = 0.05;
/// So are rows with even gaps that fill less than this share of their time.
const LEAST_SHARE_OF_FRAMES: f64 = 0.75;

/// What a file's clock counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum ClockUnit {
    /// So many seconds.
    Seconds(f64),
    /// One of [`UNITS_S`].
    #[default]
    Unstated,
    /// A performance counter's ticks.
    Ticks,
}

/// When each row starts, if its frame times alone do not say so.
#[derive(Debug)]
pub(crate) struct Timeline {
    /// Each row's start, and then the last row's end.
    pub(crate) edges: Vec<Nanos>,
    pub(crate) cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cause {
    /// The rows are samples, with frames between them that the file lacks.
    Samples,
    MissingRows,
    /// In our own run at a fixed pace, a frame's time is its work alone.
    FixedPace,
}

/// Puts the rows back in the clock's order, if a spreadsheet has sorted or reversed them.
pub(crate) fn restore_order(chain: &mut Chain, warnings: &mut Vec<String>) {
    let stamps = &chain.stamps;
    let steps_back = stamps.array_windows().filter(|[a, b]| b < a).count();
    if steps_back == 0 || stamps.iter().any(|it| it.is_nan()) {
        return;
    }
    let mut order: Vec<usize> = (0..stamps.len()).collect();
    order.sort_by(|&a, &b| stamps[a].total_cmp(&stamps[b]));
    // Two captures in one file would be shuffled together, and their steps then fit no frame.
    let fits = |unit: f64| {
        let fitting = order.array_windows().filter(|&&[a, b]| {
            let step = (stamps[b] - stamps[a]) * unit;
            [a, b].iter().any(|&row| (step / chain.times[row].seconds() - 1.0).abs() < TOLERANCE)
        });
        10 * fitting.count() >= 9 * (order.len() - 1)
    };
    if steps_back + 1 == stamps.len() && steps_back > 1
        || UNITS_S.into_iter().chain([1.0 / USUAL_TICKS_HZ]).any(fits)
    {
        chain.keep_rows(&order);
        warnings.push(
            "its rows were not in the order of its clock, and have been put in it".to_owned(),
        );
    }
}

/// Holds the times of `chain` to its stamps. `None` if they agree, or if it has no clock.
pub(crate) fn check(
    chain: &Chain,
    unit: ClockUnit,
    tool: Tool,
    is_paced: bool,
    warnings: &mut Vec<String>,
) -> Option<Timeline> {
    let times: Vec<f64> = chain.times.iter().map(|time| time.seconds()).collect();
    let steps =
        steps(&chain.stamps, &times, seconds_in(unit, &chain.stamps, &times, tool)?, warnings)?;
    let drift = Drift::of(&steps, &times);
    let (filled, spanned) = (drift.filled, drift.filled + drift.total());
    let (miss, share) = (drift.total().abs() / spanned, 100.0 * filled / spanned);
    let by_clock = |cause| {
        let mean = spanned / steps.len() as f64;
        let steps = steps.iter().map(|step| step.unwrap_or(mean).max(0.0)).chain([mean]);
        Some(Timeline { edges: edges(steps), cause })
    };
    if is_paced {
        return if miss < 1e-4 { None } else { by_clock(Cause::FixedPace) };
    } else if tool == Tool::Afterburner {
        return by_clock(Cause::Samples);
    } else if !drift.is_beyond_noise() {
        return None;
    }

    let waits = drift.waits();
    let gaps = || waits.iter().copied().enumerate().filter(|&(_, it)| it > drift.least_gap);
    let (count, in_gaps) = (gaps().count(), gaps().map(|it| it.1).sum::<f64>());
    let has_gaps = count > 0 && in_gaps > drift.total() / 2.0;
    let are_gaps_even = count >= 5 && gaps().all(|(_, it)| it < 2.0 * in_gaps / count as f64);
    let looks_sampled = match has_gaps {
        true => {
            2 * count > steps.len() && count > 1
                || are_gaps_even && filled < LEAST_SHARE_OF_FRAMES * spanned
        }
        false => miss > TOLERANCE_OF_SAMPLERS && tool == Tool::MangoHud,
    };
    if looks_sampled && tool.may_sample() {
        let cure = if tool == Tool::MangoHud {
            ". MangoHud's `log_interval=0` logs every frame"
        } else {
            ""
        };
        warnings.push(format!(
            "its frame times fill {share:.0}% of the time that it spans, so its rows are samples and \
             not frames, and counts of slow frames mean nothing{cure}"
        ));
        return by_clock(Cause::Samples);
    }
    let Some((first, _)) = gaps().next().filter(|_| has_gaps) else {
        let cause = if share > 100.0 {
            "rows may be repeated"
        } else {
            "they may be only a part of each frame"
        };
        warnings.extend((miss > TOLERANCE).then(|| {
            format!(
                "its frame times add up to {} s where its clock spans {} s, so {cause}",
                figure(filled),
                figure(spanned)
            )
        }));
        return None;
    };
    let waits_after = waits.iter().copied().chain([0.0]);
    let edges = edges(times.iter().zip(waits_after).map(|(time, wait)| time + wait));
    let is_present_mon = matches!(tool, Tool::PresentMon | Tool::Ocat) && count > 1;
    warnings.push(format!(
        "rows are missing: by its clock, {:.3} s of its {} s are in no row, in {} from {:.2} s on. \
         Times follow the clock, and counts are of the rows that are there{}",
        drift.total(),
        figure(edges[times.len()].seconds()),
        counted(count as u64, "gap"),
        (edges[first] + chain.times[first]).seconds(),
        if is_present_mon { ". PresentMon's `-exclude_dropped` leaves rows out" } else { "" },
    ));
    Some(Timeline { edges, cause: Cause::MissingRows })
}

/// The seconds in one unit of `stamps`. `None` if they are no clock.
fn seconds_in(unit: ClockUnit, stamps: &[f64], times: &[f64], tool: Tool) -> Option<f64> {
    let pace_over = |rows: usize| {
        let paces = stamps.chunks(rows).zip(times.chunks(rows)).map(|(stamps, times)| {
            let steps = stamps.array_windows().map(|[a, b]| b - a).zip(&times[1..]);
            let known = steps.filter(|(step, _)| step.is_finite());
            let (units, seconds) = known.fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
            units / seconds
        });
        let mut paces: Vec<f64> = paces.filter(|it| it.is_finite()).collect();
        Some(median(&mut paces)).filter(|&it| it > 0.0)
    };
    // Units for each second of frames. A coarse clock stands still for many rows.
    let pace = pace_over(ROWS_TOGETHER).or_else(|| pace_over(stamps.len().max(1)))?;
    let widest_spacing = if tool.may_sample() { 800.0 } else { 100.0 };
    let unstated = || UNITS_S.into_iter().find(|unit| pace * unit < widest_spacing);
    let unit = match unit {
        ClockUnit::Seconds(unit) if pace * unit > TOLERANCE => unit,
        ClockUnit::Seconds(_) | ClockUnit::Unstated => unstated()?,
        ClockUnit::Ticks if ticks_at_the_usual_rate(stamps, times, pace) => 1.0 / USUAL_TICKS_HZ,
        ClockUnit::Ticks => 1.0 / pace,
    };
    (TOLERANCE..1e6).contains(&(pace * unit)).then_some(unit)
}

/// Whether rows are a whole number of frames apart at that rate, at their mean `pace` or many of them.
fn ticks_at_the_usual_rate(stamps: &[f64], times: &[f64], pace: f64) -> bool {
    let is_whole = |pace: f64, within: f64| {
        let frames = pace / USUAL_TICKS_HZ;
        frames > 0.5 && (frames - frames.round()).abs() < within
    };
    let steps = stamps.array_windows().zip(times.windows(2));
    let whole =
        steps.filter(|([a, b], times)| times.iter().any(|it| is_whole((b - a) / it, 0.002)));
    is_whole(pace, 0.05) || 10 * whole.count() > stamps.len()
}

/// The seconds from each row's stamp to the next one's, where the clock tells them.
fn steps(
    stamps: &[f64],
    times: &[f64],
    unit: f64,
    warnings: &mut Vec<String>,
) -> Option<Vec<Option<f64>>> {
    let steps = || stamps.array_windows().map(|[a, b]| (b - a) * unit);
    if 4 * steps().filter(|&it| it < 0.0).count() > stamps.len() {
        let warning = "its clock keeps going back, so its rows may be out of order, and its frame \
                       times could not be checked";
        warnings.push(warning.to_owned());
        return None;
    } else if let Some(row) = steps().position(|it| it < -LONGEST_STEP_BACK_S) {
        warnings.push(format!(
            "its clock starts again after {:.2} s, so it may hold several captures, which are counted \
             end to end",
            times[..=row].iter().sum::<f64>()
        ));
    }
    // No capture lasts for years, and sums of such steps would overflow.
    let steps: Vec<_> =
        steps().map(|it| Some(it).filter(|&it| it >= -LONGEST_STEP_BACK_S)).collect();
    (steps.iter().flatten().map(|it| it.abs()).sum::<f64>() < 1e9).then_some(steps)
}

/// 0, and then the sum of `lengths` up to each of them.
fn edges(lengths: impl Iterator<Item = f64>) -> Vec<Nanos> {
    let sums = lengths.scan(0.0, |sum, length| {
        *sum += length;
        Some(Nanos::from_seconds(*sum))
    });
    [Nanos::ZERO].into_iter().chain(sums).collect()
}

/// How far the clock runs ahead of the frame times.
struct Drift {
    /// At each row, in seconds.
    ahead: Vec<f64>,
    /// The sum of the frame times that the clock's steps cover.
    filled: f64,
    least_gap: f64,
}

impl Drift {
    fn of(steps: &[Option<f64>], times: &[f64]) -> Self {
        let misfit = |times: &[f64]| -> f64 {
            steps
                .iter()
                .zip(times)
                .filter_map(|(step, time)| Some((step.as_ref()? - time).abs()))
                .sum()
        };
        // Some tools stamp a frame's start, and others its end.
        let (starts, ends) = (&times[..steps.len()], &times[1..]);
        let times = if misfit(starts) < misfit(ends) { starts } else { ends };
        let (mut ahead, filled) = (vec![0.0], times.iter().sum::<f64>());
        for (row, (step, time)) in steps.iter().zip(times).enumerate() {
            ahead.push(ahead[row] + step.map_or(0.0, |step| step - time));
        }
        Self { ahead, filled, least_gap: LEAST_GAP * filled / times.len() as f64 }
    }

    fn total(&self) -> f64 {
        self.ahead[self.ahead.len() - 1]
    }

    /// Missing rows only ever push the drift one way. So its largest move the other way measures
    /// the noise, be that of a rounded clock or of a stamp taken elsewhere in the frame.
    fn is_beyond_noise(&self) -> bool {
        let (mut peak, mut noise) = (0.0_f64, 0.0_f64);
        for ahead in self.ahead.iter().map(|it| it * self.total().signum()) {
            peak = peak.max(ahead);
            noise = noise.max(peak - ahead);
        }
        self.total().abs() > noise + self.least_gap
    }

    /// The time after each row but the last that is in no row: the drift that never falls back.
    fn waits(&self) -> Vec<f64> {
        let mut lasting = self.ahead.clone();
        for row in (1..lasting.len()).rev() {
            lasting[row - 1] = lasting[row - 1].min(lasting[row]);
        }
        lasting.array_windows().map(|[a, b]| b.max(0.0) - a.max(0.0)).collect()
    }
}
