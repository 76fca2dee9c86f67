use std::process::Stdio;

use crate::framelab;
use crate::test_dir::TestDir;

fn commands() -> Vec<String> {
    let help = framelab("--help").stdout;
    let lines =
        help.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let names = lines.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    names.filter(|name| !["", "help"].contains(name)).map(str::to_owned).collect()
}

#[test]
fn every_command_has_an_example_and_is_completed_in_every_shell() {
    let scripts = ["bash", "zsh", "fish", "PowerShell"]
        .map(|it| framelab(&format!("completions {it}")).stdout);
    assert!(commands().len() > 15);
    for command in commands() {
        let help = framelab(&format!("{command} --help")).stdout;
        let examples = help.split_once("\nExample").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("framelab {command}")), "{command}");
        assert!(scripts.iter().all(|script| script.contains(&command)), "{command}");
    }
}

#[test]
fn a_closed_output_pipe_is_not_an_error() {
    let dir = TestDir::empty();
    for line in
        ["--help", "list", "completions bash", "level --json", "run --console native --seconds 1"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = dir.command(line).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]), "{line}");
    }
}

#[test]
fn numeric_flags_refuse_nan_infinite_negative_and_huge_values() {
    let above_zero = "run --seconds, run --pace, run --paint-threads, compare --repeats, sweep --seeds 0..2 --jobs, play --scale";
    let from_zero = "run --seed, run --jitter-seed, run --png a.png --png-at, compare --threshold, heap --bytes-per-frame, level --seed";
    let dir = TestDir::empty();
    for (flags, zero) in [(above_zero, Some("0")), (from_zero, None)] {
        for flag in flags.split(", ") {
            for value in ["NaN", "inf", "-inf", "-1", "1e30"].into_iter().chain(zero) {
                let outcome = dir.run(&format!("{flag}={value}"));
                assert_eq!(outcome.code, 2, "{flag}={value}: {}", outcome.stderr);
            }
        }
    }
}

#[test]
fn a_folder_that_cannot_be_made_is_refused_before_any_work() {
    let dir = TestDir::with("file", b"");
    for line in ["compare", "reproduce", "lesson", "sweep --seeds 0..999", "run --seconds 86400"] {
        let outcome = dir.run(&format!("{line} --out file/inside"));
        assert!(
            outcome.code == 2 && outcome.stderr.contains("cannot write there"),
            "{line}: {}",
            outcome.stderr
        );
    }
}
