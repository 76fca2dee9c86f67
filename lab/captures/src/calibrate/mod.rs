//! Fitting a profile to a capture.
//!
//! A capture holds one number for each frame, so it can settle only two things: one factor for a
//! group of prices, from its mean, and the jitter, from its spread.

mod jitter;

use framelab_scenarios::Scenario;
use framelab_sim::{Jitter, JitterSample, MeterKind, MeterTally, Nanos, Profile, Seed, Source};
use framelab_study::statistics::{Distribution, ratio, rounded};
use framelab_study::{Error, FORMAT_VERSION, Run, Summary};
use serde::Serialize;

use crate::{Capture, Stats};

/// The frame rate decides how many steps a frame holds, so each round runs the scene again.
const MOST_ROUNDS: u64 = 8;
const CLOSE_ENOUGH: f64 = 0.002;
/// No machine draws for nothing. If drawing would have to take less, all other work is scaled too.
const LEAST_DRAWING_SHARE: f64 = 0.03;
const DRAWING: [MeterKind; 2] = [MeterKind::Drawing, MeterKind::Pixels];
/// Work that comes so many times a second, whatever the frame rate.
const TIMED: [MeterKind; 2] = [MeterKind::Guest, MeterKind::FixedStep];
/// Misses beyond these, in per cent, get a warning.
const TOLERATED_MISS: [f64; 2] = [3.0, 10.0];

/// This is `calibrate --json`.
#[derive(Serialize)]
pub struct Calibration {
    format_version: u32,
    /// Where it was written.
    pub profile: String,
    pub capture: Stats,
    /// The scene's frames on the profile that the fit began from, and on the fitted one.
    pub before: Distribution,
    pub summary: Summary,
    pub drawing_factor: f64,
    pub other_factor: f64,
    pub jitter: FittedJitter,
    /// The meters whose time was changed, and the rest.
    pub fitted: Vec<String>,
    pub kept: Vec<String>,
    /// Those of `fitted` that are drawing.
    #[serde(skip)]
    pub drawing: Vec<String>,
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub text: String,
}

#[derive(Serialize)]
pub struct FittedJitter {
    pub spread: f64,
    pub spike_chance: f64,
    pub spike_size: f64,
}

/// What the fit may change.
#[derive(Clone, Copy)]
struct Knobs {
    drawing: f64,
    other: f64,
    jitter: Jitter,
}

/// One run of the scene.
struct Trial {
    knobs: Knobs,
    profile: Profile,
    text: String,
    summary: Summary,
    before_jitter: Vec<Nanos>,
}

/// The kind of each of the scene's meters.
struct Kinds(Vec<MeterTally>);

impl Kinds {
    fn is_any(&self, meter: &str, kinds: [MeterKind; 2]) -> bool {
        self.0.iter().any(|it| it.name == meter && kinds.contains(&it.kind))
    }
}

/// Fits the profile of `scenario` to `capture`, as the file `name`.
pub fn calibrate(
    scenario: &Scenario,
    capture: &Capture,
    stats: Stats,
    name: &str,
    show_progress: impl Fn(u64, u64),
) -> Result<Calibration, Error> {
    let (base, wanted) = (scenario.profile(), jitter::Shape::of(&capture.times));
    show_progress(0, MOST_ROUNDS);
    let kinds = Kinds(Run::start(scenario.clone())?.ledger().meters().collect());
    let run_with = |knobs| Trial::run(scenario, knobs, &kinds, &stats, name);
    let mut trial = run_with(Knobs { drawing: 1.0, other: 1.0, jitter: base.jitter })?;
    let (before, mean) = (trial.summary.frame_ms, stats.frame_ms.mean);
    let mut is_close = false;
    for round in 1..MOST_ROUNDS {
        show_progress(round, MOST_ROUNDS);
        let sample = JitterSample::of_frames(Seed(scenario.seed), scenario.jitter_seed);
        let jitter =
            wanted.fit(trial.before_jitter.iter().copied().zip(sample), trial.knobs.jitter);
        trial = run_with(Knobs { jitter, ..trial.knobs_for(mean, &kinds)? })?;
        // The jitter must have been fitted to a run that had the right mean already.
        if std::mem::replace(
            &mut is_close,
            (trial.summary.frame_ms.mean / mean - 1.0).abs() < CLOSE_ENOUGH,
        ) && is_close
        {
            break;
        }
    }
    Ok(trial.into_calibration(base, &kinds, stats, before))
}

impl Knobs {
    fn applied_to(self, base: &Profile, kinds: &Kinds, source: &Source) -> Profile {
        let mut profile = Profile { jitter: self.jitter, ..base.clone() };
        for (meter, price) in &mut profile.prices {
            let factor = if kinds.is_any(meter, DRAWING) { self.drawing } else { self.other };
            if factor != 1.0 && price.us > 0.0 {
                // The ledger counts in picoseconds.
                (price.us, price.source) = (rounded(price.us * factor), source.clone());
            }
        }
        profile
    }
}

impl Trial {
    fn run(
        scenario: &Scenario,
        knobs: Knobs,
        kinds: &Kinds,
        stats: &Stats,
        name: &str,
    ) -> Result<Self, Error> {
        let about = format!("Fitted to {}, with the scene {}.", stats.file, scenario.name);
        let profile = knobs.applied_to(
            scenario.profile(),
            kinds,
            &Source::Fitted(format!("the mean frame of {}", stats.file)),
        );
        let mut scenario = scenario.clone();
        let text = scenario.set_profile(name, &profile, &about)?;
        let (mut run, mut before_jitter) = (Run::start(scenario)?, Vec::new());
        while !run.is_over() {
            before_jitter.push(run.next_frame().record.before_jitter);
        }
        run.outcome()?;
        Ok(Self { knobs, profile, text, summary: run.summary(), before_jitter })
    }

    /// The factors that should give a mean frame of `wanted_ms`.
    fn knobs_for(&self, wanted_ms: f64, kinds: &Kinds) -> Result<Knobs, Error> {
        let Summary { meters, frame_ms, .. } = &self.summary;
        let sample = frame_ms.mean / framelab_study::statistics::mean_ms(&self.before_jitter);
        let time_of = |group| -> f64 {
            meters
                .iter()
                .filter(|(name, _)| kinds.is_any(name, group))
                .map(|(_, line)| sample * line.cost.modelled_ms_per_frame)
                .sum()
        };
        let (drawing, timed) = (time_of(DRAWING), time_of(TIMED));
        if drawing <= 0.0 || drawing.is_nan() {
            return Err(Error::input(
                "--profile",
                "drawing costs nothing in it, so there is no price to scale",
            ));
        }
        let others = (frame_ms.mean - drawing - timed + timed * wanted_ms / frame_ms.mean)
            .max(f64::MIN_POSITIVE);
        let other = (self.knobs.other * (1.0 - LEAST_DRAWING_SHARE) * wanted_ms / others).min(1.0);
        let for_drawing = wanted_ms - others * other / self.knobs.other;
        Ok(Knobs { drawing: self.knobs.drawing * for_drawing / drawing, other, ..self.knobs })
    }

    fn into_calibration(
        self,
        base: &Profile,
        kinds: &Kinds,
        capture: Stats,
        before: Distribution,
    ) -> Calibration {
        let Knobs { drawing, other, jitter: Jitter { spread, spike_chance, spike_size } } =
            self.knobs;
        let (fitted, kept): (Vec<String>, _) =
            base.prices.keys().cloned().partition(|it| base.prices[it] != self.profile.prices[it]);
        let (ours, theirs) = (self.summary.frame_ms, capture.frame_ms);
        let pairs = [("mean", ours.mean, theirs.mean), ("p99", ours.p99, theirs.p99)];
        let misses = pairs.into_iter().zip(TOLERATED_MISS).filter_map(|((figure, ours, theirs), most)| {
            let miss = ratio(100.0 * (ours - theirs), theirs);
            (miss.abs() > most).then(|| format!("the fit misses the {figure} by {miss:+.0}%; do the scene and its flags match what you played?"))
        });
        let scaled = (other < 1.0).then(|| {
            "the capture is quicker than this scene would be with no drawing at all, so every other time was scaled \
             too. If you captured without the Kirby mod, pass --hero asleep".to_owned()
        });
        let ours = self.summary.collections_per_min;
        let theirs = capture
            .stutter
            .map(|beat| 60.0 / beat.period_s)
            .filter(|it| (it - ours).abs() > 0.25 * it);
        let beat = theirs.map(|theirs| format!(
            "the capture stutters {theirs:.0} times a minute, and the fitted scene collects {ours:.0} times. Garbage \
             is not fitted; declare your mod's hooks, or set `heaps` in the profile"
        ));
        Calibration {
            format_version: FORMAT_VERSION,
            profile: String::new(),
            warnings: scaled
                .into_iter()
                .chain(misses)
                .chain(beat)
                .chain(self.summary.warnings.clone())
                .collect(),
            capture,
            before,
            summary: self.summary,
            drawing_factor: rounded(drawing),
            other_factor: rounded(other),
            jitter: FittedJitter { spread, spike_chance, spike_size },
            drawing: fitted.iter().filter(|it| kinds.is_any(it, DRAWING)).cloned().collect(),
            fitted,
            kept,
            text: self.text,
        }
    }
}
