//! What-ifs: changes to any mod's hooks that need no change to the mod.

/// A change to try on the handlers of one hook point, or on a frame event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WhatIf {
    /// The point takes no handlers, and so has no detour. A frame event is never raised.
    Drop,
    /// The point's detour is lifted whenever it has no handler.
    Lift,
    /// All of one mod's handlers on the point pay a single toll.
    Merge,
    /// The handler's own work takes this many times as long. The toll stays.
    Scale(f64),
    /// The handler's own work makes no garbage. The toll's garbage stays.
    NoGarbage,
    /// The handler does its work on one call in this many, and passes the others on. Each pays the toll.
    Every(u32),
}
