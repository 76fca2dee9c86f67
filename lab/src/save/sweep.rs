//! A sweep's folder.
//!
//! | File | Written |
//! |---|---|
//! | `sweep.json` | first: the [`SweepPlan`] |
//! | `runs.jsonl` | a line as each run ends, so a sweep that is killed loses only those under way; sorted at the end |
//! | `runs.csv` | when every run has ended |
//! | `report.html` | last, with the report |

use std::fs::{File, OpenOptions};
use std::io::{BufRead, BufReader, ErrorKind, Write};
use std::path::{Path, PathBuf};

use framelab_scenarios::Scenario;
use framelab_study::{Error, RunId, RunResult, Sweep, SweepPlan};
use serde::{Deserialize, Serialize};

use super::runs_csv;
use crate::files::{
    PendingFile, REPORT, SWEEP_JOURNAL as JOURNAL, SWEEP_PLAN as PLAN, check_keeps_inputs,
    check_no_sweep, check_not_input, claim_folder, read_versioned_json, retire_earlier_result,
};
use crate::output::to_json;

const ROWS: &str = "runs.csv";

/// A line of `runs.jsonl`, the journal. A later line for the same run replaces it.
#[derive(Serialize, Deserialize)]
struct Line<S, E> {
    build: usize,
    seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    summary: Option<S>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<E>,
}

fn to_line(RunId { build, seed }: RunId, result: &RunResult) -> Vec<u8> {
    let line = Line { build, seed, summary: result.as_ref().ok(), error: result.as_ref().err() };
    [serde_json::to_vec(&line).unwrap_or_default(), b"\n".to_vec()].concat()
}

/// A folder that this process alone is writing a sweep into.
pub(crate) struct SweepFolder {
    path: PathBuf,
    journal: File,
}

impl SweepFolder {
    /// Makes `path` the folder of a sweep with no runs.
    pub(crate) fn start(path: &Path, plan: &SweepPlan, force: bool) -> Result<Self, Error> {
        check_keeps_inputs(path, [JOURNAL, ROWS])?;
        claim_folder(path, force)?;
        // However soon this is killed, no old run may be left under the new plan, and no file of
        // ours in a folder without a plan.
        let emptied = path.join(JOURNAL).exists().then(|| Self::lock(path)?.cut_journal(0));
        let emptied = emptied.transpose()?;
        _ = std::fs::remove_file(path.join(ROWS));
        let file = PendingFile::create(&path.join(PLAN))?.filled_with(to_json(plan).as_bytes())?;
        retire_earlier_result(path);
        file.put_in_place()?;
        emptied.map_or_else(|| Self::lock(path), Ok)
    }

    /// Like [`Self::start`], but if the folder holds an earlier attempt at `sweep`, takes over its runs.
    pub(crate) fn resume(
        path: &Path,
        sweep: &mut Sweep,
        scenarios: &[Scenario],
        force: bool,
    ) -> Result<Self, Error> {
        // A search saves no run until it ends, so one that was stopped has nothing to lose.
        let is_empty = path.join(JOURNAL).metadata().is_ok_and(|it| it.len() == 0);
        if sweep.plan.until.is_some() {
            return Self::start(path, &sweep.plan, force || is_empty);
        } else if force || !holds_sweep(path) {
            return Self::start(path, &sweep.plan, force);
        }
        [JOURNAL, ROWS, REPORT].iter().try_for_each(|name| check_not_input(&path.join(name)))?;
        let folder = Self::lock(path)?;
        let (earlier, whole_lines) = read_as_it_is(path)?;
        let same_files = || {
            changed_file(&earlier, scenarios)
                .map_or(Ok(()), |file| Err(format!("{file} has changed since")))
        };
        sweep.plan.check_resumes(&earlier.plan).and_then(|()| same_files()).map_err(|cause| {
            let way_out = "Name another folder, or pass --force to start again";
            Error::input(path.display(), format!("it holds another sweep: {cause}. {way_out}"))
        })?;
        sweep.runs = earlier.runs;
        folder.cut_journal(whole_lines)
    }

    fn lock(path: &Path) -> Result<Self, Error> {
        let opened = OpenOptions::new().create(true).append(true).open(path.join(JOURNAL));
        let journal = opened.map_err(|error| Error::writing(&path.join(JOURNAL), error))?;
        check_no_sweep(path, journal.try_lock())?;
        Ok(Self { path: path.to_owned(), journal })
    }

    fn cut_journal(self, length: u64) -> Result<Self, Error> {
        self.journal.set_len(length).map_err(|it| Error::writing(&self.path.join(JOURNAL), it))?;
        Ok(self)
    }

    pub(crate) fn add(&mut self, id: RunId, result: &RunResult) -> Result<(), Error> {
        let written = self.journal.write_all(&to_line(id, result));
        written.map_err(|error| Error::writing(&self.path.join(JOURNAL), error))
    }

    /// Writes the final files, which do not depend on the order in which the runs ended.
    /// The folder stays locked, since the report is still to be written.
    pub(crate) fn finish(self, sweep: &Sweep) -> Result<Self, Error> {
        let lines: Vec<u8> = sweep.runs.iter().flat_map(|(&id, it)| to_line(id, it)).collect();
        PendingFile::create(&self.path.join(JOURNAL))?.finish_with(&lines)?;
        let (locked, path) = (Self::lock(&self.path)?, self.path.join(ROWS));
        let rows = runs_csv::to_csv(sweep).map_err(|error| Error::writing(&path, error))?;
        PendingFile::create(&path)?.finish_with(&rows).map(|()| locked)
    }
}

/// A mod's file that is not what it was in the runs of `sweep`. `scenarios` has one for each build.
fn changed_file<'a>(sweep: &'a Sweep, scenarios: &[Scenario]) -> Option<&'a str> {
    let has_changed = |&(build, name, file, hash): &(usize, &str, &str, &str)| {
        let mut mods = scenarios[build].mods.iter().filter(|it| it.name() == name);
        mods.any(|it| it.hash_of(file).as_deref() != Some(hash))
    };
    sweep.files_run().into_iter().find(has_changed).map(|(_, _, file, _)| file)
}

pub(crate) fn holds_sweep(folder: &Path) -> bool {
    folder.join(PLAN).is_file()
}

/// The sweep or shard in `folder`, all of whose runs must have ended.
pub(crate) fn read_sweep(folder: &Path) -> Result<Sweep, Error> {
    if !holds_sweep(folder) {
        let lack = if folder.is_dir() { "it has no sweep.json" } else { "there is no such folder" };
        let cause = format!("this is not a sweep: {lack}; `sweep --out DIR` saves one");
        return Err(Error::input(folder.display(), cause));
    }
    let (sweep, _) = read_as_it_is(folder)?;
    sweep.check_ended(folder.display())?;
    Ok(sweep)
}

/// Reads a sweep that may be unfinished. Also gives the bytes in the journal's whole lines, since a
/// killed process may have cut the last line short.
fn read_as_it_is(folder: &Path) -> Result<(Sweep, u64), Error> {
    let plan: SweepPlan = read_versioned_json(&folder.join(PLAN), "a sweep's plan", &[])?;
    plan.check().map_err(|cause| Error::input(folder.join(PLAN).display(), cause))?;
    let expected: std::collections::BTreeSet<RunId> = plan.runs().collect();
    let (mut sweep, mut length, path) =
        (Sweep::new(plan, crate::program::name()), 0, folder.join(JOURNAL));
    let unreadable = |error| Error::input(path.display(), format!("cannot read the file: {error}"));
    let mut journal = match File::open(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok((sweep, 0)),
        opened => BufReader::new(opened.map_err(unreadable)?),
    };
    for number in 1.. {
        let mut bytes = Vec::new();
        journal.read_until(b'\n', &mut bytes).map_err(unreadable)?;
        if !bytes.ends_with(b"\n") {
            break;
        }
        length += bytes.len() as u64;
        if bytes.trim_ascii().is_empty() {
            continue;
        }
        let (id, result) =
            from_line(&bytes).filter(|(id, _)| expected.contains(id)).ok_or_else(|| {
                let cause =
                    "this line is not a run of this sweep; delete it, and the sweep will resume";
                Error::input(format!("{}:{number}", path.display()), cause)
            })?;
        sweep.runs.insert(id, result);
    }
    Ok((sweep, length))
}

fn from_line(bytes: &[u8]) -> Option<(RunId, RunResult)> {
    let Line { build, seed, summary, error } = serde_json::from_slice(bytes).ok()?;
    let result: RunResult = summary.map(Ok).or(error.map(Err))?;
    // A summary's keys may all be missing, and its zeros would pass any gate.
    let states_its_time = || {
        let line: serde_json::Value = serde_json::from_slice(bytes).unwrap_or_default();
        line["summary"]["work_ms"]["mean"].is_number()
    };
    let is_whole =
        result.iter().all(|it| it.seed == seed && (it.work_ms.mean > 0.0 || states_its_time()));
    is_whole.then_some((RunId { build, seed }, result))
}
