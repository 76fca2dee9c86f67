//! Vectors that last for a frame.

use glam::DVec3;

const INDEX_BITS: u32 = 16;
/// How many temporary vectors a mod may have at once.
pub(crate) const MAX_TEMPORARIES: usize = 1 << INDEX_BITS;

/// A vector's id is its index here, with a stamp that no other has had. So a stale id is always
/// detected, and never reads another vector.
#[derive(Default)]
pub(crate) struct Temporaries {
    vectors: Vec<(u64, DVec3)>,
    last_stamp: u64,
}

impl Temporaries {
    pub(crate) fn count(&self) -> usize {
        self.vectors.len()
    }

    pub(crate) fn rewind(&mut self, count: usize) {
        self.vectors.truncate(count);
    }

    /// Stores `vector` and returns its id, if there is room.
    #[inline]
    pub(super) fn add(&mut self, vector: DVec3) -> Option<u64> {
        let index = Some(self.vectors.len()).filter(|&index| index < MAX_TEMPORARIES)?;
        self.last_stamp += 1;
        let id = (self.last_stamp << INDEX_BITS | index as u64) & super::objects::ID_MASK;
        self.vectors.push((id, vector));
        Some(id)
    }

    #[inline]
    pub(super) fn get_mut(&mut self, id: u64) -> Option<&mut DVec3> {
        let (held, vector) = self.vectors.get_mut(id as usize % MAX_TEMPORARIES)?;
        (*held == id).then_some(vector)
    }
}
