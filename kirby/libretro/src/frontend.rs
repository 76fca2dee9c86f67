//! What the callbacks share with the console. They carry no pointer of ours, so it is a global.

use std::ffi::CString;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use framelab_console::ConsoleError;
use framelab_guest::Keys;

use crate::options::Options;
use crate::screens::{PixelFormat, Screens};

static FRONTEND: LazyLock<Mutex<Frontend>> = LazyLock::new(Mutex::default);
static IS_CLAIMED: AtomicBool = AtomicBool::new(false);

/// Everything that a core may ask for or hand over.
#[derive(Default)]
pub(crate) struct Frontend {
    /// The folder for both saves and system files.
    pub(crate) folder: CString,
    pub(crate) options: Options,
    pub(crate) keys: Keys,
    /// The pixel format of the frames to come.
    pub(crate) format: PixelFormat,
    pub(crate) screens: Screens,
    pub(crate) is_shut_down: bool,
}

/// Locks the frontend. Never hold the lock across a call into the core: its callbacks lock it too.
pub(crate) fn frontend() -> MutexGuard<'static, Frontend> {
    FRONTEND.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The exclusive right to run a core in this process.
pub(crate) struct Claim(());

impl Claim {
    pub(crate) fn take() -> Result<Self, ConsoleError> {
        let was_claimed = IS_CLAIMED.swap(true, Ordering::Acquire);
        if was_claimed { Err(ConsoleError::InUse) } else { Ok(Self(())) }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        IS_CLAIMED.store(false, Ordering::Release);
    }
}
