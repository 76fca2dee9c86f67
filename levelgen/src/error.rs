//! What can go wrong with a biome, and with making a level from it.

use crate::nav::Flaw;

/// A mistake in a biome.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct BiomeError {
    /// Where it is: a room, or a field such as `plan.branches[2]`.
    pub place: String,
    /// What is wrong there.
    pub cause: String,
}

impl BiomeError {
    pub(crate) fn new(place: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { place: place.into(), cause: cause.into() }
    }
}

/// Why no level was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    /// The biome does not pass [`Biome::validate`](crate::Biome::validate).
    #[error(transparent)]
    Biome(#[from] BiomeError),
    /// Every attempt to fit rooms to the graph was given up.
    #[error("no room would fit {node} after {attempts} attempts: {cause}")]
    NoFit {
        /// The node at which the last attempt got stuck, and the plan's entry that asked for it.
        node: String,
        /// The commonest reason for rejecting a room there, with the parent's room and its
        /// other children.
        cause: String,
        /// How many attempts were made.
        attempts: u32,
    },
    /// The biome's builder laid a level that cannot be played through.
    #[error("the level cannot be played: {0}")]
    Unplayable(#[from] Flaw),
    /// The generator was advanced after it had given its level or its error.
    #[error("this generator has already finished")]
    Finished,
}
