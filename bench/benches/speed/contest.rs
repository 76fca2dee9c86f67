//! The same work done several ways, and the two ways of timing that.

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

/// Short, so that a machine which drifts does so for every entrant alike.
const TURN: Duration = Duration::from_millis(2);
const LENGTH: Duration = Duration::from_secs(3);
const FEWEST_ROUNDS: usize = 5;

pub(crate) struct Contest {
    title: String,
    /// How many of the things in the title one call does.
    batch: u32,
    /// framelab is first.
    entrants: Vec<(&'static str, Box<dyn FnMut()>)>,
}

impl Contest {
    pub(crate) fn new(title: impl Into<String>, ours: impl FnMut() + 'static) -> Self {
        Self { title: title.into(), batch: 1, entrants: vec![("framelab", Box::new(ours))] }
    }

    pub(crate) fn against(mut self, name: &'static str, peer: impl FnMut() + 'static) -> Self {
        self.entrants.push((name, Box::new(peer)));
        self
    }

    pub(crate) fn in_batches_of(self, batch: u32) -> Self {
        Self { batch, ..self }
    }

    pub(crate) fn submit_to(self, criterion: &mut Criterion) {
        let mut group = criterion.benchmark_group(&self.title);
        group.sampling_mode(SamplingMode::Flat).sample_size(10).warm_up_time(LENGTH / 3);
        for (name, mut work) in self.entrants {
            group.bench_function(name, |bencher| {
                bencher.iter_custom(|calls| time(&mut work, calls) / self.batch)
            });
        }
    }

    /// Entrants take turns. A time is the median of its turns, and a ratio that of the rounds.
    pub(crate) fn print_rows(mut self) {
        let warm = self.entrants.iter_mut().map(|(_, work)| time(work, 1).min(time(work, 1))).min();
        let calls = TURN.div_duration_f64(warm.unwrap_or(TURN)).ceil() as u64;
        let (mut rounds, start) = (Vec::<Vec<f64>>::new(), Instant::now());
        while start.elapsed() < LENGTH || rounds.len() < FEWEST_ROUNDS {
            let turns = self.entrants.iter_mut().map(|(_, work)| time(work, calls).as_secs_f64());
            rounds.push(turns.map(|turn| turn / calls as f64 / f64::from(self.batch)).collect());
        }
        let median = |of: &dyn Fn(&[f64]) -> f64| {
            let mut values: Vec<f64> = rounds.iter().map(|round| of(round)).collect();
            values.sort_by(f64::total_cmp);
            values[values.len() / 2]
        };
        let mut lead = format!("| {} | {} |", self.title, shown(median(&|round| round[0])));
        for (index, (name, _)) in self.entrants.iter().enumerate().skip(1) {
            let ratio = median(&|round| round[index] / round[0]);
            let digits = if (0.95..1.05).contains(&ratio) { 3 } else { 2 };
            println!(
                "{lead} {name} | {} | {ratio:.digits$} |",
                shown(median(&|round| round[index]))
            );
            lead = "| | |".to_owned();
        }
        if self.entrants.len() == 1 {
            println!("{lead} none | | |");
        }
    }
}

fn time(work: &mut dyn FnMut(), calls: u64) -> Duration {
    let start = Instant::now();
    (0..calls).for_each(|_| work());
    start.elapsed()
}

fn shown(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "us")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= size).unwrap_or((1e-9, "ns"));
    let digits = 2 - (seconds / size).log10().clamp(0.0, 2.0) as usize;
    format!("{:.digits$} {unit}", seconds / size)
}
