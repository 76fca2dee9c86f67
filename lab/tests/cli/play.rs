//! What `play` refuses before it opens a window.

use crate::framelab_with;

fn refusal(args: &[&str]) -> String {
    let outcome = framelab_with(args);
    assert_eq!((outcome.code, outcome.stdout.as_str()), (2, ""), "{}", outcome.stderr);
    outcome.stderr
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_play_suggests_run_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_framelab"));
    command.args(["play", "--record"]).arg(folder.path().join("mine.ron")).env_remove("DISPLAY");
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(message.contains("no display") && message.contains("`framelab run`"), "{message}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_recordings_path_is_checked_before_the_window_opens() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.ron");
    std::fs::write(&file, "precious").unwrap();
    for (place, cause) in [
        (file.clone(), "--force"),
        (file.join("inner.ron"), "cannot write there"),
        (folder.path().to_owned(), "a plain file"),
    ] {
        assert!(refusal(&["play", "--record", place.to_str().unwrap()]).contains(cause), "{cause}");
    }
    assert_eq!(std::fs::read_to_string(file).unwrap(), "precious");
}

#[test]
fn invalid_flags_are_named() {
    assert!(refusal(&["play", "--scale", "0"]).contains("--scale"));
    assert!(refusal(&["play", "--feel", "--clock", "wall"]).contains("--clock model"));
    assert!(refusal(&["play", "--budget", "fsp=1"]).contains("fps"));
}
