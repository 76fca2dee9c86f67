//! No command writes over a file that it reads.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::Outcome;
use crate::test_dir::TestDir;

const SHORT: &str = "--console native --seconds 0.5";

fn every_file(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = folder.read_dir().unwrap().map(|it| it.unwrap().path());
    paths
        .flat_map(|path| match std::fs::read(&path) {
            Ok(bytes) => [(path, bytes)].into(),
            Err(_) => every_file(&path),
        })
        .collect()
}

#[track_caller]
fn assert_refused(dir: &TestDir, mut command: std::process::Command) {
    let before = every_file(dir.path());
    let Outcome { code, stdout, stderr } = Outcome::of(&mut command);
    assert!(code == 2 && stderr.contains("this command reads that file"), "{command:?}: {stderr}");
    assert!(stdout.is_empty() && every_file(dir.path()) == before, "{command:?}");
}

#[test]
fn force_never_costs_the_user_an_input() {
    let dir = TestDir::empty();
    assert_eq!(dir.run("new mine").code, 0);
    dir.json(&format!("run {SHORT} --clock wall --mod mine/my_mod.lua --out saved"));
    dir.json(&format!("compare {SHORT} --repeats 2 --try four --out compared"));
    let table = "hook,calls_per_frame\nMine.tick,2\n";
    dir.write("tables/frames.csv", table);
    dir.write("tables/runs.csv", table);
    let times: String = (0..300).map(|frame| format!("{}\n", 5 + frame % 7)).collect();
    dir.write("captures/stats.json", &times);
    dir.write("tried/scenario.ron", "(seed: 2)");
    dir.write("profile.ron", r#"(based_on: "gpu")"#);
    for line in [
        "run mine/scenario.ron --out mine".to_owned(),
        "run mine/scenario.ron --out mine/../mine/.".to_owned(),
        format!("run {SHORT} --try tried/scenario.ron --out tried"),
        "run saved/recording.ron --out saved".to_owned(),
        format!("run {SHORT} --mod tables/frames.csv --out tables"),
        "compare compared/0-baseline/scenario.ron --try four --out compared".to_owned(),
        format!("sweep {SHORT} --seeds 0..1 --mod tables/runs.csv --out tables"),
        "stats captures/stats.json --out captures".to_owned(),
        format!("calibrate captures/stats.json {SHORT} --profile profile.ron --out profile.ron"),
        "calibrate captures/stats.json --seconds 0.5 --out captures/stats.json".to_owned(),
        "play mine/scenario.ron --record mine/scenario.ron".to_owned(),
        "play mine/scenario.ron --record mine/my_mod.lua".to_owned(),
    ] {
        assert_refused(&dir, dir.command(&format!("{line} --force")));
    }
    let unread = dir.run(&format!("run {SHORT} --mod mine/my_mod.lua --out mine --force"));
    assert!(unread.stderr.contains("no saved run's"), "{}", unread.stderr);
    dir.json(&format!("run {SHORT} --mod mine/my_mod.lua --out mine/run"));
}

#[cfg(unix)]
#[test]
fn an_input_is_known_through_a_link_and_on_standard_input() {
    let dir = TestDir::with("mine/scenario.ron", b"(seconds: 0.5)");
    std::os::unix::fs::symlink("mine/scenario.ron", dir.path().join("link.ron")).unwrap();
    assert_refused(&dir, dir.command("run link.ron --console native --out mine --force"));
    let mut piped = dir.command("run - --console native --out mine --force");
    piped.stdin(std::fs::File::open(dir.path().join("link.ron")).unwrap());
    assert_refused(&dir, piped);
}
