//! Warns of loop settings that do nothing as they are given, or that slow the game.

use framelab_sim::{Clock, LoopSettings, Pace, Timestep};

use crate::Scenario;

impl Scenario {
    pub(crate) fn loop_warnings(&self) -> impl Iterator<Item = String> {
        let settings = self.tuned().game_loop;
        let idle = self.set.0.iter().filter_map(move |it| {
            Some(format!("{it} changes nothing {}", self.why_idle(it.path.name(), &settings)?))
        });
        idle.chain(too_slow_a_pace(&settings, self.pace))
    }

    /// A default asks for no change, so it gets no warning.
    fn why_idle(&self, path: &str, settings: &LoopSettings) -> Option<&'static str> {
        let usual = LoopSettings::default();
        let if_variable = (settings.timestep == Timestep::Variable)
            .then_some("under a variable timestep, where each frame is one step");
        match path {
            "loop.step_hz" if settings.step_rate != usual.step_rate => if_variable,
            "loop.max_steps" if settings.max_steps != usual.max_steps => if_variable,
            "loop.interpolate" if settings.interpolates != usual.interpolates => if_variable,
            "loop.buffers"
                if settings.buffers != usual.buffers && !matches!(self.pace, Pace::Vsync(_)) =>
            {
                Some("without vsync; add --pace vsync:60")
            }
            "prices.level.fixed_step.us" if self.clock == Clock::Wall => {
                Some("in a measured step, as the clock is wall")
            }
            _ => None,
        }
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
