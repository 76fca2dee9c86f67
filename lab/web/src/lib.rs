//! framelab's simulation for a browser. A page's worker sends one request as JSON, and gets one reply.
//!
//! `./build` compiles this crate into the module that `framelab lesson --out` writes. The module holds no
//! lesson: a page sends its own, so a change of wording needs no new module.

mod build;
#[cfg(target_arch = "wasm32")]
#[expect(unsafe_code, reason = "the module's functions are exported by name")]
mod exports;
mod game;

use framelab_pages::lesson::{Lesson, Trials, Values};
use framelab_scenarios::{Catalogue, Scenario};
use framelab_study::{Error, InProcess, Job, Runner, Summary, break_even};
use serde::Deserialize;
use serde_json::{Value, json};

use build::Build;
use game::{Game, Tick};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Request {
    /// The summary of a scenario's text, or of a built-in scene.
    Run {
        scenario: String,
    },
    /// The sentences that a report of the build would open with.
    Answer {
        build: Build,
    },
    /// A lesson's figures and charts at these positions of its controls.
    Experiment {
        lesson: Box<Lesson>,
        values: Values,
    },
    StartBuild {
        build: Build,
    },
    StartLesson {
        lesson: Box<Lesson>,
        values: Values,
        side: usize,
    },
    Tick(Tick),
}

/// What one worker keeps between requests.
#[derive(Default)]
pub struct Server {
    game: Option<Game>,
    trials: Trials,
}

impl Server {
    /// The reply to `request`, as JSON: `{"result": ...}`, or `{"error": "..."}` if it is refused.
    pub fn serve(&mut self, request: &[u8]) -> Vec<u8> {
        let request = serde_json::from_slice(request).map_err(|it| Error::input("the request", it));
        let reply = match request.and_then(|it| self.answer(it)) {
            Ok(result) => json!({ "result": result }),
            Err(error) => json!({ "error": error.to_string() }),
        };
        reply.to_string().into_bytes()
    }

    /// The game's picture as of the last tick: red, green, blue and alpha for each pixel.
    pub fn picture(&self) -> &[u8] {
        self.game.as_ref().map_or(&[], Game::picture)
    }

    fn answer(&mut self, request: Request) -> Result<Value, Error> {
        Ok(match request {
            Request::Run { scenario } => {
                let is_scene =
                    Catalogue::Scenes.entries().iter().any(|it| it.name == scenario.trim());
                let parsed = if is_scene {
                    Scenario::load(scenario.trim())
                } else {
                    Scenario::parse("stdin", &scenario)
                };
                json!(summary(parsed?)?)
            }
            Request::Answer { build } => {
                json!(Vec::from_iter(summary(build.scenario()?)?.answer.sentences()))
            }
            Request::Experiment { lesson, values } => {
                json!(lesson.outcome(&values, &mut self.trials)?)
            }
            Request::StartBuild { build } => self.start(build.scenario()?, build.command())?,
            Request::StartLesson { lesson, values, side } => {
                let text = lesson.scenarios(&values).into_iter().nth(side).unwrap_or_default();
                self.start(Scenario::parse("lesson", &text)?, String::new())?
            }
            Request::Tick(tick) => json!(self.game.as_mut().map(|it| it.tick(&tick)).transpose()?),
        })
    }

    fn start(&mut self, scenario: Scenario, command: String) -> Result<Value, Error> {
        build::check_runs_in_browser(&scenario)?;
        let budget_mb = scenario.profile().heaps.young_budget_bytes as f64 / 1e6;
        let game = self.game.insert(Game::start(scenario)?);
        Ok(json!({ "command": command, "budgetMb": budget_mb, "warnings": game.warnings() }))
    }
}

/// As `framelab run` makes it.
fn summary(scenario: Scenario) -> Result<Summary, Error> {
    build::check_runs_in_browser(&scenario)?;
    let mut summary =
        InProcess.run_all("", &[Job::new(&scenario.name, scenario.clone())])?.remove(0).summary;
    summary.set_break_even(break_even(&scenario, &summary, &InProcess)?);
    Ok(summary)
}
