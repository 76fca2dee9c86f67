//! One capture: the frame times of one process.

use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};

use framelab_sheet::Fault;
use framelab_sim::Nanos;
use framelab_study::statistics::median;
use framelab_study::words::counted;
use framelab_study::{Error, FRAMES_FILE};

use crate::clock::{self, Cause, Timeline};
use crate::collector::HeapRow;
use crate::read::{Counts, Log, Tool};
use crate::{folder, generation};

/// A first frame this many times the median is the recorder starting, and not the game.
const RECORDER_START_FACTOR: f64 = 10.0;
const MOST_LISTED: usize = 20;

/// Which frames of a file to take.
pub struct Selection {
    /// The process, by its name or its id.
    pub process: Option<String>,
    /// A frame is taken if it starts within this time, counted from the file's first frame.
    pub window: Range<Nanos>,
}

impl Default for Selection {
    fn default() -> Self {
        Self { process: None, window: Nanos::ZERO..Nanos(u64::MAX) }
    }
}

/// The frames of one process, in order.
#[derive(Debug, Default)]
pub struct Capture {
    /// The file's own name, without its folder.
    pub name: String,
    pub(crate) tool: Tool,
    pub(crate) process: Option<String>,
    pub is_modelled: bool,
    pub(crate) has_real_runtime: bool,
    /// From present to present, or under frame generation from picture to picture.
    pub times: Vec<Nanos>,
    /// Each frame's time on screen, or 0 if it was dropped. It is empty if the file does not say.
    pub(crate) shown: Vec<Nanos>,
    /// Each frame's garbage and collections. It is empty if the file does not say.
    pub(crate) heap: Vec<HeapRow>,
    /// When the first frame started.
    pub(crate) start: Nanos,
    pub(crate) timeline: Option<Timeline>,
    pub(crate) has_frame_generation: bool,
    /// Whether its presents come in bursts, with no display times to say what the player saw.
    pub(crate) has_bursts: bool,
    /// If the game asked for vsync: how many refreshes each frame was to wait for.
    pub(crate) sync_interval: Option<u8>,
    /// The counts that only framelab's own files have.
    pub(crate) counts: Option<Counts>,
    pub warnings: Vec<String>,
}

impl Capture {
    /// Reads a capture, the saved run in the folder `path`, or the one capture in it.
    pub fn open(path: &Path, selection: &Selection) -> Result<Self, Error> {
        let (files, mut found) = (folder::captures_in(&[path.to_owned()])?, None);
        let several = || {
            let names = files.iter().take(MOST_LISTED).map(|it| format!("\n  {}", it.display()));
            let cause = format!("this folder holds {} captures; name one:", files.len());
            Error::input(path.display(), cause + &String::from_iter(names))
        };
        if files.len() > 1 && selection.process.is_none() {
            return Err(several());
        }
        Self::open_each(&files, selection, |_, capture| match found.replace(capture) {
            Some(_) => Err(several()),
            None => Ok(()),
        })?;
        found.ok_or_else(several)
    }

    /// Gives `take` each of `files`, and at least one. PresentMon can write a file for each process,
    /// so those that lack the one of `selection` are passed over, with a warning that is given back.
    pub(crate) fn open_each(
        files: &[PathBuf],
        selection: &Selection,
        mut take: impl FnMut(&Path, Self) -> Result<(), Error>,
    ) -> Result<Vec<String>, Error> {
        let mut warnings = Vec::new();
        for path in files {
            let file = if path.is_dir() { path.join(FRAMES_FILE) } else { path.clone() };
            let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
            let refuse = |fault: Fault| Error::input(fault.place_in(file.display()), fault);
            let source = File::open(framelab_sim::as_input(&file)).map_err(Fault::unreadable);
            let log = source.and_then(|it| Log::read(it, &name, selection)).map_err(refuse)?;
            match selection.process.as_ref().filter(|it| log.chains.lacks(it)) {
                Some(process) if warnings.len() + 1 < files.len() => warnings.push(format!(
                    "{} has no process `{process}`, and is left out",
                    path.display()
                )),
                _ => take(path, Self::of(log, &name, selection).map_err(refuse)?)?,
            }
        }
        Ok(warnings)
    }

    pub(crate) fn of(log: Log, name: &str, selection: &Selection) -> Result<Self, Fault> {
        let Log { tool, clock_unit, skipped_numbers, mut warnings, .. } = log;
        let mut chain = log.chains.choose(selection.process.as_deref(), &mut warnings)?;
        let sync_interval = chain.sync_interval();
        clock::restore_order(&mut chain, &mut warnings);
        let has_frame_generation = generation::shows_in(&chain);
        if has_frame_generation {
            let displayed = (0..chain.shown.len()).filter(|&row| chain.shown[row] > Nanos::ZERO);
            chain.keep_rows(&Vec::from_iter(displayed));
            chain.times.clone_from(&chain.shown);
        }
        let is_paced = tool == Tool::Framelab && skipped_numbers.is_none();
        let mut capture = Self {
            name: name.to_owned(),
            tool,
            is_modelled: log.is_modelled,
            has_real_runtime: log.has_real_runtime,
            timeline: clock::check(&chain, clock_unit, tool, is_paced, &mut warnings),
            has_frame_generation,
            has_bursts: !matches!(tool, Tool::Framelab | Tool::Recorder)
                && chain.shown.iter().all(|&it| it == Nanos::ZERO)
                && generation::come_in_bursts(&chain.times),
            sync_interval,
            process: Some(chain.application).filter(|name| !name.is_empty()),
            times: chain.times,
            shown: chain.shown,
            heap: chain.heap,
            start: Nanos::ZERO,
            counts: log.counts,
            warnings,
        };
        capture.check_unit()?;
        capture.keep_only(selection)?;
        capture.warnings.extend(capture.doubts(selection, skipped_numbers));
        capture.times.shrink_to_fit();
        Ok(capture)
    }

    /// What else may make its figures other than the user thinks.
    fn doubts(&self, selection: &Selection, skipped_numbers: Option<(u64, u64)>) -> Vec<String> {
        let zeros = self.times.iter().filter(|&&time| time == Nanos::ZERO).count();
        // Where there is a clock, that has shown the missing rows.
        let skipped = skipped_numbers.filter(|_| self.timeline.is_none()).map(|(count, line)| {
            let numbers = counted(count, "frame number");
            format!("rows are missing or out of order: it skips {numbers}, first at line {line}")
        });
        let fixed = [
            (
                selection.process.is_some() && self.process.is_none(),
                "it names no process, so --process does nothing",
            ),
            (
                self.tool == Tool::Afterburner,
                "Afterburner's rows are samples and not frames. Each stands for all the frames since \
                 the last, so counts of slow frames mean nothing",
            ),
            (
                self.has_frame_generation,
                "it shows frame generation, so its frame times are those between pictures on screen, \
                 which the player saw, and not those between presents",
            ),
            (
                self.has_bursts,
                "its frames come in bursts, as under frame generation, and it has no display times \
                 to show what the player saw. PresentMon records those",
            ),
        ];
        let zeros = (zeros > 0).then(|| {
            format!("it has {} of 0 ms, counted like any other", counted(zeros as u64, "frame"))
        });
        let fixed = fixed.into_iter().filter(|it| it.0).map(|it| it.1.to_owned());
        fixed.chain(skipped).chain(zeros).collect()
    }

    /// Whether its rows are samples, with frames between them that it lacks.
    pub(crate) fn is_sampled(&self) -> bool {
        self.tool == Tool::Afterburner || self.cause() == Some(Cause::Samples)
    }

    /// Why its clock and its frame times differ, if they do.
    pub(crate) fn cause(&self) -> Option<Cause> {
        self.timeline.as_ref().map(|it| it.cause)
    }

    /// The median of its frames, or of an even sample of a great many.
    pub(crate) fn typical(&self) -> Nanos {
        let sample = self.times.iter().step_by(self.times.len() / 100_000 + 1);
        median(&mut sample.copied().collect::<Vec<_>>())
    }

    fn check_unit(&self) -> Result<(), Fault> {
        let typical = self.typical().millis();
        let hint = match typical {
            _ if self.times.is_empty() => return Err(Fault::whole("it holds no frames")),
            0.0 => return Err(Fault::whole("most of its frames take no time")),
            _ if self.counts.is_some() || self.tool == Tool::Recorder => return Ok(()),
            ..0.05 => "are they seconds?",
            1_000.1.. => {
                "are they microseconds, or did a spreadsheet take the decimal mark for thousands?"
            }
            _ => return Ok(()),
        };
        Err(Fault::whole(format!(
            "its median frame time is {typical}, which is no time in milliseconds; {hint}"
        )))
    }

    /// Keeps the frames that start within `--skip` and `--until`.
    fn keep_only(&mut self, selection: &Selection) -> Result<(), Fault> {
        let (window, seconds) = (&selection.window, self.length().seconds());
        let [first, end] = [window.start, window.end]
            .map(|edge| self.starts().take_while(|&it| it < edge).count());
        if first >= end {
            let cause =
                format!("no frame starts within --skip and --until; it lasts {seconds:.3} s");
            return Err(Fault::whole(cause));
        }
        let start = self.starts().nth(first).unwrap_or_default();
        self.start = start;
        self.times.truncate(end);
        self.times.drain(..first);
        self.heap.truncate(end);
        self.heap.drain(..first.min(self.heap.len()));
        self.shown.truncate(end);
        self.shown.drain(..first.min(self.shown.len()));
        if let Some(Timeline { edges, .. }) = &mut self.timeline {
            edges.truncate(end + 1);
            edges.drain(..first);
        }
        let (opening, typical) = (self.times[0], self.typical());
        let may_be_recorder = first == 0 && self.counts.is_none() && !self.has_bursts;
        if may_be_recorder && opening > typical.scaled(RECORDER_START_FACTOR) {
            let second = self.starts().nth(1).unwrap_or(opening);
            self.warnings.push(format!(
                "its first frame takes {:.0} ms, against a median of {:.1}, and may be the recorder starting. \
                 It is counted; `--skip {}` leaves it out",
                opening.millis(),
                typical.millis(),
                second.millis().floor().max(1.0) / 1e3,
            ));
        }
        Ok(())
    }

    /// When each frame starts, counted from the file's first.
    pub fn starts(&self) -> impl Iterator<Item = Nanos> {
        let sums = self
            .times
            .iter()
            .scan(self.start, |sum, &time| Some(std::mem::replace(sum, *sum + time)));
        let by_clock = |frame: usize| Some(self.timeline.as_ref()?.edges[frame]);
        sums.enumerate().map(move |(frame, sum)| by_clock(frame).unwrap_or(sum))
    }

    /// From its first frame's start to its last one's end.
    pub(crate) fn length(&self) -> Nanos {
        let end = self.timeline.as_ref().and_then(|it| it.edges.last());
        end.map_or_else(|| self.time_in_rows(), |end| end.saturating_sub(self.start))
    }

    pub(crate) fn time_in_rows(&self) -> Nanos {
        self.times.iter().copied().sum()
    }
}
