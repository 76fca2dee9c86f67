//! The ways in which a command ends badly, each with its exit code.

use std::path::Path;

use framelab_scenarios::{InputError, StartError};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The command ran, and what it found is not what was asked for.
    #[error("{0}")]
    CheckFailed(String),
    #[error(transparent)]
    BadInput(#[from] InputError),
    /// A mod or the console failed.
    #[error("{0}")]
    RunFailed(String),
    /// Ctrl-C was pressed. The text says what was saved, if anything was.
    #[error("interrupted{}{}", if .0.is_empty() { "" } else { ". " }, .0)]
    Interrupted(String),
}

impl From<StartError> for Error {
    fn from(error: StartError) -> Self {
        match error {
            StartError::BadInput(error) => error.into(),
            failed => Self::RunFailed(failed.to_string()),
        }
    }
}

impl Error {
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::CheckFailed(_) => 1,
            Self::BadInput(_) => 2,
            Self::RunFailed(_) => 3,
            Self::Interrupted(_) => 130,
        }
    }

    /// A failed check, if there are any `failures`.
    pub fn unless_none(failures: &[String]) -> Result<(), Self> {
        // The indent lines each failure up with the first, which follows "error: ".
        if failures.is_empty() {
            Ok(())
        } else {
            Err(Self::CheckFailed(failures.join("\n       ")))
        }
    }

    pub fn input(place: impl std::fmt::Display, cause: impl std::fmt::Display) -> Self {
        InputError::new(place, cause).into()
    }

    pub fn writing(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self::input(path.display(), format!("cannot write there: {cause}"))
    }
}
