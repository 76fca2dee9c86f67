//! What-ifs: changes to any mod's hooks that need no change to the mod.

/// A change to try on one hook point. Each shows the most that such a fix could save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhatIf {
    /// The point takes no handlers, and so has no detour.
    Drop,
    /// The point's detour is lifted whenever it has no handler.
    Lift,
    /// All of one mod's handlers on the point pay a single toll.
    Merge,
}
