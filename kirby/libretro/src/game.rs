//! The game as a core is given it: a copy in a private folder, so that whatever the core writes
//! beside it goes when the folder does.

use std::borrow::Cow;
use std::ffi::CString;
use std::io;
use std::path::Path;
use std::ptr::null;

use framelab_console::{ConsoleError, Rom};
use tempfile::TempDir;

use crate::abi::GameInfo;

/// A game for a core. It must outlive the core's use of it: melonDS keeps the pointer to `info`.
pub(crate) struct Game {
    /// Boxed, so that it stays where the core saw it.
    pub(crate) info: Box<GameInfo>,
    pub(crate) folder_name: CString,
    _file_name: CString,
    _bytes: Option<Cow<'static, [u8]>>,
    _folder: TempDir,
}

// SAFETY: the pointers in `info` lead only to the other fields, which nothing changes.
unsafe impl Send for Game {}
// SAFETY: as for `Send`.
unsafe impl Sync for Game {}

impl Game {
    /// A core that takes the game from memory gets the file too, and names its save after it.
    pub(crate) fn copy_to_folder(rom: &Rom, only_as_file: bool) -> Result<Self, ConsoleError> {
        Self::of_bytes(rom.read()?, only_as_file).map_err(|error| {
            ConsoleError::Failed(format!("cannot copy {rom} to a temporary folder: {error}"))
        })
    }

    fn of_bytes(bytes: Cow<'static, [u8]>, only_as_file: bool) -> io::Result<Self> {
        let folder = private_folder()?;
        let file = folder.path().join("game.nds");
        std::fs::write(&file, &bytes)?;
        let (folder_name, file_name) = (c_path(folder.path())?, c_path(&file)?);
        let bytes = (!only_as_file).then_some(bytes);
        let (data, size) = bytes.as_ref().map_or((null(), 0), |it| (it.as_ptr().cast(), it.len()));
        let info = Box::new(GameInfo { path: file_name.as_ptr(), data, size, meta: null() });
        Ok(Self { info, folder_name, _file_name: file_name, _bytes: bytes, _folder: folder })
    }
}

/// A new temporary folder. Its path is absolute, as DeSmuME needs.
fn private_folder() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("framelab-libretro-").tempdir()
}

fn c_path(path: &Path) -> io::Result<CString> {
    Ok(CString::new(path.as_os_str().as_encoded_bytes())?)
}
