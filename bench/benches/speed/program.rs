//! The `framelab` program itself, from its start to its exit.

use std::path::PathBuf;
use std::process::{Command, Stdio};

use wait4::Wait4;

use crate::{Benchmark, Result};

const WALK: &str = "run walk --console native";

pub(crate) fn benchmarks() -> Result<Vec<Benchmark>> {
    let sweep = |jobs| format!("sweep walk --console native --seeds 0..16 --jobs {jobs}");
    Ok(vec![
        Benchmark::new("`run walk --console native`, which is 50 s", timed(WALK)?)
            .against("ten times as long", timed(&format!("{WALK} --seconds 500"))?),
        Benchmark::new("`sweep` of 16 seeds on 2 cores", timed(&sweep(2))?)
            .against("1 core", timed(&sweep(1))?),
    ])
}

pub(crate) fn print_memory() -> Result<()> {
    println!("| Command | Peak memory, MB |\n|---|---|");
    let long = |seconds| format!("{WALK} --pace 1000 --seconds {seconds}");
    for line in ["run walk", WALK, "run horde --seconds 5", &long(100), &long(1_000)] {
        println!("| `{line}` | {:.1} |", peak_bytes(line)? as f64 / 1e6);
    }
    println!();
    Ok(())
}

fn timed(line: &str) -> Result<impl FnMut() + use<>> {
    let line = line.to_owned();
    program()?;
    Ok(move || _ = peak_bytes(&line).expect("the program should run"))
}

/// The path of the `framelab` binary, which is one folder above the benchmark's.
fn program() -> Result<PathBuf> {
    let name = format!("../framelab{}", std::env::consts::EXE_SUFFIX);
    let path = std::env::current_exe()?.with_file_name(name);
    Ok(Some(path).filter(|path| path.exists()).ok_or("run `cargo build --release` first")?)
}

fn peak_bytes(line: &str) -> Result<u64> {
    let usage =
        Command::new(program()?).args(line.split(' ')).stdout(Stdio::null()).spawn()?.wait4()?;
    Ok(Some(usage.rusage.maxrss)
        .filter(|_| usage.status.success())
        .ok_or(format!("`{line}` failed"))?)
}
