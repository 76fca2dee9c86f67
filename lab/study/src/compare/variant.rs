//! A variant: the build that is set against a baseline.

use framelab_scenarios::{Fix, Fixes, HeroChoice, Mod, Scenario, WhatIf};
use framelab_sim::{WhatIf as WhatIfKind, same_name};
use indexmap::IndexSet;

use crate::{Advice, Error, Finding, Job, Runner, Summary};

/// A Lua mod that allocates less in a frame makes no garbage to speak of.
const LEAST_LUA_BYTES: f64 = 100.0;

/// The baseline, with a change.
pub struct Variant {
    pub name: String,
    /// What it changes, in a line.
    pub about: String,
    pub scenario: Scenario,
}

impl Variant {
    /// The what-ifs that it adds to `baseline`'s. Each of them may change behaviour.
    pub fn what_ifs(&self, baseline: &Scenario) -> &[WhatIf] {
        &self.scenario.what_ifs[baseline.what_ifs.len()..]
    }

    /// Whether it sets a parameter that decides what is played.
    pub(super) fn is_another_game(&self, baseline: &Scenario) -> bool {
        let mut own = self.scenario.set.0.iter().filter(|it| !baseline.set.0.contains(it));
        own.any(|it| it.path.decides_the_game())
    }

    /// Its real changes alone, if it has both those and what-ifs.
    pub(super) fn without_what_ifs(&self, baseline: &Scenario) -> Option<Scenario> {
        let mut real = self.scenario.clone();
        real.what_ifs.truncate(baseline.what_ifs.len());
        let is_mixed = !self.what_ifs(baseline).is_empty()
            && !self.is_another_game(baseline)
            && real.to_one_file() != baseline.to_one_file();
        is_mixed.then_some(real)
    }

    pub(super) fn changes_declared_hooks(&self, baseline: &Scenario) -> bool {
        let tables = |scenario: &Scenario| {
            let declared = scenario.mods.iter().filter(|it| it.is_declared());
            declared.map(|it| it.name().to_owned()).collect::<Vec<_>>()
        };
        let is_declared = |it: &WhatIf| {
            let is_its_event = |own: &Mod| {
                it.point.is_empty() && it.only.iter().any(|it| same_name(it, own.name()))
            };
            baseline
                .mods
                .iter()
                .any(|own| own.declares(&it.point) || own.is_declared() && is_its_event(own))
        };
        tables(baseline) != tables(&self.scenario)
            || self.what_ifs(baseline).iter().any(is_declared)
    }

    /// Why its figures may mislead. `run` is a run of `baseline`.
    pub(super) fn warnings(&self, baseline: &Scenario, run: &Summary) -> Vec<String> {
        let idle = self.what_ifs(baseline).iter().filter_map(|it| {
            let target = if it.point.is_empty() {
                format!("@{}", it.only.as_ref()?)
            } else {
                it.point.clone()
            };
            let mut costs = run.advice.iter().chain(&run.other_costs).filter(|advice| {
                same_name(&advice.hook, &target)
                    && it.only.iter().all(|only| same_name(only, &advice.owner))
            });
            let (is_there, lack) = match it.kind {
                WhatIfKind::Drop => (costs.next().is_some(), "no call meets such a handler"),
                WhatIfKind::Lift => (
                    costs.any(|it| it.finding == Finding::BareDetour),
                    "no call of that point meets a bare detour",
                ),
                WhatIfKind::Merge => (
                    costs.any(|it| it.has_second_handler),
                    "no call of that point meets two handlers of one mod",
                ),
                WhatIfKind::NoGarbage => {
                    (costs.any(|it| makes_own_garbage(it, run)), "it makes no garbage of its own")
                }
                WhatIfKind::Scale(_) | WhatIfKind::Every(_) => (
                    costs
                        .any(|it| it.own_ms_per_frame() > 0.0 || it.own_garbage_kb_per_frame > 0.0),
                    "it has no priced work of its own",
                ),
            };
            (!is_there).then(|| format!("{it} changes nothing: in the baseline, {lack}"))
        });
        let pace = (self.scenario.pace != baseline.pace).then(|| {
            format!("{} has another pace, so its frames hold more or fewer steps", self.name)
        });
        idle.chain(pace).collect()
    }
}

/// Lua's garbage is known only for the whole mod.
fn makes_own_garbage(advice: &Advice, run: &Summary) -> bool {
    let in_lua = run.mods.get(&advice.owner).map_or(0.0, |it| it.lua_bytes_per_frame);
    advice.own_garbage_kb_per_frame > 0.0 || in_lua >= LEAST_LUA_BYTES
}

/// What to try when the user does not say: the four fixes, or else the what-ifs of the user's
/// own mods, the most expensive hook first.
pub fn default_variants(baseline: &Scenario, runner: &impl Runner) -> Result<Vec<String>, Error> {
    if baseline.mods.is_empty() && baseline.hero == HeroChoice::None {
        return Err(Error::input(
            "--hero none",
            "there is no mod to fix; add one with --mod, or name a variant with --try",
        ));
    } else if baseline.mods.is_empty() {
        return Ok(Fixes::FOUR.iter().map(Fix::name).chain(["four"]).map(str::to_owned).collect());
    }
    let job = Job::new("baseline", baseline.clone());
    let run = runner.run_all("finding hooks", &[job])?.remove(0);
    let run = run.unless_a_mod_failed().map_err(|error| error.of_run("baseline"))?.summary;
    let is_own = |it: &&Advice| baseline.mods.iter().any(|own| own.name() == it.owner);
    let (mut names, is_modelled) = (IndexSet::new(), !run.is_measured());
    for advice in run.advice.iter().filter(is_own) {
        let (target, is_slow) = (advice.target(), advice.own_time_matters());
        let does_work = matches!(advice.finding, Finding::Toll | Finding::FrameEvent);
        let is_wasteful = does_work && makes_own_garbage(advice, &run);
        names.insert(advice.what_if.clone());
        names.extend(advice.has_second_handler.then(|| format!("merge:{}", advice.hook)));
        names.extend((is_slow && is_modelled).then(|| format!("scale:{target}=0.5")));
        let is_real = baseline.mods.iter().any(|it| it.is_csharp() && it.name() == advice.owner);
        names.extend(
            (is_wasteful && is_modelled && !is_real).then(|| format!("no-garbage:{target}")),
        );
        names.extend((is_slow || is_wasteful).then(|| format!("every:{target}=4")));
    }
    // If nothing matters, trying the largest cost shows that.
    if names.is_empty() {
        names.extend(run.other_costs.iter().find(is_own).map(|it| it.what_if.clone()));
    }
    if names.is_empty() {
        let cause = "that mod costs nothing in this scene, so it has no what-ifs; name a variant with --try";
        let warnings = run.warnings.iter().map(|warning| format!("\nwarning: {warning}"));
        return Err(Error::input("--mod", cause.to_owned() + &String::from_iter(warnings)));
    }
    Ok(names.into_iter().collect())
}
