//! Telling a mod's cost from the machine's, which takes a capture with the mod off.

use framelab_scenarios::{Fixes, HeroChoice, Scenario};
use framelab_study::statistics::rounded;
use framelab_study::words::figure;
use framelab_study::{Error, Summary};
use serde::Serialize;

use super::trial::{Knobs, Trial};
use super::{CLOSE_ENOUGH, Calibration, MOST_ROUNDS};
use crate::Stats;

/// Two captures of one build differ by about this share of a frame, so a smaller gap is not fitted.
const NOISE: f64 = 0.03;
/// The most that a profile takes.
const LARGEST_FACTOR: f64 = 1_000.0;
/// A profile carries a caveat if its drawing could hide this share of a frame.
const SHARE_WORTH_A_CAVEAT: f64 = 0.1;

/// What the mods add to a frame.
#[derive(Serialize)]
pub struct ModCost {
    /// The capture with the mods off.
    pub capture_off: Stats,
    /// The difference of the two captures' mean frames.
    pub captured_ms: f64,
    /// The same difference in the model, before the mods' own time was fitted.
    pub modelled_ms: f64,
    /// The profile's `mod_time_factor`.
    pub own_time_factor: f64,
    #[serde(skip)]
    has_own_time: bool,
}

impl ModCost {
    pub(super) fn warning(&self) -> Option<String> {
        let gap = self.captured_ms - self.modelled_ms;
        let (captured, modelled) = (figure(self.captured_ms), figure(self.modelled_ms));
        let start = format!(
            "the mod adds {captured} ms to a frame in your captures, and {modelled} ms as it is described"
        );
        if self.own_time_factor != 1.0 {
            Some(format!(
                "{start}. So the profile scales its own time by {}. If you correct its `us`, calibrate again",
                figure(self.own_time_factor)
            ))
        } else {
            let is_large = gap.abs() > NOISE * (self.capture_off.frame_ms.mean + self.captured_ms);
            (is_large && !self.has_own_time).then(|| {
                format!("{start}. It has no time of its own to scale, so that gap is in no profile: give its handlers their `us`, and calibrate again")
            })
        }
    }
}

pub(super) fn without_mods(scenario: &Scenario) -> Result<Scenario, Error> {
    if scenario.is_recording() {
        return Err(Error::input(
            "--mod-off",
            "the scene is a recording, which cannot be played without its mods",
        ));
    }
    let mut bare = scenario.clone();
    (bare.hero, bare.fixes, bare.mods, bare.what_ifs) =
        (HeroChoice::None, Fixes::default(), Vec::new(), Vec::new());
    Ok(bare)
}

fn own_time_ms(run: &Summary) -> f64 {
    run.advice.iter().chain(&run.other_costs).map(|it| it.own_modelled_ms_per_frame).sum()
}

/// Scales the mods' own time until a frame with them takes `wanted_ms`. `off` is the fitted run without them.
pub(super) fn fit(
    off: &Trial,
    wanted_ms: f64,
    capture_off: Stats,
    run_with_mods: impl Fn(Knobs) -> Result<Trial, Error>,
) -> Result<(Trial, ModCost), Error> {
    let mut trial = run_with_mods(off.knobs)?;
    let (modelled_ms, has_own_time) = (
        trial.summary.frame_ms.mean - off.summary.frame_ms.mean,
        own_time_ms(&trial.summary) > 0.0,
    );
    for round in 0..MOST_ROUNDS {
        let (gap, own) = (wanted_ms - trial.summary.frame_ms.mean, own_time_ms(&trial.summary));
        if own <= 0.0 || gap.abs() < wanted_ms * if round == 0 { NOISE } else { CLOSE_ENOUGH } {
            break;
        }
        let mod_time = (trial.knobs.mod_time * (own + gap) / own).clamp(0.0, LARGEST_FACTOR);
        trial = run_with_mods(Knobs { mod_time, ..trial.knobs })?;
    }
    let cost = ModCost {
        captured_ms: rounded(wanted_ms - capture_off.frame_ms.mean),
        modelled_ms: rounded(modelled_ms),
        own_time_factor: rounded(trial.knobs.mod_time),
        capture_off,
        has_own_time,
    };
    Ok((trial, cost))
}

/// What one capture leaves open.
pub(super) struct Doubt {
    pub(super) sentence: String,
    /// For the profile, if so much is open that a comparison on it could mislead.
    pub(super) caveat: Option<String>,
}

/// `None` if the scene has no mod.
pub(super) fn doubt(scenario: &Scenario, fit: &Calibration) -> Option<Doubt> {
    if scenario.mods.is_empty() && scenario.hero == HeroChoice::None {
        return None;
    }
    let frame = fit.summary.frame_ms.mean;
    let drawing = fit.drawing.iter().filter_map(|name| fit.summary.meters.get(name));
    let drawing: f64 = drawing.map(|it| it.cost.modelled_ms_per_frame).sum();
    let added = drawing * (1.0 - 1.0 / fit.drawing_factor);
    let way_out = "To tell them apart, capture the same play with the mod off, and pass that to `calibrate --mod-off`";
    let caveat = (added > SHARE_WORTH_A_CAVEAT * frame && !scenario.mods.is_empty()).then(|| {
        format!(
            "this profile was fitted to one capture, by making drawing {} times as slow. That adds {} ms, or {:.0}% of \
             the frame, which may really be the mod's own time; a fix would then save that much more than is shown. {way_out}",
            figure(fit.drawing_factor),
            figure(added),
            100.0 * added / frame
        )
    });
    let sentence = format!(
        "One capture cannot tell drawing from the mod's own time. Drawing now takes {} of the frame's {} ms, and any \
         of that may really be the mod's. {way_out}.",
        figure(drawing),
        figure(frame)
    );
    Some(Doubt { sentence, caveat })
}
