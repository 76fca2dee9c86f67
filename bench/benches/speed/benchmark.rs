//! One piece of work with several implementations, timed by criterion or in interleaved turns.

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

/// Turns are short, so that drift in the machine's speed affects every implementation alike.
const TURN: Duration = Duration::from_millis(2);
const DURATION: Duration = Duration::from_secs(3);
const MIN_ROUNDS: usize = 5;

pub(crate) struct Benchmark {
    title: String,
    /// How many times one call does the work that the title names.
    batch: u32,
    /// framelab's comes first, and then its peers'.
    implementations: Vec<(&'static str, Box<dyn FnMut()>)>,
}

impl Benchmark {
    pub(crate) fn new(title: impl Into<String>, ours: impl FnMut() + 'static) -> Self {
        Self { title: title.into(), batch: 1, implementations: vec![("framelab", Box::new(ours))] }
    }

    pub(crate) fn against(mut self, name: &'static str, peer: impl FnMut() + 'static) -> Self {
        self.implementations.push((name, Box::new(peer)));
        self
    }

    pub(crate) fn in_batches_of(self, batch: u32) -> Self {
        Self { batch, ..self }
    }

    pub(crate) fn submit_to(self, criterion: &mut Criterion) {
        let mut group = criterion.benchmark_group(&self.title);
        group.sampling_mode(SamplingMode::Flat).sample_size(10).warm_up_time(DURATION / 3);
        for (name, mut work) in self.implementations {
            group.bench_function(name, |bencher| {
                bencher.iter_custom(|calls| time(&mut work, calls) / self.batch)
            });
        }
    }

    /// Times the implementations in turns, and prints the median times and the median ratios.
    pub(crate) fn print_rows(mut self) {
        let warm =
            self.implementations.iter_mut().map(|(_, work)| time(work, 1).min(time(work, 1))).min();
        let calls = TURN.div_duration_f64(warm.unwrap_or(TURN)).ceil() as u64;
        let (mut rounds, start) = (Vec::<Vec<f64>>::new(), Instant::now());
        while start.elapsed() < DURATION || rounds.len() < MIN_ROUNDS {
            let turns =
                self.implementations.iter_mut().map(|(_, work)| time(work, calls).as_secs_f64());
            rounds.push(turns.map(|turn| turn / calls as f64 / f64::from(self.batch)).collect());
        }
        let median = |of: &dyn Fn(&[f64]) -> f64| {
            let mut values: Vec<f64> = rounds.iter().map(|round| of(round)).collect();
            values.sort_by(f64::total_cmp);
            values[values.len() / 2]
        };
        let mut lead = format!("| {} | {} |", self.title, format_time(median(&|round| round[0])));
        for (index, (name, _)) in self.implementations.iter().enumerate().skip(1) {
            let ratio = median(&|round| round[index] / round[0]);
            let digits = if (0.95..1.05).contains(&ratio) { 3 } else { 2 };
            println!(
                "{lead} {name} | {} | {ratio:.digits$} |",
                format_time(median(&|round| round[index]))
            );
            lead = "| | |".to_owned();
        }
        if self.implementations.len() == 1 {
            println!("{lead} none | | |");
        }
    }
}

fn time(work: &mut dyn FnMut(), calls: u64) -> Duration {
    let start = Instant::now();
    (0..calls).for_each(|_| work());
    start.elapsed()
}

fn format_time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "us")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-9, "ns"));
    let digits = 2 - (seconds / size).log10().clamp(0.0, 2.0) as usize;
    format!("{:.digits$} {unit}", seconds / size)
}
