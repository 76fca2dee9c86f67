//! One run of the scene on a trial profile, and the factors to try next.

use framelab_scenarios::Scenario;
use framelab_sim::{Jitter, MeterKind, MeterTally, Nanos, Profile, Source};
use framelab_study::statistics::rounded;
use framelab_study::{Error, Run, Summary};

/// No machine draws for nothing. If drawing would have to take less, all other work is scaled too.
const LEAST_DRAWING_SHARE: f64 = 0.03;
pub(super) const DRAWING: [MeterKind; 2] = [MeterKind::Drawing, MeterKind::Pixels];
/// Work that comes so many times a second, whatever the frame rate.
const TIMED: [MeterKind; 2] = [MeterKind::Guest, MeterKind::FixedStep];

/// What the fit may change.
#[derive(Clone, Copy)]
pub(super) struct Knobs {
    pub(super) drawing: f64,
    pub(super) other: f64,
    pub(super) jitter: Jitter,
    /// The factor on the mods' own time.
    pub(super) mod_time: f64,
}

/// One run of the scene.
pub(super) struct Trial {
    pub(super) knobs: Knobs,
    pub(super) profile: Profile,
    pub(super) summary: Summary,
    pub(super) before_jitter: Vec<Nanos>,
}

/// The kind of each of the scene's meters.
pub(super) struct Kinds(pub(super) Vec<MeterTally>);

impl Kinds {
    pub(super) fn is_any(&self, meter: &str, kinds: [MeterKind; 2]) -> bool {
        self.0.iter().any(|it| it.name == meter && kinds.contains(&it.kind))
    }
}

impl Knobs {
    fn applied_to(self, base: &Profile, kinds: &Kinds, source: &Source) -> Profile {
        let mut profile = Profile {
            jitter: self.jitter,
            mod_time_factor: rounded(self.mod_time),
            caveat: None,
            ..base.clone()
        };
        for (meter, price) in &mut profile.prices {
            let factor = if kinds.is_any(meter, DRAWING) { self.drawing } else { self.other };
            if factor != 1.0 && price.us > 0.0 {
                // The ledger counts in picoseconds.
                price.set_us(rounded(price.us * factor));
                price.source = source.clone();
            }
        }
        profile
    }
}

impl Trial {
    pub(super) fn run(
        scenario: &Scenario,
        knobs: Knobs,
        kinds: &Kinds,
        capture: &str,
        name: &str,
    ) -> Result<Self, Error> {
        let profile = knobs.applied_to(
            &scenario.profile(),
            kinds,
            &Source::Fitted(format!("the mean frame of {capture}")),
        );
        let mut scenario = scenario.clone();
        scenario.set_profile(name, &profile, "")?;
        let (mut run, mut before_jitter) = (Run::start(scenario)?, Vec::new());
        while !run.is_over() {
            before_jitter.push(run.next_frame().record.before_jitter);
        }
        run.outcome()?;
        Ok(Self { knobs, profile, summary: run.summary(), before_jitter })
    }

    /// The factors that should give a mean frame of `wanted_ms`.
    pub(super) fn knobs_for(&self, wanted_ms: f64, kinds: &Kinds) -> Result<Knobs, Error> {
        let Summary { meters, frame_ms, .. } = &self.summary;
        let jitter_factor =
            frame_ms.mean / framelab_study::statistics::mean_ms(&self.before_jitter);
        let time_of = |group| -> f64 {
            meters
                .iter()
                .filter(|(name, _)| kinds.is_any(name, group))
                .map(|(_, line)| jitter_factor * line.cost.modelled_ms_per_frame)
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
}
