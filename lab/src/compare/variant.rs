//! What `--try` means.

use std::path::Path;

use framelab_scenarios::{Catalogue, Fix, Fixes, Overrides, Scenario, Supposition};
use framelab_sim::UnknownName;

use crate::error::Error;

/// The baseline, with a change.
pub(crate) struct Variant {
    pub(crate) name: String,
    pub(crate) scenario: Scenario,
    /// It supposes something, and so may well change behaviour.
    pub(crate) is_what_if: bool,
}

impl Variant {
    /// The four fixes alone, and then together.
    pub(crate) fn default_names() -> Vec<String> {
        Fixes::FOUR.iter().map(Fix::name).chain(["four"]).map(str::to_owned).collect()
    }

    /// `name` is a file of overrides, or any fixes, loaders, what-ifs and such files, with commas.
    pub(crate) fn of(baseline: &Scenario, name: &str) -> Result<Self, Error> {
        let mut scenario = baseline.clone();
        let parts = if Path::new(name).is_file() { vec![name] } else { name.split(',').collect() };
        for part in parts {
            scenario = changed(scenario, part.trim(), name)?;
        }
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
        UnknownName::choose("fix or loader", part, fixes.chain(loaders))
            .map_err(|it| refuse(&it))?
    };
    scenario.apply(changes)?;
    Ok(scenario)
}
