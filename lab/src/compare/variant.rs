//! What `--try` means.

use std::fmt::Display;
use std::path::Path;

use framelab_scenarios::{
    Catalogue, Choice, Fix, Fixes, Mod, Overrides, Reference, Scenario, Supposition,
};
use framelab_script::{Bindings, Collector};
use framelab_sim::{UnknownName, WhatIf, same_name};
use indexmap::IndexSet;

use crate::error::Error;
use crate::output::tell;
use crate::run::{Finding, Summary};
use crate::workers::{self, Job};

/// Each takes several runs, and a table may declare thousands of hooks.
const MOST_DEFAULT_VARIANTS: usize = 20;

/// The baseline, with a change.
pub(crate) struct Variant {
    pub(crate) name: String,
    pub(crate) scenario: Scenario,
}

impl Variant {
    /// `name` is a file of overrides, or any fixes, loaders, mods, what-ifs and such files, with commas.
    pub(crate) fn of(baseline: &Scenario, name: &str) -> Result<Self, Error> {
        let refuse = |cause: &dyn Display| Error::input(format!("--try {name}"), cause);
        let (mut scenario, mut mods) = (baseline.clone(), Vec::new());
        // A declared function's name may hold commas of its own.
        let is_declared = |it: Supposition| baseline.mods.iter().any(|own| own.declares(&it.point));
        let is_one_part = Path::new(name).is_file() || name.parse().is_ok_and(is_declared);
        let parts = if is_one_part { vec![name] } else { name.split(',').collect() };
        for part in parts.into_iter().map(str::trim) {
            match Part::named(part).map_err(|cause| refuse(&cause))? {
                Part::Fixes(fixes) => scenario.add_fixes(fixes),
                Part::Mod(found) => mods.push(found),
                Part::Changes(changes) => scenario.apply(*changes)?,
                Part::File => scenario = scenario.overlaid_with(Path::new(part))?,
            }
        }
        let mods = Some(mods).filter(|mods| !mods.is_empty());
        scenario.apply(Overrides { mods, ..Overrides::default() })?;
        if (scenario.clock, scenario.seconds) != (baseline.clock, baseline.seconds) {
            let cause = "a variant needs the baseline's clock and length, or their times mean different things";
            return Err(refuse(&cause));
        }
        Ok(Self { name: name.to_owned(), scenario })
    }

    /// What it supposes and `baseline` does not. Any of that may well change behaviour.
    pub(crate) fn what_ifs(&self, baseline: &Scenario) -> &[Supposition] {
        &self.scenario.what_ifs[baseline.what_ifs.len()..]
    }

    pub(super) fn changes_declared_hooks(&self, baseline: &Scenario) -> bool {
        let tables = |scenario: &Scenario| {
            let declared = scenario.mods.iter().filter(|it| it.is_declared());
            declared.map(|it| it.name().to_owned()).collect::<Vec<_>>()
        };
        let is_declared =
            |it: &Supposition| baseline.mods.iter().any(|own| own.declares(&it.point));
        tables(baseline) != tables(&self.scenario)
            || self.what_ifs(baseline).iter().any(is_declared)
    }

    /// Why its figures may not mean what they seem to. `run` is one of `baseline`.
    pub(super) fn doubts(&self, baseline: &Scenario, run: &Summary) -> Vec<String> {
        let is_idle = |it: &&Supposition| {
            let at_point = run.advice.iter().filter(|advice| same_name(&advice.hook, &it.point));
            let mut costs =
                at_point.filter(|advice| it.only.iter().all(|only| same_name(only, &advice.owner)));
            !costs.any(|advice| match it.what_if {
                WhatIf::Drop => true,
                WhatIf::Lift => advice.finding == Finding::BareDetour,
                WhatIf::Merge => advice.has_second_handler,
            })
        };
        let idle = self.what_ifs(baseline).iter().filter(is_idle).map(|it| {
            let lack = match it.what_if {
                WhatIf::Drop => "such a handler",
                WhatIf::Lift => "a bare detour",
                WhatIf::Merge => "two handlers of one mod",
            };
            format!("{it} changes nothing: in the baseline, no call of that point meets {lack}")
        });
        let pace = (self.scenario.pace != baseline.pace).then(|| {
            format!("{} has another pace, so its frames hold more or fewer steps", self.name)
        });
        idle.chain(pace).collect()
    }
}

/// One word of a variant's name.
enum Part {
    Fixes(Fixes),
    Mod(Mod),
    Changes(Box<Overrides>),
    File,
}

impl Part {
    fn named(word: &str) -> Result<Self, String> {
        let path = Path::new(word);
        let change = |changes| Self::Changes(Box::new(changes));
        let registered = Mod::registered();
        let is_what_if = word.parse::<Supposition>().is_ok();
        if !is_what_if
            && (Mod::is_file(word) || registered.iter().any(|it| same_name(it.name(), word)))
        {
            return Mod::named(word).map(Self::Mod).map_err(|error| error.to_string());
        } else if path.is_file()
            || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron"))
        {
            return Ok(Self::File);
        } else if let Some((count, _)) = word
            .rsplit_once(['-', '_'])
            .filter(|(_, it)| ["thread", "threads"].iter().any(|name| same_name(name, it)))
        {
            return Ok(change(Overrides {
                script_threads: Some(count.parse()?),
                ..Overrides::default()
            }));
        } else if word.contains(':') {
            return Ok(change(Overrides { what_ifs: vec![word.parse()?], ..Overrides::default() }));
        } else if let Ok(Reference::BuiltIn { name, .. }) = Catalogue::Profiles.refer(word) {
            return Err(format!(
                "that is a profile; pass --profile {name}, or try a file that holds (profile: {name:?})"
            ));
        }
        let mut named: Vec<(&str, Self)> = Vec::new();
        named.extend(Fixes::names().map(|(name, fixes)| (name as &str, Self::Fixes(fixes))));
        for entry in Catalogue::Loaders.entries() {
            let loader = Catalogue::Loaders.refer(entry.name).ok();
            named.push((entry.name, change(Overrides { loader, ..Overrides::default() })));
        }
        for &(name, bindings) in Bindings::ALL {
            named.push((
                name,
                change(Overrides { bindings: Some(bindings), ..Overrides::default() }),
            ));
        }
        for (name, collector) in [("paced-gc", Collector::Paced), ("auto-gc", Collector::Auto)] {
            named.push((
                name,
                change(Overrides { lua_gc: Some(collector), ..Overrides::default() }),
            ));
        }
        named.extend(registered.iter().map(|it| (it.name(), Self::Mod(it.clone()))));
        UnknownName::choose("variant", word, named).map_err(|unknown| unknown.to_string())
    }
}

/// What to try when the user does not say: the four fixes, or the what-ifs of their own mods.
pub(crate) fn default_variants(baseline: &Scenario) -> Result<Vec<String>, Error> {
    if baseline.mods.is_empty() {
        return Ok(Fixes::FOUR.iter().map(Fix::name).chain(["four"]).map(str::to_owned).collect());
    }
    let job = Job { name: "baseline".to_owned(), scenario: baseline.clone(), out: None };
    let advice = workers::run_all("finding hooks", &[job], 1)?.remove(0).advice;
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
    if names.len() > MOST_DEFAULT_VARIANTS {
        tell(format_args!(
            "Trying the dearest {MOST_DEFAULT_VARIANTS} of {} what-ifs; --try names any other.",
            names.len()
        ));
    }
    Ok(names.into_iter().take(MOST_DEFAULT_VARIANTS).collect())
}

/// `scenario`, changed as the `--try` of a single run asks. A `seed` that was typed wins over the
/// variant's, so that the command which a sweep gives for a seed plays that seed.
pub(crate) fn tried(
    scenario: Scenario,
    name: Option<&str>,
    seed: Option<u64>,
) -> Result<Scenario, Error> {
    let Some(name) = name else { return Ok(scenario) };
    let mut changed = Variant::of(&scenario, name)?.scenario;
    changed.seed = seed.unwrap_or(changed.seed);
    Ok(changed)
}
