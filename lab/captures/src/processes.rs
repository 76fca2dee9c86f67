//! Telling apart the processes whose frames one capture interleaves.

use framelab_sheet::Fault;
use framelab_sim::{Nanos, UnknownName};
use framelab_study::words::counted;
use indexmap::IndexMap;

const MOST_CHAINS: usize = 10_000;
const MOST_LISTED: usize = 20;
/// No cell holds it, since a file that does is refused.
const BETWEEN: &str = "\0";

/// What one swap chain of one process has presented.
#[derive(Default)]
pub(super) struct Chain {
    pub(super) application: String,
    id: String,
    pub(super) times: Vec<Nanos>,
    /// The frames that asked to wait for the display.
    pub(super) synced: usize,
}

#[derive(Default)]
pub(super) struct Chains {
    all: IndexMap<String, Chain>,
    key: String,
}

impl Chain {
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
        Ok(&mut self.all[index])
    }

    /// The largest chain of the process that is `wanted`, or of the only one.
    pub(super) fn choose(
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
