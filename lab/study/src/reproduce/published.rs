//! The published table. reference/README.md has its credit.

use std::collections::BTreeMap;

use framelab_scenarios::{Catalogue, Choice, HeroChoice, Loaded, Overrides, Scenario};
use framelab_sim::KeySource;

use crate::error::Error;

const TABLE: &str = include_str!("../../reference/lab.csv");

/// One row: a way of running a scene, and what was measured.
pub(super) struct Published {
    pub(super) id: String,
    pub(super) role: String,
    cells: BTreeMap<String, String>,
}

pub(super) fn rows() -> Result<Vec<Published>, Error> {
    let mut reader = csv::Reader::from_reader(TABLE.as_bytes());
    let row = |cells: csv::Result<BTreeMap<String, String>>| {
        let cells = cells.map_err(|error| Error::input("lab.csv", error))?;
        Ok(Published { id: cells["id"].clone(), role: cells["role"].clone(), cells })
    };
    reader.deserialize().map(row).collect()
}

impl Published {
    /// `None` where no figure was published.
    pub(super) fn figure(&self, metric: &str) -> Option<f64> {
        self.cells.get(metric)?.parse().ok()
    }

    pub(super) fn is_on_gpu(&self) -> bool {
        self.cells["profile"] == "gpu"
    }

    /// What `framelab run` makes of this row's scene and flags.
    pub(super) fn scenario(&self) -> Result<Scenario, Error> {
        let mut scenario = Scenario::load(&self.cells["scene"])?;
        let bad = |cause: &dyn std::fmt::Display| {
            Error::input(format!("lab.csv, row {}", self.id), cause)
        };
        let profile = Catalogue::Profiles.refer(&self.cells["profile"]).map_err(|it| bad(&it))?;
        scenario.apply(Overrides {
            profile: Some(Loaded::open(profile)?),
            hero: Some(HeroChoice::named(&self.cells["hero"]).map_err(|it| bad(&it))?),
            keys: Some(KeySource::named(&self.cells["keys"]).map_err(|it| bad(&it))?),
            fixes: Some(self.cells["fixes"].parse().map_err(|it| bad(&it))?),
            ..Overrides::default()
        })?;
        Ok(scenario)
    }
}
