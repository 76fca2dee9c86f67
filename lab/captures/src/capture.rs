//! One capture: the frame times of one process.

use std::fs::File;
use std::ops::Range;
use std::path::Path;

use framelab_sheet::{Fault, Sheet};
use framelab_sim::Nanos;
use framelab_study::statistics::median;
use framelab_study::words::counted;
use framelab_study::{Error, FRAMES_FILE};

use crate::dialect::Layout;
use crate::rows::Counts;
use crate::{plain, rows};

/// A first frame this many times the median is the recorder starting, and not the game.
const RECORDER_START_FACTOR: f64 = 10.0;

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
    pub(crate) source: &'static str,
    pub(crate) process: Option<String>,
    pub is_modelled: bool,
    pub times: Vec<Nanos>,
    /// When the first frame started.
    pub(crate) start: Nanos,
    /// The time that passed for each unit of frame time, if that is not 1.
    pub(crate) stretch: Option<f64>,
    /// Whether its rows are samples, with frames between them that it lacks.
    pub is_sampled: bool,
    /// Whether the game asked to wait for the display.
    pub(crate) asks_for_vsync: bool,
    /// The counts that only framelab's own files have.
    pub(crate) counts: Option<Counts>,
    pub warnings: Vec<String>,
}

impl Capture {
    /// Reads a capture, or the frames of the saved run in the folder `path`.
    pub fn open(path: &Path, selection: &Selection) -> Result<Self, Error> {
        let file = if path.is_dir() { path.join(FRAMES_FILE) } else { path.to_owned() };
        if path.is_dir() && !file.exists() {
            let cause = format!(
                "this folder is not a saved run: it has no {FRAMES_FILE}; name a capture's file"
            );
            return Err(Error::input(path.display(), cause));
        }
        let opened = File::open(framelab_sim::as_input(&file)).map_err(Fault::unreadable);
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
        opened
            .and_then(|source| Self::read(source, &name, selection))
            .map_err(|fault| Error::input(fault.place_in(file.display()), fault))
    }

    pub(crate) fn read(
        source: impl std::io::Read,
        name: &str,
        selection: &Selection,
    ) -> Result<Self, Fault> {
        let mut sheet = Sheet::open(source, Layout::is_header)?;
        let mut capture = match sheet.header().cloned() {
            Some(header) => rows::read(&mut sheet, &Layout::of(header, name)?, selection)?,
            None => plain::read(&mut sheet)?,
        };
        capture.name = name.to_owned();
        if selection.process.is_some() && capture.process.is_none() {
            capture.warnings.push("it names no process, so --process does nothing".to_owned());
        }
        capture.check_unit()?;
        capture.keep_only(selection)?;
        if let zeros @ 1.. = capture.times.iter().filter(|&&time| time == Nanos::ZERO).count() {
            let frames = counted(zeros as u64, "frame");
            capture.warnings.push(format!("it has {frames} of 0 ms, counted like any other"));
        }
        capture.times.shrink_to_fit();
        Ok(capture)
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
            _ if self.counts.is_some() => return Ok(()),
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
        let (opening, typical) = (self.times[0], self.typical());
        if first == 0 && self.counts.is_none() && opening > typical.scaled(RECORDER_START_FACTOR) {
            self.warnings.push(format!(
                "its first frame takes {:.0} ms, against a median of {:.1}, and may be the recorder starting. \
                 It is counted; `--skip {}` leaves it out",
                opening.millis(),
                typical.millis(),
                (opening.seconds() * self.stretch.unwrap_or(1.0) * 1e3).floor().max(1.0) / 1e3,
            ));
        }
        Ok(())
    }

    /// When each frame starts, counted from the file's first.
    pub fn starts(&self) -> impl Iterator<Item = Nanos> {
        self.times.iter().scan(Nanos::ZERO, |before, &time| {
            let before = std::mem::replace(before, *before + time);
            Some(self.start + self.stretched(before))
        })
    }

    pub(crate) fn length(&self) -> Nanos {
        self.stretched(self.times.iter().copied().sum())
    }

    fn stretched(&self, time: Nanos) -> Nanos {
        self.stretch.map_or(time, |stretch| time.scaled(stretch))
    }
}
