//! Why a scenario does not start.

pub use framelab_document::InputError;

/// A scenario did not get to its first frame.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// It was refused.
    #[error(transparent)]
    BadInput(#[from] InputError),
    /// A mod or the console started, and failed.
    #[error(transparent)]
    Failed(#[from] framelab_sim::Failure),
}
