//! A variant: the build that is set against a baseline.

use framelab_scenarios::{Fix, Fixes, Scenario, WhatIf};
use framelab_sim::{WhatIf as WhatIfKind, same_name};
use indexmap::IndexSet;

use crate::{Error, Finding, Job, Runner, Summary};

/// The baseline, with a change.
pub struct Variant {
    pub name: String,
    pub scenario: Scenario,
}

impl Variant {
    /// The what-ifs that it adds to `baseline`'s. Each of them may change behaviour.
    pub fn what_ifs(&self, baseline: &Scenario) -> &[WhatIf] {
        &self.scenario.what_ifs[baseline.what_ifs.len()..]
    }

    pub(super) fn changes_declared_hooks(&self, baseline: &Scenario) -> bool {
        let tables = |scenario: &Scenario| {
            let declared = scenario.mods.iter().filter(|it| it.is_declared());
            declared.map(|it| it.name().to_owned()).collect::<Vec<_>>()
        };
        let is_declared = |it: &WhatIf| baseline.mods.iter().any(|own| own.declares(&it.point));
        tables(baseline) != tables(&self.scenario)
            || self.what_ifs(baseline).iter().any(is_declared)
    }

    /// Why its figures may mislead. `run` is a run of `baseline`.
    pub(super) fn warnings(&self, baseline: &Scenario, run: &Summary) -> Vec<String> {
        let is_idle = |it: &&WhatIf| {
            let at_point = run.advice.iter().filter(|advice| same_name(&advice.hook, &it.point));
            let mut costs =
                at_point.filter(|advice| it.only.iter().all(|only| same_name(only, &advice.owner)));
            !costs.any(|advice| match it.kind {
                WhatIfKind::Drop => true,
                WhatIfKind::Lift => advice.finding == Finding::BareDetour,
                WhatIfKind::Merge => advice.has_second_handler,
            })
        };
        let idle = self.what_ifs(baseline).iter().filter(is_idle).map(|it| {
            let lack = match it.kind {
                WhatIfKind::Drop => "such a handler",
                WhatIfKind::Lift => "a bare detour",
                WhatIfKind::Merge => "two handlers of one mod",
            };
            format!("{it} changes nothing: in the baseline, no call of that point meets {lack}")
        });
        let pace = (self.scenario.pace != baseline.pace).then(|| {
            format!("{} has another pace, so its frames hold more or fewer steps", self.name)
        });
        idle.chain(pace).collect()
    }
}

/// What to try when the user does not say: the four fixes, or else the what-ifs of the user's
/// own mods, the most expensive hook first.
pub fn default_variants(baseline: &Scenario, runner: &impl Runner) -> Result<Vec<String>, Error> {
    if baseline.mods.is_empty() {
        return Ok(Fixes::FOUR.iter().map(Fix::name).chain(["four"]).map(str::to_owned).collect());
    }
    let job = Job::new("baseline", baseline.clone());
    let advice = runner.run_all("finding hooks", &[job])?.remove(0).summary.advice;
    let mut names = IndexSet::new();
    for advice in advice.iter().filter(|it| baseline.mods.iter().any(|own| own.name() == it.owner))
    {
        names.insert(advice.what_if.clone());
        names.extend(advice.has_second_handler.then(|| format!("merge:{}", advice.hook)));
    }
    if names.is_empty() {
        let cause = "no call in this scene crosses a hook of that mod, so it has no what-ifs; name \
                     a variant with --try";
        return Err(Error::input("--mod", cause));
    }
    Ok(names.into_iter().collect())
}
