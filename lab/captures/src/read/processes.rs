//! Telling apart the processes whose frames one capture interleaves.

use framelab_sheet::Fault;
use framelab_sim::{Nanos, UnknownName};
use framelab_study::words::counted;
use indexmap::IndexMap;

use crate::collector::HeapRow;

const MOST_CHAINS: usize = 10_000;
const MOST_LISTED: usize = 20;
/// With this bound, the display times of the most frames that a capture holds cannot overflow.
const LONGEST_ON_SCREEN: Nanos = Nanos::from_millis(300_000);
/// No cell holds it, since a file that does is refused.
const BETWEEN: &str = "\0";

/// One row of a capture.
pub(super) struct Present {
    pub(super) time: Nanos,
    /// These are `None` in every row, if the file has no such column.
    pub(super) stamp: Option<f64>,
    pub(super) shown_ms: Option<f64>,
    pub(super) sync_interval: Option<f64>,
    pub(super) heap: Option<HeapRow>,
    pub(super) is_generated: bool,
}

/// What one swap chain of one process has presented.
#[derive(Default)]
pub(crate) struct Chain {
    pub(crate) application: String,
    id: String,
    pub(crate) times: Vec<Nanos>,
    /// Each row's time on the file's clock, or NaN. It is empty if there is no clock.
    pub(crate) stamps: Vec<f64>,
    /// Each row's time on screen, or 0 if it was dropped. It is empty if the file does not say.
    pub(crate) shown: Vec<Nanos>,
    /// It too is empty if the file does not say.
    pub(crate) heap: Vec<HeapRow>,
    /// How many rows asked to wait for 1, 2, 3 and 4 refreshes.
    synced: [usize; 4],
    /// How many rows are marked as generated frames.
    pub(crate) generated: usize,
}

#[derive(Default)]
pub(crate) struct Chains {
    all: IndexMap<String, Chain>,
    key: String,
    /// The chain of the last row.
    last: usize,
}

impl Chain {
    pub(super) fn push(&mut self, present: Present) {
        self.times.push(present.time);
        self.stamps.extend(present.stamp);
        self.heap.extend(present.heap);
        self.shown.extend(
            present.shown_ms.map(|it| Nanos::from_seconds(it / 1e3).min(LONGEST_ON_SCREEN)),
        );
        self.generated += usize::from(present.is_generated);
        if let Some(refreshes @ 1.0..=4.0) = present.sync_interval {
            self.synced[refreshes as usize - 1] += 1;
        }
    }

    /// How many refreshes its frames asked to wait for, if most asked to wait at all.
    pub(crate) fn sync_interval(&self) -> Option<u8> {
        let commonest = (1..).zip(self.synced).max_by_key(|&(_, rows)| rows).map(|it| it.0);
        commonest.filter(|_| 2 * self.synced.iter().sum::<usize>() > self.times.len())
    }

    /// Keeps only `rows`, in that order.
    pub(crate) fn keep_rows(&mut self, rows: &[usize]) {
        fn pick<T: Copy>(column: &mut Vec<T>, rows: &[usize]) {
            *column = rows.iter().filter_map(|&row| column.get(row).copied()).collect();
        }
        pick(&mut self.times, rows);
        pick(&mut self.stamps, rows);
        pick(&mut self.shown, rows);
        pick(&mut self.heap, rows);
    }

    fn process(&self) -> String {
        if self.id.is_empty() {
            self.application.clone()
        } else {
            format!("{} ({})", self.application, self.id)
        }
    }

    fn is_called(&self, wanted: &str) -> bool {
        let stem = |name: &str| name.to_lowercase().trim_end_matches(".exe").to_owned();
        self.id == wanted || stem(&self.application) == stem(wanted)
    }
}

impl Chains {
    /// The chain of this application, process id and address, on `line`.
    pub(super) fn of(&mut self, names: [&str; 3], line: u64) -> Result<&mut Chain, Fault> {
        self.key.clear();
        names.iter().for_each(|&name| self.key.extend([name, BETWEEN]));
        self.key.make_ascii_lowercase();
        let index = self.all.get_index_of(&self.key).unwrap_or_else(|| {
            let [application, id, _] = names.map(|name| format!("{name:.100}"));
            self.all.insert_full(self.key.clone(), Chain { application, id, ..Chain::default() }).0
        });
        if index >= MOST_CHAINS {
            let cause = format!("a capture holds at most {MOST_CHAINS} swap chains");
            return Err(Fault::at(line, cause));
        }
        self.last = index;
        Ok(&mut self.all[index])
    }

    pub(super) fn frames(&self) -> usize {
        self.all.values().map(|chain| chain.times.len()).sum()
    }

    /// Removes so many rows from the end of the last row's chain.
    pub(super) fn remove_last(&mut self, rows: usize) {
        if let Some((_, chain)) = self.all.get_index_mut(self.last) {
            let kept = chain.times.len().saturating_sub(rows);
            chain.times.truncate(kept);
            chain.stamps.truncate(kept);
            chain.shown.truncate(kept);
            chain.heap.truncate(kept);
        }
    }

    pub(super) fn scale_times(&mut self, factor: f64) {
        let times = self.all.values_mut().flat_map(|chain| &mut chain.times);
        times.for_each(|time| *time = time.scaled(factor));
    }

    /// Whether it names its processes, and none of them is `wanted`.
    pub(crate) fn lacks(&self, wanted: &str) -> bool {
        self.all.values().any(|it| !it.process().is_empty())
            && !self.all.values().any(|it| it.is_called(wanted))
    }

    /// The largest chain of the process that is `wanted`, or of the only one.
    pub(crate) fn choose(
        self,
        wanted: Option<&str>,
        warnings: &mut Vec<String>,
    ) -> Result<Chain, Fault> {
        let mut chains: Vec<Chain> = self.all.into_values().collect();
        chains.sort_by_key(|chain| std::cmp::Reverse(chain.times.len()));
        let list = listed(&chains);
        let is_first_process = |it: &Chain| it.process().eq_ignore_ascii_case(&chains[0].process());
        match wanted.filter(|_| chains.iter().any(|it| !it.process().is_empty())) {
            Some(wanted) if chains.iter().any(|it| it.is_called(wanted)) => {
                chains.retain(|it| it.is_called(wanted))
            }
            Some(wanted) => {
                let names: indexmap::IndexSet<&str> =
                    chains.iter().map(|it| it.application.as_str()).collect();
                let unknown = UnknownName::new("process", wanted, names);
                return Err(Fault::whole(format!("{unknown}. It holds:{list}")));
            }
            None if chains.iter().all(is_first_process) => {}
            None => {
                let cause = format!(
                    "it holds several processes; choose one by its name or id with --process:{list}"
                );
                return Err(Fault::whole(cause));
            }
        }
        if let [largest, _, ..] = &chains[..] {
            warnings.push(format!(
                "{} has {} swap chains; this is the largest, of {}, with {} of their {}",
                largest.application,
                chains.len(),
                largest.process(),
                largest.times.len(),
                counted(chains.iter().map(|it| it.times.len() as u64).sum(), "frame"),
            ));
        }
        Ok(chains.into_iter().next().unwrap_or_default())
    }
}

/// A line for each process.
fn listed(chains: &[Chain]) -> String {
    let mut processes = IndexMap::<String, [u64; 2]>::new();
    for chain in chains {
        let [frames, count] = processes.entry(chain.process()).or_default();
        (*frames, *count) = (*frames + chain.times.len() as u64, *count + 1);
    }
    let lines = processes.iter().take(MOST_LISTED).map(|(process, &[frames, chains])| {
        format!("\n  {process}: {} in {}", counted(frames, "frame"), counted(chains, "swap chain"))
    });
    let more = (processes.len() > MOST_LISTED)
        .then(|| format!("\n  and {} more", processes.len() - MOST_LISTED));
    lines.chain(more).collect()
}
