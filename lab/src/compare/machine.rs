//! Whether this machine is quiet enough to measure on.

use crate::workers::cores;

/// Runs of one build that differ by more than this share were disturbed.
const WIDEST_QUIET_SPREAD: f64 = 0.1;

/// From the system's load average, where it has one in `/proc`.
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

pub(super) fn spread_warning(mean_times: &[f64]) -> Option<String> {
    let least = mean_times.iter().copied().reduce(f64::min)?;
    let spread = mean_times.iter().copied().reduce(f64::max)? / least - 1.0;
    (spread > WIDEST_QUIET_SPREAD).then(|| {
        format!("the baseline's runs differ by {:.0}%, so the machine was busy", 100.0 * spread)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_busy_machine_gets_a_warning() {
        assert!(warning_at_load(0.9, 2).is_none() && warning_at_load(1.5, 2).is_some());
        assert!(spread_warning(&[1.0, 1.05]).is_none() && spread_warning(&[1.0, 1.2]).is_some());
    }
}
