//! The order in which a level is made, in slices that a loading screen can be drawn between.

use std::sync::Arc;

use crate::draft::Draft;
use crate::fitting::{Fitter, Outcome};
use crate::furnish::{self, enemies, lights, scenery};
use crate::layout::Placement;
use crate::random::{derive_seed, stream};
use crate::template::Template;
use crate::{Biome, GenerateError, Level, Restart, Work, builder, graph, nav, validate};

/// The limit on attempts is a count, not a time, so that a plan fails on every machine or on none.
const MAX_ATTEMPTS: usize = 16;

/// The steps that follow the fitting, each with the name of the checkpoint after it.
const BUILD_STEPS: &[(&str, fn(&mut Draft, &mut Work))] = &[
    ("rooms", builder::lay_rooms),
    ("passages", builder::dig_passages),
    ("builder", builder::finish),
    ("doors", furnish::place_doors),
    ("fixtures", furnish::place_marked),
    ("floors", furnish::find_free_floor),
    ("enemies", enemies::place),
    ("props", furnish::scatter_props),
    ("lights", lights::place),
    ("scenery", scenery::scatter),
];

/// Makes the level that `seed` gives of `biome`, all at once.
pub fn generate(biome: &Biome, seed: u64) -> Result<Level, GenerateError> {
    let mut generator = Generator::new(biome.clone(), seed);
    loop {
        if let Slice::Done(level) = generator.advance()? {
            return Ok(*level);
        }
    }
}

/// The result of one call of [`Generator::advance`].
#[derive(Clone, Debug, PartialEq)]
pub enum Slice {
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
    /// The level so far, and the index of the next of [`BUILD_STEPS`].
    Building(Box<Draft>, usize),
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
    pub fn advance(&mut self) -> Result<Slice, GenerateError> {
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
                Outcome::Fitted(rooms) => ("fitting", Stage::Map(fitter.nodes, rooms)),
                Outcome::Stuck(node) => {
                    self.restart(&fitter.nodes[node], fitter.cause())?;
                    ("restart", Stage::Graph)
                }
            },
            Stage::Map(nodes, rooms) => {
                let restarts = std::mem::take(&mut self.restarts);
                let draft =
                    Draft::new(self.biome.clone(), nodes, rooms, self.seed, restarts, &mut work);
                ("map", Stage::Building(Box::new(draft), 0))
            }
            Stage::Building(mut draft, index) => match BUILD_STEPS.get(index) {
                Some(&(name, step)) => {
                    step(&mut draft, &mut work);
                    (name, Stage::Building(draft, index + 1))
                }
                None => {
                    validate::check_contents(&draft.level)?;
                    work.cells_visited = nav::check(&draft.level)?.cells_visited;
                    ("check", Stage::Checked(Box::new(draft.level)))
                }
            },
            Stage::Checked(level) => return Ok(Slice::Done(level)),
            Stage::Finished => return Err(GenerateError::Finished),
        };
        self.stage = next;
        Ok(Slice::Checkpoint { name, work })
    }

    fn restart(&mut self, stuck: &graph::Node, cause: String) -> Result<(), GenerateError> {
        let reason = format!("no room would fit {stuck}: {cause}");
        self.restarts.push(Restart { seed: self.seed, reason });
        if self.restarts.len() == MAX_ATTEMPTS {
            let attempts = MAX_ATTEMPTS as u32;
            return Err(GenerateError::NoFit { node: stuck.to_string(), cause, attempts });
        }
        self.seed = derive_seed(self.seed, "restart");
        Ok(())
    }
}
