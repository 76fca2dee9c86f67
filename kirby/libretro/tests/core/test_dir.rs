//! A folder for a test's files, with the lock that lets only one test run a core at a time.

use std::path::{Path, PathBuf};
use std::sync::MutexGuard;

use framelab_console::{ConsoleError, Rom};
use framelab_libretro::Libretro;
use framelab_test_core::{Quirk, core_path};
use tempfile::TempDir;

use crate::common::take_turn;

pub(crate) struct TestDir {
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl TestDir {
    pub(crate) fn new() -> Self {
        Self { _turn: take_turn(), folder: TempDir::new().expect("a folder should be made") }
    }

    pub(crate) fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub(crate) fn file(&self, name: &str, bytes: &[u8]) -> PathBuf {
        let path = self.folder().join(name);
        std::fs::write(&path, bytes).expect("the folder should be writable");
        path
    }

    pub(crate) fn rom(&self, quirk: Quirk) -> Rom {
        Rom::open(&self.file("pip.nds", &quirk.rom())).expect("the ROM should pass")
    }

    /// The test core, with the built-in ROM.
    pub(crate) fn console(&self) -> Libretro {
        Libretro::open(&core_path(), Rom::GUEST).expect("the test core should open")
    }

    pub(crate) fn console_with(&self, quirk: Quirk) -> Libretro {
        Libretro::open(&core_path(), self.rom(quirk)).expect("the test core should open")
    }
}

/// Why `core` was refused.
#[track_caller]
pub(crate) fn cause<T: std::fmt::Debug>(core: &Path, result: Result<T, ConsoleError>) -> String {
    match result {
        Err(ConsoleError::Refused { file, cause }) if Path::new(&file) == core => cause,
        other => panic!("{} should be refused, and gave {other:?}", core.display()),
    }
}
