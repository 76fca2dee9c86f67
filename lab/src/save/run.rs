//! The folder of `--out`: `scenario.ron`, `summary.json`, `frames.csv`, `steps.csv`,
//! `trace.json` and `report.html`.
//!
//! A run with measured times also has `recording.ron`, since its `dt`s would never come again.

use std::ops::Range;
use std::path::{Path, PathBuf};

use framelab_pages::html;
use framelab_scenarios::{Recorder, Scenario};
use framelab_sim::{MODEL_VERSION, Nanos};
use framelab_study::{
    Error, FRAMES_FILE, Frame, FrameHistory, FrameRow, Run, Side, Summary, as_it_was_played,
};

use super::steps::STEPS;
use super::trace::Trace;
use crate::files::{
    PendingFile, REPORT, SUMMARY, check_keeps_inputs, claim_folder, read_versioned_json,
    retire_earlier_result,
};
use crate::output::{tell, to_json};

const RECORDING: &str = "recording.ron";
const SCENARIO: &str = "scenario.ron";
const TRACE: &str = "trace.json";

/// A run that is being saved. Its frames go straight to disk, so a long run stays small.
pub(crate) struct SavedRun {
    folder: PathBuf,
    frames: csv::Writer<PendingFile>,
    steps: csv::Writer<PendingFile>,
    recorder: Option<Recorder>,
    trace: Trace,
}

impl SavedRun {
    /// Refuses to save a run of `scenario` in `folder` if that would cost the user an input, or a
    /// scenario of their own.
    pub(crate) fn check_keeps_inputs(folder: &Path, scenario: &Scenario) -> Result<(), Error> {
        let files = scenario.to_files();
        let names = files.iter().map(|(name, _)| name.as_str());
        check_keeps_inputs(folder, names.chain([FRAMES_FILE, STEPS, TRACE, RECORDING]))?;
        let own = folder.join(SCENARIO);
        if own.exists() && !folder.join(FRAMES_FILE).exists() && !folder.join(SUMMARY).exists() {
            let cause = "that scenario is no saved run's, so not even --force replaces it; name another folder";
            return Err(Error::writing(&own, cause));
        }
        Ok(())
    }

    pub(crate) fn begin(
        folder: &Path,
        run: &mut Run,
        traced: Range<u64>,
        force: bool,
    ) -> Result<Self, Error> {
        run.take_steps();
        let scenario = run.scenario();
        Self::check_keeps_inputs(folder, scenario)?;
        claim_folder(folder, force)?;
        let table = |name| PendingFile::create(&folder.join(name)).map(csv::Writer::from_writer);
        let (frames, steps) = (table(FRAMES_FILE)?, table(STEPS)?);
        let needs_recording = scenario.measures_time() && !scenario.is_recording();
        let recorder = needs_recording.then(|| Recorder::new(scenario.pace));
        let trace = Trace::begin(&folder.join(TRACE), traced, &scenario.name, run.ledger())?;
        Ok(Self { folder: folder.to_owned(), frames, steps, recorder, trace })
    }

    /// Adds the frame that `run` has just played.
    pub(crate) fn add_frame(&mut self, run: &mut Run, frame: &Frame) -> Result<(), Error> {
        self.trace.add_frame(run.ledger())?;
        self.recorder.iter_mut().for_each(|recorder| recorder.add_frame(run.world(), &[]));
        if self.recorder.take_if(|recorder| recorder.is_full()).is_some() {
            tell(
                "warning: this run has too many measured frames to record, so it cannot be replayed",
            );
        }
        let steps = run.take_steps().iter().try_for_each(|step| self.steps.serialize(step));
        steps.map_err(|error| Error::writing(self.steps.get_ref().path(), error))?;
        let written = self.frames.serialize(frame.row(run.scenario()));
        written.map_err(|error| Error::writing(self.frames.get_ref().path(), error))
    }

    pub(crate) fn finish(
        self,
        scenario: &Scenario,
        summary: &Summary,
        history: &FrameHistory,
    ) -> Result<(), Error> {
        let [frames, steps] = [self.frames, self.steps].map(|table| {
            table
                .into_inner()
                .map_err(|it| Error::writing(&self.folder, it.error()))?
                .filled_with(&[])
        });
        let recording = self.recorder.and_then(|recorder| scenario.with_recording(&recorder));
        let recording = recording.map(|played| (RECORDING.to_owned(), played.to_one_file()));
        let report = (REPORT.to_owned(), html::run(summary, history).to_html());
        // The summary comes last, so a folder that has one is complete.
        let last = [report, (SUMMARY.to_owned(), to_json(summary))];
        let mut files = vec![frames?, steps?, self.trace.finish()?];
        for (name, text) in scenario.to_files().into_iter().chain(recording).chain(last) {
            files.push(PendingFile::create(&self.folder.join(name))?.filled_with(text.as_bytes())?);
        }
        // An earlier run there is touched only now that all of this one is on the disk.
        if read_summary(&self.folder).is_ok_and(|earlier| earlier.measures_time()) {
            _ = std::fs::remove_file(self.folder.join(RECORDING));
        }
        retire_earlier_result(&self.folder);
        files.into_iter().try_for_each(PendingFile::put_in_place)
    }
}

/// The summary of the run in the folder `path`, or in the file `path`.
pub(crate) fn read_summary(path: &Path) -> Result<Summary, Error> {
    let file = if path.is_dir() { path.join(SUMMARY) } else { path.to_owned() };
    if path.is_dir() && !file.exists() {
        let is_comparison = path.join("0-baseline").is_dir();
        let hint = if is_comparison {
            "name a build's folder in it, such as 0-baseline"
        } else {
            "`run --out DIR` saves one"
        };
        let cause = format!("this is not a saved run: it has no {SUMMARY}; {hint}");
        return Err(Error::input(path.display(), cause));
    }
    // Keys that came later may be missing, but these were always there.
    let always = "format_version clock frames seconds work_ms state_hash crossings_per_frame \
                  garbage_kb_per_frame collections_per_min pause_ms_median over_20ms hooks";
    read_versioned_json(&file, "a run's summary", &Vec::from_iter(always.split_whitespace()))
}

/// The work in each frame of the run in `folder`, to judge it by. There is none for a lone summary, or
/// for a run that is too short.
pub(crate) fn read_frames(folder: &Path, summary: &Summary) -> Result<Option<Side>, Error> {
    let path = folder.join(FRAMES_FILE);
    let Ok(mut reader) = csv::Reader::from_path(&path) else { return Ok(None) };
    let (mut work, mut missed) = (Vec::new(), Vec::new());
    for row in reader.deserialize::<FrameRow>() {
        let row = row.map_err(|error| Error::input(path.display(), error))?;
        work.push(Nanos::from_seconds(row.work_ms / 1e3));
        missed.push(row.missed_refreshes);
    }
    let missed = summary.vsync.is_some().then_some(|frame: usize| missed[frame]);
    Ok(Side::of_frames(&work, summary.seconds, missed))
}

pub(crate) fn read_stored_scenario(folder: &Path) -> Result<Scenario, Error> {
    Ok(Scenario::open(&folder.join(SCENARIO))?)
}

/// The scenario that plays the game of the run in `folder` again, step for step.
pub(crate) fn read_scenario(folder: &Path, summary: &Summary) -> Result<Scenario, Error> {
    let scenario = read_stored_scenario(folder)?;
    if summary.measures_time() && !scenario.is_recording() {
        return Ok(Scenario::open(&folder.join(RECORDING))?);
    } else if summary.model_version == MODEL_VERSION
        || scenario.is_recording()
        || summary.frames == 0
    {
        return Ok(scenario);
    }
    let path = folder.join(FRAMES_FILE);
    let refuse = |cause: &dyn std::fmt::Display| {
        let need = format!("a run of model {} replays only from its frames", summary.model_version);
        Error::input(path.display(), format!("{cause}; {need}"))
    };
    let mut reader = csv::Reader::from_path(&path).map_err(|it| refuse(&it))?;
    let starts: csv::Result<Vec<f64>> =
        reader.deserialize().map(|row| row.map(|row: FrameRow| row.start_s)).collect();
    as_it_was_played(&scenario, summary, &starts.map_err(|it| refuse(&it))?)
        .map_err(|it| refuse(&it))
}
