//! The `framelab` program itself, from its start to its exit.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use wait4::Wait4;

use crate::{Benchmark, Result};

const WALK: &str = "run walk --console native";
const PACED: &str = "sweep crowd --pace 60";
const PRICES: &str = "--vary prices.loader.callback.us=0.1..10:+0.1";

pub(crate) fn benchmarks() -> Result<Vec<Benchmark>> {
    let sweep = |jobs| format!("sweep walk --console native --seeds 0..16 --jobs {jobs}");
    Ok(vec![
        Benchmark::new("`run walk --console native`, which is 50 s", timed(WALK)?)
            .against("ten times as long", timed(&format!("{WALK} --seconds 500"))?),
        Benchmark::new("`sweep` of 16 seeds on 2 cores", timed(&sweep(2))?)
            .against("1 core", timed(&sweep(1))?),
        Benchmark::new(
            "`--vary` over 100 values of a price",
            timed(&format!("{PACED} {PRICES} --seeds 0..1"))?,
        )
        .against("10 runs", timed(&format!("{PACED} --seeds 0..10"))?),
    ])
}

/// The same commands in this build and in the program that `OTHER_FRAMELAB` names, if it is set.
pub(crate) fn beside_another_build() -> Result<Vec<Benchmark>> {
    let Some(other) = std::env::var_os("OTHER_FRAMELAB") else { return Ok(Vec::new()) };
    let lines = [
        &format!("{WALK} --seconds 0.001"),
        WALK,
        &format!("{WALK} --profile gpu"),
        "compare crowd",
        "reproduce",
    ];
    let benchmark = |line: &str| {
        let theirs = timed_in(other.clone().into(), line);
        Ok(Benchmark::new(format!("`{line}`"), timed(line)?).against("the other build", theirs))
    };
    lines.into_iter().map(benchmark).collect()
}

pub(crate) fn print_memory() -> Result<()> {
    println!("| Command | Peak memory, MB |\n|---|---|");
    let long = |seconds| format!("{WALK} --pace 1000 --seconds {seconds}");
    for line in ["run walk", WALK, "run horde --seconds 5", &long(100), &long(1_000)] {
        println!("| `{line}` | {:.1} |", peak_bytes(&program()?, line)? as f64 / 1e6);
    }
    println!();
    Ok(())
}

fn timed(line: &str) -> Result<impl FnMut() + use<>> {
    Ok(timed_in(program()?, line))
}

fn timed_in(program: PathBuf, line: &str) -> impl FnMut() + use<> {
    let line = line.to_owned();
    move || _ = peak_bytes(&program, &line).expect("the program should run")
}

/// The path of the `framelab` binary, which is one folder above the benchmark's.
fn program() -> Result<PathBuf> {
    let name = format!("../framelab{}", std::env::consts::EXE_SUFFIX);
    let path = std::env::current_exe()?.with_file_name(name);
    Ok(Some(path).filter(|path| path.exists()).ok_or("run `cargo build --release` first")?)
}

fn peak_bytes(program: &Path, line: &str) -> Result<u64> {
    let usage =
        Command::new(program).args(line.split(' ')).stdout(Stdio::null()).spawn()?.wait4()?;
    Ok(Some(usage.rusage.maxrss)
        .filter(|_| usage.status.success())
        .ok_or(format!("`{line}` failed"))?)
}
