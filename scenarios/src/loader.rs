//! The loader file: a yes or no for each costly thing that a loader may do.

use framelab_sim::Loader;
use serde::Deserialize;

use crate::loaded::FileFormat;
use crate::read::{Document, Version};
use crate::{Catalogue, InputError};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Loader")]
struct LoaderFile {
    #[serde(default, rename = "version")]
    _version: Version,
    #[serde(default, rename = "about")]
    _about: String,
    boxes_arguments: bool,
    rebuilds_chain: bool,
    makes_finalizer: bool,
    #[serde(default)]
    suppresses_finalizer: bool,
    keeps_detour: bool,
}

impl FileFormat for Loader {
    const FOLDER: &'static str = "loader";
    const BUILT_IN: Option<Catalogue> = Some(Catalogue::Loaders);

    fn parse(document: &Document) -> Result<Loader, InputError> {
        let LoaderFile {
            boxes_arguments,
            rebuilds_chain,
            makes_finalizer,
            suppresses_finalizer,
            keeps_detour,
            ..
        } = document.parse()?;
        Ok(Loader {
            boxes_arguments,
            rebuilds_chain,
            makes_finalizer,
            suppresses_finalizer,
            keeps_detour,
        })
    }
}
