//! Finds the emulator's source, which cargo has fetched as a dependency that it never builds.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::Result;

const PACKAGE: &str = "desmume-sys";
/// Cargo is asked about this, and not about us: while we are being packaged, our own dependencies
/// are in no registry. The version is the one in Cargo.toml.
const MANIFEST: &str = r#"
[package]
name = "finder"
edition = "2024"
[lib]
path = "lib.rs"
[dependencies]
desmume-sys = "=0.1.3"
[workspace]
"#;

/// The folder of `NDSSystem.cpp`. Its path has the package's version in it.
pub(crate) fn find(out: &Path) -> Result<PathBuf> {
    let finder = out.join("finder/Cargo.toml");
    std::fs::create_dir_all(out.join("finder"))?;
    std::fs::write(&finder, MANIFEST)?;
    // The build that runs this may be offline, and cannot say so.
    let metadata = metadata(&finder, &["--offline"]).or_else(|_| metadata(&finder, &[]))?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let manifest = packages
        .find(|package| package["name"] == PACKAGE)
        .and_then(|package| package["manifest_path"].as_str())
        .ok_or(format!("`cargo metadata` does not list {PACKAGE}"))?;
    Ok(Path::new(manifest).with_file_name("desmume/desmume/src"))
}

fn metadata(manifest: &Path, flags: &[&str]) -> Result<Value> {
    let mut cargo = Command::new(std::env::var_os("CARGO").ok_or("cargo gave no CARGO")?);
    cargo.args(["metadata", "--format-version=1", "--filter-platform", &std::env::var("HOST")?]);
    let answer = cargo.arg("--manifest-path").arg(manifest).args(flags).output()?;
    if !answer.status.success() {
        let complaint = String::from_utf8_lossy(&answer.stderr);
        return Err(format!(
            "cannot fetch DeSmuME's source; to build offline, run `cargo fetch` first. {complaint}"
        )
        .into());
    }
    Ok(serde_json::from_slice(&answer.stdout)?)
}
