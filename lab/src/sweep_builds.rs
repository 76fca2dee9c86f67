//! The start of `sweep`: from its flags to its builds.

use framelab_scenarios::{ConsoleChoice, Scenario};
use framelab_script::OnError;
use framelab_study::{Build, Condition, Error, Grid, Run, budgets};

use crate::flags::{GateFlags, SceneFlags, variant};

/// Makes the baseline and its variants, at any point of a grid.
pub(crate) struct BuildMaker<'a> {
    scene: Scenario,
    /// The arguments of `run` that play `scene`.
    words: Vec<String>,
    variants: &'a [String],
    /// The paths that `--set` was given.
    set: Vec<&'static str>,
}

impl<'a> BuildMaker<'a> {
    pub(crate) fn new(
        name: &str,
        flags: &SceneFlags,
        variants: &'a [String],
    ) -> Result<Self, Error> {
        let mut words = [vec![name.to_owned()], flags.as_typed(&["budget"])].concat();
        let changes = flags.overrides()?;
        let set: Vec<&str> =
            changes.set.iter().flat_map(|it| &it.0).map(|it| it.path.name()).collect();
        if set.contains(&"seed") {
            return Err(Error::input("--set seed", "--seeds gives the seeds"));
        }
        let mut scene = crate::flags::resolve(name, changes)?;
        if scene.console.is_none() && scene.rom_name().is_none() {
            scene.console = Some(ConsoleChoice::Native);
            words.extend(["--console", "native"].map(str::to_owned));
        }
        let is_taken =
            |(at, name): &(usize, &String)| *name == "baseline" || variants[..*at].contains(name);
        if let Some((_, name)) = variants.iter().enumerate().find(is_taken) {
            let cause = "the sweep has a build of that name already";
            return Err(Error::input(format!("--try {name}"), cause));
        }
        Ok(Self { scene, words, variants, set })
    }

    /// Every build of `grid`, and the scenario of each.
    pub(crate) fn builds(&self, grid: &Grid) -> Result<(Vec<Build>, Vec<Scenario>), Error> {
        let mut all = (Vec::new(), Vec::new());
        for point in 0..grid.points() {
            let settings = grid.settings(point);
            let set_flags = settings.iter().flat_map(|it| ["--set".to_owned(), it.clone()]);
            let words: Vec<String> = self.words.iter().cloned().chain(set_flags).collect();
            for (name, scenario) in self.scenarios_at(grid, point)? {
                // Starting a scenario has its mods read their files, which the plan must hold.
                if !scenario.mods.is_empty() && Self::needs_check(grid, point) {
                    Run::checked(&scenario)?;
                }
                let tried = name.into_iter().flat_map(|it| ["--try", it]).map(str::to_owned);
                let words = words.iter().cloned().chain(tried).collect();
                all.extend([(
                    Build::new(&Build::name_at(name, &settings), words, &scenario),
                    scenario,
                )]);
            }
        }
        Ok(all)
    }

    /// Refuses a build that cannot start, and a key that names no figure.
    pub(crate) fn check(
        &self,
        grid: &Grid,
        gate: &GateFlags,
        until: Option<&Condition>,
    ) -> Result<(), Error> {
        if let Some(axis) = grid.0.iter().find(|it| self.set.contains(&it.path.as_str())) {
            return Err(Error::input(
                format!("--set {}", axis.path),
                "the sweep varies that setting",
            ));
        }
        for point in (0..grid.points()).filter(|&point| Self::needs_check(grid, point)) {
            for (name, scenario) in self.scenarios_at(grid, point)? {
                if scenario.is_recording() {
                    let cause =
                        "it is a recording, which replays only on the seed that it was played on";
                    return Err(Error::input(&scenario.name, cause));
                }
                let mut run = Run::checked(&scenario)?;
                run.outcome()?;
                let summary = run.summary();
                until.map(|it| it.figure(&summary)).transpose()?;
                if name.is_some() || gate.baseline.is_some() || self.variants.is_empty() {
                    budgets::check_keys(
                        &[&scenario.budgets[..], &gate.mean_budget].concat(),
                        &summary,
                    )?;
                }
            }
        }
        Ok(())
    }

    /// A start takes a while, and a number that is within its limits cannot keep a run from starting.
    /// So only the first point is started, and each other value that is a word.
    fn needs_check(grid: &Grid, point: usize) -> bool {
        let mut moved = grid.0.iter().zip(grid.places(point)).filter(|(_, place)| *place > 0);
        match (moved.next(), moved.next()) {
            (None, _) => true,
            (Some((axis, place)), None) => {
                axis.assignment(place).is_ok_and(|it| it.number().is_none())
            }
            _ => false,
        }
    }

    /// The baseline at `point`, and then each variant with its name.
    fn scenarios_at(
        &self,
        grid: &Grid,
        point: usize,
    ) -> Result<Vec<(Option<&str>, Scenario)>, Error> {
        let mut baseline = self.scene.clone();
        let places = grid.0.iter().zip(grid.places(point));
        let assignments = places.map(|(axis, place)| axis.assignment(place));
        baseline.assign(
            assignments.collect::<Result<_, _>>().map_err(|it| Error::input("--vary", it))?,
        )?;
        let mut all = vec![(None, baseline.clone())];
        for name in self.variants {
            all.push((Some(name.as_str()), variant(&baseline, name)?.scenario));
        }
        // A mod that is off costs nothing, and would pass any gate.
        all.iter_mut().for_each(|(_, scenario)| scenario.on_lua_error = OnError::Stop);
        Ok(all)
    }
}
