//! The order in which a level is made, in slices that a loading screen can be drawn between.

use std::sync::Arc;

use crate::fitting::{Fitter, Outcome};
use crate::furnish::{self, enemies, fixtures, lights, props, scenery};
use crate::layout::Placement;
use crate::random::{derive_seed, stream};
use crate::site::Site;
use crate::template::Template;
use crate::{Biome, GenerateError, Level, Restart, Work, builder, graph, nav};

/// A count, not a time, so that a plan is impossible on every machine or on none.
const MAX_ATTEMPTS: usize = 16;

/// What is done once the rooms are fitted, each under the name of the checkpoint after it.
const BUILD_STEPS: &[(&str, fn(&mut Site, &mut Work))] = &[
    ("rooms", builder::lay_rooms),
    ("passages", builder::dig_passages),
    ("builder", builder::finish),
    ("doors", fixtures::hang_doors),
    ("fixtures", fixtures::place_marked),
    ("floors", furnish::survey_floors),
    ("enemies", enemies::place),
    ("props", props::strew),
    ("lights", lights::hang),
    ("scenery", scenery::scatter),
];

/// Makes the level that `seed` gives of `biome`, all at once.
pub fn generate(biome: &Biome, seed: u64) -> Result<Level, GenerateError> {
    let mut generator = Generator::new(biome.clone(), seed);
    loop {
        if let Progress::Done(level) = generator.advance()? {
            return Ok(*level);
        }
    }
}

/// What one call of [`Generator::advance`] came to.
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    /// There is more to do.
    Checkpoint {
        /// The slice just done. In order: `templates`, `graph`, `fitting` (once or more), `map`,
        /// `rooms`, `passages`, `builder`, `doors`, `fixtures`, `floors`, `enemies`, `props`,
        /// `lights`, `scenery` and `check`. A fitting that is given up ends in `restart`, and
        /// `graph` comes again.
        name: &'static str,
        /// What that slice did.
        work: Work,
    },
    /// The level. The call that gives it does no other work.
    Done(Box<Level>),
}

/// Makes one level, a slice at a time.
pub struct Generator {
    biome: Arc<Biome>,
    /// The seed of the present attempt.
    seed: u64,
    templates: Vec<Arc<Template>>,
    restarts: Vec<Restart>,
    stage: Stage,
}

enum Stage {
    Templates,
    Graph,
    Fitting(Box<Fitter>),
    Map(Vec<graph::Node>, Vec<Placement>),
    /// With the index of the next of [`BUILD_STEPS`].
    Building(Box<Site>, usize),
    Checked(Box<Level>),
    Finished,
}

impl Generator {
    /// A generator that has done nothing yet. Its first slice validates the biome.
    pub fn new(biome: impl Into<Arc<Biome>>, seed: u64) -> Self {
        Self {
            biome: biome.into(),
            seed,
            templates: Vec::new(),
            restarts: Vec::new(),
            stage: Stage::Templates,
        }
    }

    /// Does the next slice. After the level or an error, it gives [`GenerateError::Finished`].
    pub fn advance(&mut self) -> Result<Progress, GenerateError> {
        let mut work = Work::default();
        let (name, next) = match std::mem::replace(&mut self.stage, Stage::Finished) {
            Stage::Templates => {
                self.templates = self.biome.templates()?;
                work.cells_visited =
                    self.templates.iter().map(|room| room.tiles.area().cell_count()).sum();
                ("templates", Stage::Graph)
            }
            Stage::Graph => {
                let nodes = graph::draw(&self.biome.plan, stream(self.seed, "graph"));
                work.things_placed = nodes.len() as u64;
                let fitter =
                    Fitter::new(nodes, self.templates.clone(), stream(self.seed, "fitting"));
                ("graph", Stage::Fitting(Box::new(fitter)))
            }
            Stage::Fitting(mut fitter) => match fitter.advance(&self.biome.plan, &mut work) {
                Outcome::Unfinished => ("fitting", Stage::Fitting(fitter)),
                Outcome::Fitted(rooms) => ("fitting", Stage::Map(fitter.nodes().to_vec(), rooms)),
                Outcome::Stuck(node) => {
                    self.restart(&fitter.nodes()[node], fitter.cause())?;
                    ("restart", Stage::Graph)
                }
            },
            Stage::Map(nodes, rooms) => {
                let restarts = std::mem::take(&mut self.restarts);
                let site =
                    Site::new(self.biome.clone(), nodes, rooms, self.seed, restarts, &mut work);
                ("map", Stage::Building(Box::new(site), 0))
            }
            Stage::Building(mut site, index) => match BUILD_STEPS.get(index) {
                Some(&(name, step)) => {
                    step(&mut site, &mut work);
                    (name, Stage::Building(site, index + 1))
                }
                None => {
                    crate::biome::check_contents(&site.level)?;
                    work.cells_visited = nav::check(&site.level)?.cells_visited;
                    ("check", Stage::Checked(Box::new(site.level)))
                }
            },
            Stage::Checked(level) => return Ok(Progress::Done(level)),
            Stage::Finished => return Err(GenerateError::Finished),
        };
        self.stage = next;
        Ok(Progress::Checkpoint { name, work })
    }

    fn restart(&mut self, stuck: &graph::Node, cause: String) -> Result<(), GenerateError> {
        let reason = format!("no room would fit {stuck}: {cause}");
        self.restarts.push(Restart { seed: self.seed, reason });
        if self.restarts.len() == MAX_ATTEMPTS {
            return Err(GenerateError::NoFit {
                node: stuck.to_string(),
                cause,
                attempts: MAX_ATTEMPTS as u32,
            });
        }
        self.seed = derive_seed(self.seed, "restart");
        Ok(())
    }
}
