use std::fs::{read, read_to_string, write};
use std::path::Path;

use crate::{Outcome, framelab_with, number, rows};

fn run_with(flag: &str, path: &Path, more: &[&str]) -> Outcome {
    let line = ["run", "--seconds", "2", "--json", flag, path.to_str().unwrap()];
    framelab_with(&[&line, more].concat())
}

#[test]
fn a_saved_run_has_every_frame_and_runs_again_to_the_same_summary() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("runs/first");
    let first = run_with("--out", &out, &["--seed", "7", "--pace", "vsync:144", "--keys", "real"]);
    assert_eq!(read_to_string(out.join("summary.json")).unwrap(), first.stdout);

    let summary: serde_json::Value = serde_json::from_str(&first.stdout).unwrap();
    let frames = rows(&read_to_string(out.join("frames.csv")).unwrap());
    let total: f64 = frames.iter().map(|frame| frame["frame_ms"].parse::<f64>().unwrap()).sum();
    assert_eq!(summary["frames"], frames.len());
    assert!((total / 1e3 - number(&summary["seconds"])).abs() < 1e-6);

    let again = framelab_with(&["run", out.join("scenario.ron").to_str().unwrap(), "--json"]);
    assert_eq!(again.stdout, first.stdout);
}

#[test]
fn a_folder_that_holds_files_is_written_only_with_force() {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path().join("summary.json"), "mine").unwrap();
    let refused = run_with("--out", folder.path(), &[]);
    assert!(refused.code == 2 && refused.stderr.contains("--force"));
    assert_eq!(read_to_string(folder.path().join("summary.json")).unwrap(), "mine");

    assert_eq!(run_with("--out", folder.path(), &["--force"]).code, 0);
    assert_eq!(folder.path().read_dir().unwrap().count(), 6);
}

#[test]
fn a_place_that_cannot_be_written_is_refused_before_the_run() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for flag in ["--out", "--png"] {
        let outcome = run_with(flag, &file.path().join("inside"), &[]);
        assert_eq!((outcome.code, outcome.stdout.as_str()), (2, ""));
        assert!(outcome.stderr.contains("cannot write there"), "{}", outcome.stderr);
    }
}

#[test]
fn the_picture_is_the_view_at_the_time_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let picture = |more: &[&str]| {
        let path = folder.path().join("frame.png");
        assert_eq!(run_with("--png", &path, more).code, 0);
        read(path).unwrap()
    };
    let last = picture(&[]);
    let reader = png::Decoder::new(std::io::Cursor::new(&last)).read_info().unwrap();
    assert_eq!(reader.info().size(), (720, 400));
    assert_eq!(picture(&["--png-at", "2"]), last);
    assert_ne!(picture(&["--png-at", "1"]), last);
}

#[test]
fn a_picture_never_replaces_another_kind_of_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    write(file.path(), "(seed: 7)").unwrap();
    assert_eq!(run_with("--png", file.path(), &[]).code, 2);
    assert_eq!(read_to_string(file.path()).unwrap(), "(seed: 7)");
}
