//! Playing a lesson's scenarios, and keeping what its figures and charts are made from.

use std::collections::HashMap;
use std::rc::Rc;

use framelab_mobs::{Body, Campaign, LevelClock, Load, Roster, TheHero, drawn_at};
use framelab_scenarios::{Change, Scenario};
use framelab_study::{Error, Frame, Run, Slice};

/// A page's controls have more positions than its memory should hold.
const MOST_KEPT: usize = 64;

/// One frame, and the world as it left it.
pub(super) struct Sample {
    pub(super) frame: Frame,
    /// The hero's feet in the physics, and where they are drawn.
    pub(super) body: [f32; 2],
    pub(super) sprite: [f32; 2],
    /// What is left in the accumulator, in steps.
    pub(super) remainder: f32,
    pub(super) calls: u64,
    /// The values of the Lua variables that the lesson watches.
    pub(super) variables: Vec<f64>,
}

/// A finished run.
pub(super) struct Trial {
    pub(super) summary: serde_json::Value,
    pub(super) samples: Vec<Sample>,
    pub(super) entities: usize,
    /// The first level that was loaded during the run.
    pub(super) load: Load,
    /// The last frame that had one fixed step and no collection.
    pub(super) usual_frame: Vec<Slice>,
    /// The error of its mod, which a lesson may be about.
    pub(super) failure: Option<String>,
}

/// The runs so far, by their scenarios. Moving a control often leaves one side as it was.
#[derive(Default)]
pub struct Trials(HashMap<String, Rc<Trial>>);

impl Trials {
    pub(super) fn of(&mut self, scenario: &str, variables: &[&str]) -> Result<Rc<Trial>, Error> {
        if let Some(known) = self.0.get(scenario) {
            return Ok(known.clone());
        } else if self.0.len() == MOST_KEPT {
            self.0.clear();
        }
        let trial = Rc::new(Trial::play(scenario, variables)?);
        self.0.insert(scenario.to_owned(), trial.clone());
        Ok(trial)
    }
}

impl Trial {
    fn play(scenario: &str, variables: &[&str]) -> Result<Self, Error> {
        let mut run = Run::start(Scenario::parse("lesson", scenario)?)?;
        let (mut samples, mut usual_frame) = (Vec::new(), Vec::new());
        while !run.is_over() {
            let frame = run.next_frame();
            if frame.fixed_steps == 1 && frame.record.collections == 0 {
                usual_frame = Slice::of_last_frame(run.ledger());
            }
            samples.push(Sample::of(frame, &mut run, variables)?);
        }
        let (summary, entities) = (run.summary(), run.world().resource::<Roster>().members().len());
        let failure = summary.error().map(|it| it.lines().next().unwrap_or(it).to_owned());
        let loads = run.world().get_resource::<Campaign>().map(Campaign::loads);
        let load = loads.and_then(<[Load]>::first).cloned().unwrap_or_default();
        let summary = serde_json::json!(summary);
        Ok(Self { summary, samples, entities, load, usual_frame, failure })
    }

    /// The frames that start from `from` and before `until`, in seconds.
    pub(super) fn between(&self, from: f64, until: f64) -> &[Sample] {
        let index =
            |time| self.samples.partition_point(|it| it.frame.record.start.seconds() < time);
        &self.samples[index(from)..index(until).max(index(from))]
    }
}

impl Sample {
    fn of(frame: Frame, run: &mut Run, variables: &[&str]) -> Result<Self, Error> {
        let calls = run.ledger().find_meter("host.call").map_or(0, |it| run.ledger().in_frame(it));
        let value = |name: &&str| {
            let text =
                Change::Evaluate { name: None, code: (*name).to_owned() }.make(run.world_mut());
            text.map(|it| it.parse().unwrap_or_default()).map_err(Error::RunFailed)
        };
        let variables = variables.iter().map(value).collect::<Result<_, _>>()?;
        let (world, hero) = (run.world(), run.world().resource::<TheHero>().0);
        let [body, sprite] = [world.get::<Body>(hero).map(Body::feet), drawn_at(world, hero)]
            .map(|it| it.unwrap_or_default().to_array());
        Ok(Self {
            frame,
            body,
            sprite,
            remainder: world.resource::<LevelClock>().accumulated_fraction(),
            calls,
            variables,
        })
    }
}
