//! Reading the JSON that a command saved.

use std::path::Path;

use framelab_study::{Error, FORMAT_VERSION};
use serde::de::DeserializeOwned;

/// Reads `file`, which should be `what`, with a version that we know and each of `keys`.
pub(crate) fn read_versioned_json<T: DeserializeOwned>(
    file: &Path,
    what: &str,
    keys: &[&str],
) -> Result<T, Error> {
    let text = framelab_scenarios::read_text(file)?;
    let refuse = |cause: String| Error::input(file.display(), cause);
    let damaged = |error: serde_json::Error| refuse(format!("this is not {what}: {error}"));
    let value: serde_json::Value = serde_json::from_str(&text).map_err(damaged)?;
    if let Some(version) = value["format_version"].as_u64().filter(|&it| it > FORMAT_VERSION.into())
    {
        return Err(refuse(format!(
            "format version {version} needs a newer framelab; this one reads {FORMAT_VERSION}"
        )));
    }
    if let Some(key) = keys.iter().find(|key| value.get(key).is_none()) {
        return Err(refuse(format!("this is not {what}: it has no `{key}`")));
    }
    serde_json::from_str(&text).map_err(damaged)
}
