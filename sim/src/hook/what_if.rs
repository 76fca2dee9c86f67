//! What-ifs: changes to any mod's hooks that need no change to the mod.

/// Something to suppose about one hook point. Each tells the most that such a fix could save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhatIf {
    /// It has no handler, and so no detour.
    Drop,
    /// It has no detour while it has no handler.
    Lift,
    /// Each mod's handlers on it are one, and pay one toll.
    Merge,
}
