//! Ctrl-C, a closed terminal, and other requests to terminate.
//!
//! A command that has something to save, or workers to end, holds a [`Deferral`] and asks
//! [`is_asked`] as it goes. Any other command is ended from here, once its unfinished files are gone.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use framelab_study::Error;
#[cfg(unix)]
use signal_hook::consts::{SIGHUP, SIGXFSZ};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::files::remove_unfinished;
use crate::output::tell;

/// A signal's handler can only set a flag, so the flag is polled this often.
pub(crate) const TICK: Duration = Duration::from_millis(25);
/// How long a command may take to end itself. Saving takes far less, but a mod in Rust may never return.
const PATIENCE: Duration = Duration::from_secs(15);

static IS_ASKED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static DEFERRALS: AtomicUsize = AtomicUsize::new(0);

/// Starts to catch signals. Where they cannot be caught, they end the process as usual.
pub(crate) fn watch() {
    for signal in [SIGINT, SIGTERM] {
        _ = signal_hook::flag::register(signal, IS_ASKED.clone());
    }
    #[cfg(unix)]
    if !runs_under_nohup() {
        _ = signal_hook::flag::register(SIGHUP, IS_ASKED.clone());
    }
    // A file that outgrows its limit is then an error like a full disk, and no crash.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::default());
    std::thread::spawn(|| {
        let mut waited = Duration::ZERO;
        while !is_asked() || (DEFERRALS.load(SeqCst) > 0 && waited < PATIENCE) {
            waited += if is_asked() { TICK } else { Duration::ZERO };
            std::thread::sleep(TICK);
        }
        remove_unfinished();
        let error = Error::Interrupted(String::new());
        tell(format_args!("error: {error}"));
        std::process::exit(error.exit_code().into());
    });
}

/// `nohup` has the process ignore SIGHUP, and a handler would undo that.
#[cfg(target_os = "linux")]
fn runs_under_nohup() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    ignored.is_some_and(|mask| mask >> (SIGHUP - 1) & 1 == 1)
}

/// Safe code cannot ask here which signals are ignored, but `nohup` also takes output off the terminal.
#[cfg(all(unix, not(target_os = "linux")))]
fn runs_under_nohup() -> bool {
    !std::io::IsTerminal::is_terminal(&std::io::stderr())
}

pub(crate) fn ask() {
    IS_ASKED.store(true, SeqCst);
}

pub(crate) fn is_asked() -> bool {
    IS_ASKED.load(SeqCst)
}

/// While one exists, Ctrl-C does not end the process: the command polls [`is_asked`] and ends itself.
pub(crate) struct Deferral(());

impl Deferral {
    pub(crate) fn begin() -> Self {
        DEFERRALS.fetch_add(1, SeqCst);
        Self(())
    }
}

impl Drop for Deferral {
    /// After Ctrl-C the deferral stays, so that the command can still say what it has saved.
    fn drop(&mut self) {
        if !is_asked() {
            DEFERRALS.fetch_sub(1, SeqCst);
        }
    }
}
