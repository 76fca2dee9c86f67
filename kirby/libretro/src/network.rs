//! Keeping a core off the network.
//!
//! libretro's melonDS has no option for that: when a game turns Wi-Fi on, it opens a UDP port and
//! broadcasts.

/// Has the kernel refuse this process any socket but a local one, from now on and for good. Only
/// Linux can, on x86-64 and ARM64. Elsewhere this does nothing.
pub fn forbid_network() -> Result<(), String> {
    #[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
    refuse_sockets().map_err(|error| format!("cannot keep the core off the network: {error}"))?;
    Ok(())
}

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
fn refuse_sockets() -> Result<(), Box<dyn std::error::Error>> {
    use seccompiler::{
        BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
        SeccompRule,
    };

    let is_not_local =
        SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::Ne, libc::AF_UNIX as u64)?;
    let rules = [(libc::SYS_socket, vec![SeccompRule::new(vec![is_not_local])?])];
    let (otherwise, refusal) = (SeccompAction::Allow, SeccompAction::Errno(libc::EACCES as u32));
    let filter =
        SeccompFilter::new(rules.into(), otherwise, refusal, std::env::consts::ARCH.try_into()?)?;
    Ok(seccompiler::apply_filter_all_threads(&BpfProgram::try_from(filter)?)?)
}
