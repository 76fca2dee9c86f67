//! Minds: what each kind of enemy does about a target. A new one is a file and a line in `MINDS`.

mod archer;
mod grenadier;
mod shield_bearer;
mod zombie;

use framelab_sim::UnknownName;

use crate::state::Mind;

const MINDS: &[(&str, &dyn Mind)] = &[
    ("zombie", &zombie::Zombie),
    ("shield-bearer", &shield_bearer::ShieldBearer),
    ("grenadier", &grenadier::Grenadier),
    ("archer", &archer::Archer),
];

pub(super) fn named(name: &str) -> Result<&'static dyn Mind, UnknownName> {
    UnknownName::choose("mind", name, MINDS.iter().copied())
}
