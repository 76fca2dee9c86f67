//! The `framelab` command, run as a user runs it.

#![cfg(test)]

mod actors;
mod advice;
mod answer;
mod bad_input;
mod captures;
mod compare;
mod consoles;
mod declared;
#[cfg(feature = "dotnet-tests")]
mod dotnet;
mod earlier_model;
mod flow;
mod formats;
mod game_loop;
mod guesses;
mod guest_settings;
mod heap;
mod inputs;
#[cfg(unix)]
mod interrupting;
mod level;
mod likely;
mod lua;
mod markdown;
mod play;
mod promised;
mod published;
mod replay;
mod reports;
mod repricing;
mod run;
mod safeguards;
mod saving;
mod set;
mod shell;
mod studies;
mod stutter;
mod sweep;
mod test_dir;
mod unruly_mods;
mod without_dotnet;

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::Value;

struct Outcome {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Outcome {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { code: output.status.code().unwrap(), stdout, stderr }
    }
}

fn framelab_with(args: &[&str]) -> Outcome {
    Outcome::of(Command::new(env!("CARGO_BIN_EXE_framelab")).args(args))
}

fn framelab(line: &str) -> Outcome {
    framelab_with(&line.split_whitespace().collect::<Vec<_>>())
}

fn json(line: &str) -> Value {
    let outcome = framelab(&format!("{line} --json"));
    assert_eq!((outcome.code, outcome.stderr.as_str()), (0, ""), "{line}");
    serde_json::from_str(&outcome.stdout).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

type Row = BTreeMap<String, String>;

fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}
