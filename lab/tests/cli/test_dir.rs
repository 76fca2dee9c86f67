use std::path::Path;
use std::process::Command;

use crate::Outcome;

/// A temporary folder to run commands in. It is also their `HOME` and `TMPDIR`.
pub(crate) struct TestDir(tempfile::TempDir);

impl TestDir {
    pub(crate) fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder that holds one file.
    pub(crate) fn with(name: &str, bytes: &[u8]) -> Self {
        let dir = Self::empty();
        dir.write(name, bytes);
        dir
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub(crate) fn files(&self) -> usize {
        self.path().read_dir().unwrap().count()
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_framelab"));
        command.current_dir(self.path()).env("HOME", self.path()).env("TMPDIR", self.path());
        // Compiled C# is shared, since compiling our own assembly takes seconds.
        command.env("FRAMELAB_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/csharp"));
        command.args(line.split_whitespace());
        command
    }

    #[track_caller]
    pub(crate) fn json(&self, line: &str) -> serde_json::Value {
        let outcome = self.run(&format!("{line} --json"));
        assert_eq!(outcome.code, 0, "{line}: {}", outcome.stderr);
        serde_json::from_str(&outcome.stdout).unwrap()
    }

    pub(crate) fn run(&self, line: &str) -> Outcome {
        Outcome::of(&mut self.command(line))
    }
}
