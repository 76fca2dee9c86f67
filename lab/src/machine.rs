//! This machine: its cores and caches, and whether it is quiet enough to measure on.

use std::num::NonZeroUsize;

use framelab_sim::Bytes;

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Only x86 processors tell.
pub(crate) fn largest_cache() -> Option<Bytes> {
    let sizes = [cache_size::l2_cache_size(), cache_size::l3_cache_size()];
    sizes.into_iter().flatten().filter(|&size| size > 0).max().map(|size| Bytes(size as u64))
}

/// A warning if the system's load average, where `/proc` has one, says that the machine is busy.
pub(crate) fn load_warning() -> Option<String> {
    let text = std::fs::read_to_string("/proc/loadavg").ok()?;
    warning_at_load(text.split_whitespace().next()?.parse().ok()?, cores())
}

fn warning_at_load(load: f64, cores: usize) -> Option<String> {
    (load > 0.5 * cores as f64).then(|| {
        format!(
            "the machine was busy (load {load:.1} on {cores} cores), so measured times may be noisy"
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_busy_machine_gets_a_warning() {
        assert!(warning_at_load(0.9, 2).is_none() && warning_at_load(1.5, 2).is_some());
    }
}
