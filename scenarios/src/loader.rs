//! The loader file: four yes-or-no answers.

use framelab_sim::Loader;
use serde::Deserialize;

use crate::Catalogue;
use crate::InputError;
use crate::loaded::FileFormat;
use crate::read::{Document, Version};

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
    keeps_detour: bool,
}

/// Whether this is the loader that was measured. The cost of any other loader is an estimate.
pub(crate) fn is_measured(loader: Loader) -> bool {
    loader == Loader::DCCM
}

impl FileFormat for Loader {
    const FOLDER: &'static str = "loader";
    const BUILT_IN: Option<Catalogue> = Some(Catalogue::Loaders);

    fn parse(document: &Document) -> Result<Loader, InputError> {
        let LoaderFile { boxes_arguments, rebuilds_chain, makes_finalizer, keeps_detour, .. } =
            document.parse()?;
        Ok(Loader { boxes_arguments, rebuilds_chain, makes_finalizer, keeps_detour })
    }
}
