//! The ways in which a command ends badly, each with its exit code.

use std::path::Path;

use framelab_scenarios::InputError;
use framelab_sim::Failure;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// The command ran, and what it found is not what was asked for.
    #[error("{0}")]
    CheckFailed(String),
    #[error(transparent)]
    BadInput(#[from] InputError),
    #[error("{failure}\nThe run ended after that frame, frame {frame}.")]
    RunFailed { failure: Failure, frame: u64 },
}

impl Error {
    pub(crate) fn exit_code(&self) -> u8 {
        match self {
            Self::CheckFailed(_) => 1,
            Self::BadInput(_) => 2,
            Self::RunFailed { .. } => 3,
        }
    }

    pub(crate) fn input(place: impl std::fmt::Display, cause: impl std::fmt::Display) -> Self {
        InputError::new(place, cause).into()
    }

    pub(crate) fn writing(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self::input(path.display(), format!("cannot write there: {cause}"))
    }
}
