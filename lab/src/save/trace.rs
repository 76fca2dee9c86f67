//! `trace.json`: frames as Chrome's trace events, for Perfetto.

use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::Path;

use framelab_sim::{Collector, Ledger, Nanos};
use framelab_study::Error;
use serde_json::{Value, json};

use crate::files::PendingFile;

/// These make a file of about 3 MB.
pub(crate) const DEFAULT_TRACE_FRAMES: Range<u64> = 0..2_000;
const FRAMES_THREAD: u32 = 1;
const PAUSES_THREAD: u32 = 2;
const FIRST_LANE_THREAD: u32 = 3;

pub(super) struct Trace {
    file: BufWriter<PendingFile>,
    frames: Range<u64>,
    /// Where each thread's last slice ended. At a fixed pace a frame may outlast its period, and
    /// slices must not overlap.
    ends: [Nanos; 2],
    /// The same, for each lane that has been named.
    lane_ends: Vec<Nanos>,
    origin: &'static str,
}

/// Microseconds, in which an `f64` keeps whole nanoseconds exact for a hundred days.
fn micros(time: Nanos) -> f64 {
    time.0 as f64 / 1e3
}

/// The event that names a process or a thread.
fn name(kind: &str, thread: u32, name: &str) -> Value {
    json!({ "ph": "M", "name": kind, "pid": 1, "tid": thread, "args": { "name": name } })
}

impl Trace {
    pub(super) fn begin(
        path: &Path,
        frames: Range<u64>,
        scene: &str,
        ledger: &Ledger,
    ) -> Result<Self, Error> {
        let file = BufWriter::new(PendingFile::create(path)?);
        let origin = framelab_study::words::origin_in(ledger);
        let mut trace =
            Self { file, frames, ends: Default::default(), lane_ends: Vec::new(), origin };
        let process = name("process_name", 0, &format!("framelab: {scene}"));
        trace.write("{\"traceEvents\": [\n", &process)?;
        trace.write(",\n", &name("thread_name", FRAMES_THREAD, &format!("frames, {origin}")))?;
        let pauses = if ledger.has_real_runtime() {
            "collections, .NET's measured and the host's modelled"
        } else {
            "collections, modelled"
        };
        trace.write(",\n", &name("thread_name", PAUSES_THREAD, pauses))?;
        Ok(trace)
    }

    /// Adds the ledger's last frame, if it is one of those asked for.
    pub(super) fn add_frame(&mut self, ledger: &Ledger) -> Result<(), Error> {
        let frame = ledger.last_frame();
        if !self.frames.contains(&frame.index) {
            return Ok(());
        }
        let start = frame.start.max(self.ends[0]);
        self.ends[0] = start + frame.work;
        self.slice(FRAMES_THREAD, "frame", start..self.ends[0], json!({ "frame": frame.index }))?;
        for span in ledger.spans().iter().filter(|span| span.end > span.start) {
            self.slice(FRAMES_THREAD, span.name, start + span.start..start + span.end, json!({}))?;
        }
        for collection in ledger.last_collections() {
            let from = (start + collection.start).max(self.ends[1]);
            self.ends[1] = from + collection.pause;
            let name = match collection.collector {
                Collector::Host => "host heap".to_owned(),
                Collector::Managed(generation) => format!(".NET {generation:?}"),
            };
            let args = json!({ "finalizers": collection.finalizers });
            self.slice(PAUSES_THREAD, &name, from..self.ends[1], args)?;
        }
        self.add_lanes(ledger, start)?;
        for (name, count) in
            [("crossings", frame.crossings), ("young garbage, bytes", ledger.young_garbage().0)]
        {
            self.write(",\n", &json!({ "ph": "C", "name": name, "pid": 1, "ts": micros(start), "args": { "value": count } }))?;
        }
        Ok(())
    }

    /// Adds each task whole, with the frame in which it is found to have ended.
    fn add_lanes(&mut self, ledger: &Ledger, frame_start: Nanos) -> Result<(), Error> {
        let thread = |index: usize| FIRST_LANE_THREAD + index as u32;
        for (index, lane) in ledger.lanes().enumerate().skip(self.lane_ends.len()) {
            let title = format!("{}, {}", lane.name, self.origin);
            self.write(",\n", &name("thread_name", thread(index), &title))?;
            self.lane_ends.push(Nanos::ZERO);
        }
        for span in ledger.lane_spans().iter().filter(|span| span.has_ended) {
            let index = span.lane.index();
            let from = (frame_start + span.start).saturating_sub(span.head_start);
            let from = from.max(self.lane_ends[index]);
            self.lane_ends[index] = from + span.length;
            self.slice(thread(index), span.name, from..from + span.length, json!({}))?;
        }
        Ok(())
    }

    fn slice(
        &mut self,
        thread: u32,
        name: &str,
        time: Range<Nanos>,
        args: Value,
    ) -> Result<(), Error> {
        let (ts, dur) = (micros(time.start), micros(time.end - time.start));
        self.write(",\n", &json!({ "ph": "X", "name": name, "pid": 1, "tid": thread, "ts": ts, "dur": dur, "args": args }))
    }

    fn write(&mut self, before: &str, event: &Value) -> Result<(), Error> {
        write!(self.file, "{before}{event}")
            .map_err(|error| Error::writing(self.file.get_ref().path(), error))
    }

    pub(super) fn finish(self) -> Result<PendingFile, Error> {
        let path = self.file.get_ref().path().to_owned();
        let file = self.file.into_inner().map_err(|error| Error::writing(&path, error.error()))?;
        file.filled_with(b"\n]}\n")
    }
}
