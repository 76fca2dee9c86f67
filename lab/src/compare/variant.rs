//! What `--try` means.

use std::path::Path;

use framelab_scenarios::{Catalogue, Fix, Fixes, Mod, Overrides, Scenario, Supposition};
use framelab_sim::UnknownName;
use indexmap::IndexSet;

use crate::error::Error;
use crate::workers::{self, Job};

/// The baseline, with a change.
pub(crate) struct Variant {
    pub(crate) name: String,
    pub(crate) scenario: Scenario,
    /// It supposes something, and so may well change behaviour.
    pub(crate) is_what_if: bool,
}

impl Variant {
    /// `name` is a file of overrides, or any fixes, loaders, mods, what-ifs and such files, with commas.
    pub(crate) fn of(baseline: &Scenario, name: &str) -> Result<Self, Error> {
        let mut scenario = baseline.clone();
        let parts = if Path::new(name).is_file() { vec![name] } else { name.split(',').collect() };
        let mut mods = Vec::new();
        for part in parts.into_iter().map(str::trim) {
            match Mod::named(part) {
                Ok(found) => mods.push(found),
                Err(_) => scenario = changed(scenario, part, name)?,
            }
        }
        let mods = Some(mods).filter(|mods| !mods.is_empty());
        scenario.apply(Overrides { mods, ..Overrides::default() })?;
        if scenario.clock != baseline.clock {
            let cause =
                "a variant must be on the baseline's clock, or their times mean different things";
            return Err(Error::input(format!("--try {name}"), cause));
        }
        let is_what_if = scenario.what_ifs.len() > baseline.what_ifs.len();
        Ok(Self { name: name.to_owned(), scenario, is_what_if })
    }
}

fn changed(mut scenario: Scenario, part: &str, name: &str) -> Result<Scenario, Error> {
    let refuse = |cause: &dyn std::fmt::Display| Error::input(format!("--try {name}"), cause);
    let path = Path::new(part);
    if path.is_file() || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ron")) {
        return Ok(scenario.overlaid_with(path)?);
    }
    let changes = if part.contains(':') {
        let what_if: Supposition = part.parse().map_err(|cause| refuse(&cause))?;
        Overrides { what_ifs: vec![what_if], ..Overrides::default() }
    } else {
        let fixes = Fixes::names().map(|(name, fixes)| {
            (name, Overrides { fixes: Some(scenario.fixes | fixes), ..Overrides::default() })
        });
        let loaders = Catalogue::Loaders.entries().into_iter().map(|entry| {
            let loader = Catalogue::Loaders.refer(entry.name).ok();
            (entry.name, Overrides { loader, ..Overrides::default() })
        });
        // Only to be listed: `part` is none of them.
        let registered = Mod::registered();
        let mods = registered.iter().map(|it| (it.name(), Overrides::default()));
        let built_in = fixes.chain(loaders).map(|(name, changes)| -> (&str, _) { (name, changes) });
        UnknownName::choose("variant", part, built_in.chain(mods)).map_err(|it| refuse(&it))?
    };
    scenario.apply(changes)?;
    Ok(scenario)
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
    Ok(names.into_iter().collect())
}

/// `scenario`, changed as the `--try` of a single run asks.
pub(crate) fn tried(scenario: Scenario, name: Option<&str>) -> Result<Scenario, Error> {
    let Some(name) = name else { return Ok(scenario) };
    // A sweep's variants all run on the sweep's seed.
    let mut changed = Variant::of(&scenario, name)?.scenario;
    changed.seed = scenario.seed;
    Ok(changed)
}
