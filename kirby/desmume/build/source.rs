//! Finds the emulator's source, which cargo has fetched as a dependency that it never builds.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::Result;

const PACKAGE: &str = "desmume-sys";

/// The folder of `NDSSystem.cpp`. Its path has the package's version in it.
pub(crate) fn find() -> Result<PathBuf> {
    // The build that runs this may be offline, and cannot say so.
    let metadata = metadata(&["--offline"]).or_else(|_| metadata(&[]))?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let manifest = packages
        .find(|package| package["name"] == PACKAGE)
        .and_then(|package| package["manifest_path"].as_str())
        .ok_or(format!("`cargo metadata` does not list {PACKAGE}"))?;
    Ok(Path::new(manifest).with_file_name("desmume/desmume/src"))
}

fn metadata(flags: &[&str]) -> Result<Value> {
    let cargo = std::env::var_os("CARGO").ok_or("cargo gave no CARGO")?;
    let answer =
        Command::new(cargo).args(["metadata", "--format-version=1"]).args(flags).output()?;
    if !answer.status.success() {
        let complaint = String::from_utf8_lossy(&answer.stderr);
        return Err(format!(
            "cannot fetch DeSmuME's source; to build offline, run `cargo fetch` first. {complaint}"
        )
        .into());
    }
    Ok(serde_json::from_slice(&answer.stdout)?)
}
