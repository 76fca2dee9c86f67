use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::test_dir::TestDir;
use crate::{Outcome, rows};

const ENDLESS: &str = "walk --console native --seconds 86400";

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    let ticks = (0..6_000).map(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(ticks.into_iter().any(|()| condition()), "timed out waiting for the condition");
}

fn start(dir: &TestDir, line: &str) -> Child {
    dir.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn signal(name: &str, id: impl std::fmt::Display) {
    assert!(
        Command::new("sh").args(["-c", &format!("kill -{name} {id}")]).status().unwrap().success()
    );
}

fn end(child: Child) -> (i32, String) {
    let output = child.wait_with_output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn unfinished_bytes(dir: &TestDir, folder: &str) -> Vec<u64> {
    let entries = dir.path().join(folder).read_dir().into_iter().flatten().flatten();
    let unfinished = entries.filter(|it| it.file_name().to_string_lossy().starts_with(".framelab"));
    unfinished.map(|it| it.metadata().map_or(0, |it| it.len())).collect()
}

#[test]
fn ctrl_c_saves_the_frames_so_far_as_a_partial_run_that_replays() {
    assert_saves_on("INT");
}

#[cfg(target_os = "linux")]
#[test]
fn closing_the_terminal_saves_too_unless_under_nohup() {
    let dir = TestDir::empty();
    let mut nohup = Command::new("nohup");
    nohup.arg(env!("CARGO_BIN_EXE_framelab")).args(format!("run {ENDLESS} --out out").split(' '));
    let mut child = nohup.current_dir(dir.path()).stdout(Stdio::null()).spawn().unwrap();
    let written = || unfinished_bytes(&dir, "out").iter().sum::<u64>();
    wait_until(|| written() > 20_000);
    signal("HUP", child.id());
    let before = written();
    wait_until(|| written() > before + 500_000);
    child.kill().and_then(|()| child.wait()).unwrap();

    // The tests may be under `nohup` themselves, and their children would inherit that.
    let ignores_it = Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap().success();
    if !ignores_it {
        assert_saves_on("HUP");
    }
}

#[test]
fn unfinished_files_of_a_killed_run_go_and_those_of_a_live_one_stay() {
    let dir = TestDir::with("out/.framelab-my.notes", b"");
    let short = "run --console native --seconds 0.1 --png out/a.png";
    let mut child = start(&dir, &format!("run {ENDLESS} --out out --force"));
    wait_until(|| unfinished_bytes(&dir, "out").iter().any(|&bytes| bytes > 20_000));
    dir.json(short);
    assert_eq!(unfinished_bytes(&dir, "out").len(), 4);
    child.kill().and_then(|()| child.wait()).unwrap();
    dir.json(short);
    assert_eq!(unfinished_bytes(&dir, "out"), [0]);
}

fn assert_saves_on(signal_name: &str) {
    let dir = TestDir::empty();
    let child = start(&dir, &format!("run {ENDLESS} --out out --png last.png"));
    wait_until(|| unfinished_bytes(&dir, "out").iter().any(|&bytes| bytes > 20_000));
    signal(signal_name, child.id());
    let (code, messages) = end(child);
    assert!(code == 130 && messages.contains("saved, marked partial"), "{code}: {messages}");

    let summary: serde_json::Value = serde_json::from_str(&dir.read("out/summary.json")).unwrap();
    assert_eq!(summary["partial"], true);
    assert_eq!(summary["frames"], rows(&dir.read("out/frames.csv")).len());
    assert!(
        dir.read("out/report.html").contains("partial") && dir.path().join("last.png").exists()
    );
    assert_eq!((unfinished_bytes(&dir, "out"), dir.run("replay out").code), (Vec::new(), 0));
    assert_eq!(dir.json("run walk --console native --seconds 1")["partial"], false);
}

#[test]
fn a_file_that_cannot_grow_is_an_error_and_keeps_the_earlier_run() {
    let dir = TestDir::empty();
    dir.json("run walk --console native --seconds 1 --out out");
    let before = ["out/summary.json", "out/frames.csv"].map(|name| dir.read(name));
    // The first fills the limit as it runs, and the second only with its report.
    for more in ["--seconds 20", "--seconds 0.3 --trace-frames 0..1"] {
        let line =
            format!("ulimit -f 64; exec \"$0\" run --console native --out out --force {more}");
        let mut shell = Command::new("sh");
        let outcome = Outcome::of(shell.current_dir(dir.path()).args([
            "-c",
            &line,
            env!("CARGO_BIN_EXE_framelab"),
        ]));
        assert!(
            outcome.code == 2 && outcome.stderr.contains("cannot write there"),
            "{}",
            outcome.stderr
        );
        assert!(outcome.stdout.contains("State hash"));
        assert_eq!(["out/summary.json", "out/frames.csv"].map(|name| dir.read(name)), before);
        assert_eq!(unfinished_bytes(&dir, "out"), [0_u64; 0]);
    }
}

/// Tests of worker processes, which they find in /proc.
#[cfg(target_os = "linux")]
mod workers {
    use super::*;

    /// The processes that are running in `dir`, other than `parent`.
    fn workers(dir: &TestDir, parent: u32) -> Vec<u32> {
        let folder = dir.path().canonicalize().unwrap();
        let all = std::fs::read_dir("/proc").unwrap().flatten();
        let here = all.filter(|it| it.path().join("cwd").read_link().is_ok_and(|it| it == folder));
        here.filter_map(|it| it.file_name().to_str()?.parse().ok())
            .filter(|&it| it != parent)
            .collect()
    }

    fn sweep_under_way(dir: &TestDir, seeds: &str) -> Child {
        let child = start(dir, &format!("sweep {ENDLESS} --seeds {seeds} --jobs 2 --out out"));
        wait_until(|| workers(dir, child.id()).len() == 2);
        child
    }

    #[test]
    fn no_worker_outlives_an_interrupted_sweep() {
        let dir = TestDir::empty();
        let child = sweep_under_way(&dir, "0..9");
        signal("TERM", child.id());
        let (code, messages) = end(child);
        assert!(code == 130 && messages.contains("0 of 9 runs are saved"), "{code}: {messages}");
        assert_eq!((workers(&dir, 0), dir.read("out/runs.jsonl")), (Vec::new(), String::new()));
    }

    #[test]
    fn force_respects_a_sweep_that_is_running() {
        let dir = TestDir::with("times.txt", "16\n".repeat(99).as_bytes());
        let mut child = sweep_under_way(&dir, "0..9");
        for line in
            ["run", "compare", "sweep --seeds 0..2", "stats times.txt", "reproduce", "lesson"]
        {
            let outcome = dir.run(&format!("{line} --out out --force"));
            assert!(outcome.stderr.contains("another sweep is running"), "{}", outcome.stderr);
        }
        assert!(dir.path().join("out/sweep.json").exists());
        child.kill().and_then(|()| child.wait()).unwrap();
    }

    #[test]
    fn workers_exit_even_if_the_sweep_is_killed_outright() {
        let dir = TestDir::empty();
        let mut child = sweep_under_way(&dir, "0..9");
        child.kill().and_then(|()| child.wait()).unwrap();
        wait_until(|| workers(&dir, 0).is_empty());
    }

    #[test]
    fn a_killed_worker_is_reported_with_its_seed_and_its_signal() {
        let dir = TestDir::empty();
        let child = sweep_under_way(&dir, "4..6");
        workers(&dir, child.id()).into_iter().for_each(|worker| signal("KILL", worker));
        let output = child.wait_with_output().unwrap();
        let messages = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            output.status.code() == Some(3)
                && messages.contains("SIGKILL")
                && messages.contains("--seed 5"),
            "{messages}"
        );
    }
}
