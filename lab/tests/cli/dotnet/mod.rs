//! Real .NET. Bytes and generations repeat from run to run, so these tests hold them. Times do not.

mod failures;
mod machine;
mod mods;
mod recorder;
mod runtime;
mod scan;

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::Outcome;
use crate::test_dir::TestDir;

const REAL: &str = "--console native --runtime dotnet";

/// A folder with `Mine.cs`, whose class has these `members` from line 2.
fn dir_with_mod(members: &str) -> TestDir {
    let event = if members.contains("OnFrameUpdate") { ", IOnFrameUpdate" } else { "" };
    TestDir::with("Mine.cs", format!("class Mine : ModBase{event} {{\n{members}\n}}").as_bytes())
}

/// Runs the SDK's `dotnet` in `dir`, which gets no package sources.
#[track_caller]
fn dotnet(dir: &TestDir, line: &str) {
    let sources = "<configuration><packageSources><clear/></packageSources></configuration>";
    dir.write("NuGet.config", sources);
    let root = std::env::var_os("DOTNET_ROOT").unwrap_or_default();
    let mut command = Command::new(Path::new(&root).join("dotnet"));
    command
        .env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")
        .env("DOTNET_CLI_TELEMETRY_OPTOUT", "1");
    command.current_dir(dir.path()).args(line.split(' ')).arg("--disable-build-servers");
    let outcome = Outcome::of(&mut command);
    assert_eq!(outcome.code, 0, "{}{}", outcome.stdout, outcome.stderr);
}

/// Copies `path`, from the tests' mods in C#, into `dir`.
fn copy_fixture(dir: &TestDir, path: &str) {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/csharp");
    dir.write(path, std::fs::read(fixtures.join(path)).unwrap());
}

/// How far the figure `key` of `run` is from that of `other`, as a share of that.
fn apart(run: &Value, other: &Value, key: &str) -> f64 {
    (crate::number(&run[key]) / crate::number(&other[key]) - 1.0).abs()
}
