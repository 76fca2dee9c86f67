//! Each piece of framelab beside its peers, in one process. docs/performance.md has the results.
//!
//! ```sh
//! cargo build --release                                                  # some run the program
//! cargo bench -p framelab-bench --features pixman --bench speed          # criterion
//! cargo bench -p framelab-bench --features pixman --bench speed -- ratios [WORD]
//! ```

mod benchmark;
mod creatures;
mod frames;
mod hooks;
mod painting;
#[cfg(feature = "pixman")]
mod pixman_peer;
mod program;
mod scripts;

use criterion::Criterion;

use benchmark::Benchmark;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const SUBJECTS: [(&str, fn() -> Result<Vec<Benchmark>>); 7] = [
    ("painting", painting::benchmarks),
    ("creatures", creatures::benchmarks),
    ("hooks", hooks::benchmarks),
    ("scripts", scripts::benchmarks),
    ("frames", frames::benchmarks),
    ("program", program::benchmarks),
    ("builds", program::beside_another_build),
];

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if words.first().is_some_and(|word| word == "ratios") {
        return print_ratios(words.get(1).map_or("", String::as_str));
    }
    let mut criterion = Criterion::default().configure_from_args();
    for (_, benchmarks) in SUBJECTS {
        benchmarks()?.into_iter().for_each(|benchmark| benchmark.submit_to(&mut criterion));
    }
    criterion.final_summary();
    Ok(())
}

fn print_ratios(word: &str) -> Result<()> {
    // Memory is measured first, since a child process's peak starts from the size of its parent.
    if "memory".contains(word) {
        program::print_memory()?;
    }
    println!(
        "| Work | framelab, measured | Peer | Its time | Its time over framelab's |\n|---|---|---|---|---|"
    );
    for (_, benchmarks) in SUBJECTS.into_iter().filter(|(subject, _)| subject.contains(word)) {
        benchmarks()?.into_iter().for_each(Benchmark::print_rows);
    }
    Ok(())
}
