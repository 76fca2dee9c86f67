//! The folder of `--out`: `scenario.ron`, `summary.json` and `frames.csv`.

use std::path::{Path, PathBuf};

use framelab_scenarios::Scenario;
use framelab_sim::Pace;

use super::PendingFile;
use crate::error::Error;
use crate::output::to_json;
use crate::run::{Frame, Summary};

/// A run that is being saved. Its frames go straight to disk, so a long run stays small.
pub(crate) struct SavedRun {
    folder: PathBuf,
    pace: Pace,
    frames: csv::Writer<PendingFile>,
}

impl SavedRun {
    pub(crate) fn begin(folder: &Path, pace: Pace, force: bool) -> Result<Self, Error> {
        if folder.exists() && !folder.is_dir() {
            return Err(Error::writing(folder, "it is a file, and --out needs a folder"));
        }
        let mut entries = folder.read_dir().into_iter().flatten().flatten();
        if !force && entries.any(|entry| !PendingFile::is_left_over(&entry.file_name())) {
            let cause = "the folder is not empty; name another, or pass --force to write into it";
            return Err(Error::input(folder.display(), cause));
        }
        let frames = csv::Writer::from_writer(PendingFile::create(&folder.join("frames.csv"))?);
        Ok(Self { folder: folder.to_owned(), pace, frames })
    }

    pub(crate) fn add_frame(&mut self, frame: &Frame) -> Result<(), Error> {
        let written = self.frames.serialize(frame.row(self.pace));
        written.map_err(|error| Error::writing(self.frames.get_ref().path(), error))
    }

    pub(crate) fn finish(self, scenario: &Scenario, summary: &Summary) -> Result<(), Error> {
        let frames =
            self.frames.into_inner().map_err(|it| Error::writing(&self.folder, it.error()))?;
        frames.finish_with(&[])?;
        // The summary comes last, so a folder that has one is complete.
        let summary = ("summary.json".to_owned(), to_json(summary));
        for (name, text) in scenario.to_files().into_iter().chain([summary]) {
            PendingFile::create(&self.folder.join(name))?.finish_with(text.as_bytes())?;
        }
        Ok(())
    }
}
