//! Fitting a profile to a capture.
//!
//! A capture holds one number for each frame, so it can settle only two things: one factor for a
//! group of prices, from its mean, and the jitter, from its spread. A second capture, with the mod off,
//! settles a third: the mod's own time.

mod jitter;
mod mod_cost;
mod trial;

use framelab_scenarios::Scenario;
use framelab_sim::{Jitter, JitterSample, Profile, Seed};
use framelab_study::statistics::{Distribution, ratio, rounded};
use framelab_study::{Error, FORMAT_VERSION, Run, Summary};
use serde::Serialize;

use crate::{Capture, Stats};
pub use mod_cost::ModCost;
use trial::{DRAWING, Kinds, Knobs, Trial};

/// The frame rate decides how many steps a frame holds, so each round runs the scene again.
const MOST_ROUNDS: u64 = 8;
const CLOSE_ENOUGH: f64 = 0.002;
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
    /// With a capture of the mod off.
    pub mod_cost: Option<ModCost>,
    /// Without one: how much of the fitted drawing may really be the mod's.
    pub cannot_tell: Option<String>,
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

/// Fits the profile of `scenario` to `capture`, as the file `name`. `mod_off` is a capture of the same
/// play with every mod off.
pub fn calibrate(
    scenario: &Scenario,
    capture: (&Capture, Stats),
    mod_off: Option<(&Capture, Stats)>,
    name: &str,
    show_progress: impl Fn(u64, u64),
) -> Result<Calibration, Error> {
    let kinds = Kinds(Run::start(scenario.clone())?.ledger().meters().collect());
    let fitted_to = mod_off.as_ref().unwrap_or(&capture).1.file.clone();
    let run = |scenario: &Scenario, knobs| Trial::run(scenario, knobs, &kinds, &fitted_to, name);
    let start =
        Knobs { drawing: 1.0, other: 1.0, jitter: scenario.profile().jitter, mod_time: 1.0 };
    let (first, (capture, stats)) = (run(scenario, start)?, capture);
    let before = first.summary.frame_ms;

    let (trial, mod_cost) = match mod_off {
        None => (fit_machine(scenario, capture, first, &kinds, &run, &show_progress)?, None),
        Some((off_capture, off_stats)) => {
            let bare = mod_cost::without_mods(scenario)?;
            let off =
                fit_machine(&bare, off_capture, run(&bare, start)?, &kinds, &run, &show_progress)?;
            let (trial, cost) =
                mod_cost::fit(&off, stats.frame_ms.mean, off_stats, |it| run(scenario, it))?;
            (trial, Some(cost))
        }
    };
    let mut profile = trial.profile.clone();
    let mut calibration = trial.into_calibration(&scenario.profile(), &kinds, stats, before);
    let doubt = mod_cost.is_none().then(|| mod_cost::doubt(scenario, &calibration)).flatten();
    profile.caveat = doubt.as_ref().and_then(|it| it.caveat.clone());
    calibration.warnings.splice(
        ..0,
        profile.caveat.clone().into_iter().chain(mod_cost.iter().flat_map(ModCost::warning)),
    );
    let about =
        format!("Fitted to {}, with the scene {}.", calibration.capture.file, scenario.name);
    let text = scenario.clone().set_profile(name, &profile, &about)?;
    Ok(Calibration {
        profile: name.to_owned(),
        text,
        mod_cost,
        cannot_tell: doubt.map(|it| it.sentence),
        ..calibration
    })
}

/// Fits the prices and the jitter, from `trial` on, so that `scenario` has the frames of `capture`.
fn fit_machine(
    scenario: &Scenario,
    capture: &Capture,
    mut trial: Trial,
    kinds: &Kinds,
    run: &impl Fn(&Scenario, Knobs) -> Result<Trial, Error>,
    show_progress: &impl Fn(u64, u64),
) -> Result<Trial, Error> {
    let (wanted, mean) = (jitter::Shape::of(&capture.times), Stats::of(capture).frame_ms.mean);
    let mut was_close = false;
    for round in 1..MOST_ROUNDS {
        show_progress(round - 1, MOST_ROUNDS);
        let samples = JitterSample::of_frames(Seed(scenario.seed), scenario.jitter_seed);
        let jitter =
            wanted.fit(trial.before_jitter.iter().copied().zip(samples), trial.knobs.jitter);
        trial = run(scenario, Knobs { jitter, ..trial.knobs_for(mean, kinds)? })?;
        // The jitter must have been fitted to a run that had the right mean already.
        let is_close = (trial.summary.frame_ms.mean / mean - 1.0).abs() < CLOSE_ENOUGH;
        if std::mem::replace(&mut was_close, is_close) && is_close {
            break;
        }
    }
    Ok(trial)
}

impl Trial {
    fn into_calibration(
        self,
        base: &Profile,
        kinds: &Kinds,
        capture: Stats,
        before: Distribution,
    ) -> Calibration {
        let Knobs { drawing, other, jitter: Jitter { spread, spike_chance, spike_size }, .. } =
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
             too. If you captured without the Kirby mod, pass --hero none".to_owned()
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
            text: String::new(),
            mod_cost: None,
            cannot_tell: None,
        }
    }
}
