//! The emulator leaves no trace outside its process.

use std::process::Command;

#[test]
fn games_print_nothing_and_leave_no_file() {
    // The quick tests of games run again in a process whose every folder is this one. They keep
    // their ROMs there too, and remove them.
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["games::", "--skip=spins", "--skip=garbage", "--quiet", "--color=never"])
        .current_dir(&folder)
        .envs(["HOME", "XDG_CONFIG_HOME", "TMPDIR"].map(|name| (name, folder.path())))
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    let is_the_harness = |line: &str| {
        line.starts_with("running ")
            || line.starts_with("test result: ok.")
            || line.chars().all(|character| character == '.')
    };
    assert!(!printed.contains("running 0"), "{printed}");
    assert!(output.status.success() && printed.lines().all(is_the_harness), "{printed}");
    let left: Vec<_> = std::fs::read_dir(&folder).unwrap().collect();
    assert!(left.is_empty(), "{left:?}");
}
