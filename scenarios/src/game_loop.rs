//! Warns of loop settings that do nothing as they are given, or that slow the game.

use framelab_sim::{LoopSettings, Pace, Timestep};

use crate::Scenario;

impl Scenario {
    pub(crate) fn loop_warnings(&self) -> impl Iterator<Item = String> {
        let settings = self.tuned().game_loop;
        let idle = self.set.0.iter().filter_map(move |it| {
            Some(format!(
                "{it} changes nothing {}",
                why_idle(it.path.name(), &settings, self.pace)?
            ))
        });
        idle.chain(too_slow_a_pace(&settings, self.pace))
    }
}

fn why_idle(path: &str, settings: &LoopSettings, pace: Pace) -> Option<&'static str> {
    match path {
        "loop.step_hz" | "loop.max_steps" | "loop.interpolate"
            if settings.timestep == Timestep::Variable =>
        {
            Some("under a variable timestep, where each frame is one step")
        }
        "loop.buffers" if !matches!(pace, Pace::Vsync(_)) => {
            Some("without vsync; add --pace vsync:60")
        }
        _ => None,
    }
}

fn too_slow_a_pace(settings: &LoopSettings, pace: Pace) -> Option<String> {
    let cap = settings.max_steps.filter(|_| settings.timestep == Timestep::Fixed)?;
    let slowest = settings.step_rate.hertz() / f64::from(cap);
    (pace != Pace::Free && pace.nominal_rate().hertz() < slowest).then(|| {
        format!(
            "below {} frames a second the game slows down, since it caps the fixed steps in a frame",
            (slowest * 1e3).round() / 1e3
        )
    })
}
