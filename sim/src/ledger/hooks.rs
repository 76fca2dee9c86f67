//! Each hook point's calls and crossings.

use std::sync::Arc;

use super::{HookState, Ledger};

/// A registered hook point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct HookId(usize);

/// Call counts for one hook point, over the frames so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HookTally<'a> {
    /// The hook point.
    pub id: HookId,
    /// Its name.
    pub name: &'a str,
    /// All its calls, real and declared.
    pub calls: u64,
    /// Calls that a user has declared, and that nothing in the game makes.
    pub declared_calls: u64,
    /// Declared calls that took the detour.
    pub declared_crossings: u64,
    /// Whether a user has declared calls of it, even if none has been counted yet.
    pub is_declared: bool,
    /// Calls that took the detour.
    pub crossings: u64,
    /// Crossings that found no handler.
    pub empty_crossings: u64,
    /// The frames in which a call found a handler.
    pub handled_frames: u64,
}

#[derive(Default)]
pub(super) struct HookCounts {
    name: String,
    declared_calls: Option<u64>,
    declared_crossings: u64,
    state: Arc<HookState>,
    crossings: u64,
    empty_crossings: u64,
    handled_frames: u64,
    last_handled_frame: Option<u64>,
}

impl HookCounts {
    pub(super) fn clear(&mut self) {
        self.state.calls.clear();
        (self.crossings, self.empty_crossings, self.handled_frames) = (0, 0, 0);
    }
}

impl Ledger {
    /// The call counts of every hook point, hooked or not.
    pub fn hooks(&self) -> impl Iterator<Item = HookTally<'_>> {
        self.hooks.iter().enumerate().map(|(index, hook)| HookTally {
            id: HookId(index),
            name: &hook.name,
            calls: hook.state.calls.get() + hook.declared_calls.unwrap_or_default(),
            declared_calls: hook.declared_calls.unwrap_or_default(),
            declared_crossings: hook.declared_crossings,
            is_declared: hook.declared_calls.is_some(),
            crossings: hook.crossings,
            empty_crossings: hook.empty_crossings,
            handled_frames: hook.handled_frames,
        })
    }

    pub(crate) fn register_hook(&mut self, name: &str) -> (HookId, Arc<HookState>) {
        let index = self.hooks.len();
        self.hook_ids.entry(name.to_owned()).or_insert(HookId(index));
        self.hooks.push(HookCounts { name: name.to_owned(), ..HookCounts::default() });
        (HookId(index), self.hooks[index].state.clone())
    }

    /// Registers `name` for declared calls. If the game has that hook point, they share its counts.
    pub(crate) fn declare_hook(&mut self, name: &str) -> HookId {
        let known = self.hook_ids.get(name).copied();
        let id = known.unwrap_or_else(|| self.register_hook(name).0);
        self.count_declared_calls(id, 0, false);
        id
    }

    pub(crate) fn count_declared_calls(&mut self, hook: HookId, calls: u64, has_detour: bool) {
        let counts = &mut self.hooks[hook.0];
        *counts.declared_calls.get_or_insert_default() += calls;
        counts.declared_crossings += if has_detour { calls } else { 0 };
    }

    #[inline]
    pub(super) fn count_crossings(&mut self, hook: HookId, is_empty: bool, calls: u64) {
        let (counts, empty) = (&mut self.hooks[hook.0], if is_empty { calls } else { 0 });
        counts.crossings += calls;
        counts.empty_crossings += empty;
        if !is_empty
            && counts.last_handled_frame.replace(self.frame.index) != Some(self.frame.index)
        {
            counts.handled_frames += 1;
        }
        self.frame.crossings += calls;
        self.frame.empty_crossings += empty;
    }
}
