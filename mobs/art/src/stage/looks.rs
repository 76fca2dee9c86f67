//! Every look, by name.

use super::look::Look;
use super::{belfry, greenhouse, prison};

const LOOKS: [&Look; 3] = [&prison::LOOK, &greenhouse::LOOK, &belfry::LOOK];

pub(crate) const LOOK_NAMES: [&str; LOOKS.len()] = {
    let mut names = [""; LOOKS.len()];
    let mut index = 0;
    while index < names.len() {
        names[index] = LOOKS[index].name;
        index += 1;
    }
    names
};

pub(crate) fn look_named(name: &str) -> Option<&'static Look> {
    LOOKS.into_iter().find(|look| look.name == name)
}
