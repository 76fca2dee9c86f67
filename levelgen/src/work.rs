//! The count of what a slice of generation did.

/// What one slice of generation did, for a caller that puts a price on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// Authored rooms tried against a node of the graph, whether or not they fitted.
    pub rooms_tried: u64,
    /// Tiles written to the map.
    pub cells_laid: u64,
    /// Cells read, searched or considered as a place for something.
    pub cells_visited: u64,
    /// Graph nodes, rooms, spawns and pieces of scenery given a place.
    pub things_placed: u64,
}
