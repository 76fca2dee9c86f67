//! What `--try` means.

use std::fmt::Display;
use std::path::Path;

use framelab_scenarios::{
    Assignment, Bindings, Catalogue, Choice, Collector, Fix, Fixes, Loaded, Mod, Overrides,
    Reference, Scenario, WhatIf,
};
use framelab_sim::{UnknownName, same_name};
use framelab_study::words::listed;
use framelab_study::{Error, Variant};

/// `name` is a file of overrides, or any fixes, loaders, mods, what-ifs, settings and such files, with commas.
pub(crate) fn variant(baseline: &Scenario, name: &str) -> Result<Variant, Error> {
    let refuse = |cause: &dyn Display| Error::input(format!("--try {name}"), cause);
    let (mut scenario, mut mods, mut about) = (baseline.clone(), Vec::new(), Vec::new());
    // A declared function's name may hold commas of its own.
    let is_declared = |it: WhatIf| baseline.mods.iter().any(|own| own.declares(&it.point));
    let is_one_part = Path::new(name).is_file() || name.parse().is_ok_and(is_declared);
    let parts = if is_one_part { vec![name] } else { name.split(',').collect() };
    for part in parts.into_iter().map(str::trim) {
        let found = Part::named(part).map_err(|cause| refuse(&cause))?;
        about.push(found.about(part));
        match found {
            Part::Fixes(fixes) => scenario.add_fixes(fixes),
            Part::Mod(found) => mods.push(found),
            Part::Set(assignment) => scenario.assign(vec![assignment])?,
            Part::Changes(changes) => scenario.apply(*changes)?,
            Part::File => scenario = scenario.overlaid_with(Path::new(part))?,
        }
    }
    let mods = Some(mods).filter(|mods| !mods.is_empty());
    scenario.apply(Overrides { mods, ..Overrides::default() })?;
    if (scenario.clock, scenario.runtime, scenario.seconds)
        != (baseline.clock, baseline.runtime, baseline.seconds)
    {
        let cause = "a variant needs the baseline's clock, runtime and length, or their times mean different things";
        return Err(refuse(&cause));
    }
    Ok(Variant { name: name.to_owned(), about: about.join(" "), scenario })
}

/// One comma-separated part of a variant's name.
enum Part {
    Fixes(Fixes),
    Mod(Mod),
    Set(Assignment),
    Changes(Box<Overrides>),
    File,
}

impl Part {
    /// What it changes, in a sentence. It was typed as `word`.
    fn about(&self, word: &str) -> String {
        match self {
            Self::Fixes(fixes) => match Vec::from_iter(fixes.iter())[..] {
                [] => "No change.".to_owned(),
                [fix] => fix.about().to_owned(),
                _ => format!("The fixes {} together.", listed(fixes.iter().map(Fix::name))),
            },
            Self::Mod(found) => {
                format!("The mod {}, in place of the baseline's own.", found.name())
            }
            Self::Set(it) => format!("{} is {}.", it.path.name(), it.word),
            Self::File => format!("The settings in {word}."),
            Self::Changes(changes) => {
                let what_if = changes.what_ifs.iter().flatten().next().map(WhatIf::about);
                let loader =
                    Catalogue::Loaders.entries().into_iter().find(|it| same_name(it.name, word));
                what_if
                    .or(loader.map(|it| it.about))
                    .unwrap_or_else(|| format!("Lua runs with the setting {word}."))
            }
        }
    }

    fn named(word: &str) -> Result<Self, String> {
        let path = Path::new(word);
        let change = |changes| Self::Changes(Box::new(changes));
        let registered = Mod::registered();
        let is_what_if = word.parse::<WhatIf>().is_ok();
        if Assignment::is_meant(word) && !path.is_file() {
            return word.parse().map(Self::Set);
        } else if !is_what_if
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
            return Ok(change(Overrides {
                what_ifs: Some(vec![word.parse()?]),
                ..Overrides::default()
            }));
        } else if let Ok(Reference::BuiltIn { name, .. }) = Catalogue::Profiles.refer(word) {
            return Err(format!(
                "that is a profile; pass --profile {name}, or try a file that holds (profile: {name:?})"
            ));
        }
        let mut named: Vec<(&str, Self)> = Vec::new();
        named.extend(Fixes::names().map(|(name, fixes)| (name as &str, Self::Fixes(fixes))));
        for entry in Catalogue::Loaders.entries() {
            let loader =
                Catalogue::Loaders.refer(entry.name).ok().and_then(|it| Loaded::open(it).ok());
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

/// `scenario`, changed as the `--try` of a single run asks. A `seed` that was typed wins over the
/// variant's, so that the command which a sweep gives for a seed plays that seed.
pub(crate) fn tried(
    scenario: Scenario,
    name: Option<&str>,
    seed: Option<u64>,
) -> Result<Scenario, Error> {
    let Some(name) = name else { return Ok(scenario) };
    let mut changed = variant(&scenario, name)?.scenario;
    changed.seed = seed.unwrap_or(changed.seed);
    Ok(changed)
}
