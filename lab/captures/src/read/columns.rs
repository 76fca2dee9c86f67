//! Which tool wrote a table, and so which columns hold what.

use framelab_sheet::{Fault, Header};

use super::tool::{AFTERBURNER_SOURCE, Tool, code_column};
use crate::clock::ClockUnit;

/// PresentMon's frame time up to 1.x and from 2.3.1 on, and then in 2.1 to 2.3.0.
const PRESENT_TIMES: [&str; 2] = ["msbetweenpresents", "frametime"];
/// In PresentMon 2.0, the frame time is the sum of these two.
const BUSY: [&str; 2] = ["cpubusy", "mscpubusy"];
const WAIT: [&str; 2] = ["cpuwait", "mscpuwait"];
const PLAIN_TIMES: [&str; 5] = ["framems", "frametimems", "frametimesms", "ms", "milliseconds"];
const DISPLAY_TIMES: [&str; 3] = ["msbetweendisplaychange", "displayedtime", "msdisplayedtime"];
const FRAPS: [&str; 2] = ["frame", "timems"];
/// A column that only a summary has: MangoHud's or PresentMon's, OCAT's, and that of FRAPS.
const SUMMARY: [&str; 3] = ["averagefps", "averagefpsapplication", "avg"];
const PROCESS: [&str; 3] = ["application", "processid", "swapchainaddress"];
const FRAME_NUMBER: [&str; 4] = ["frame", "framenumber", "frameindex", "frameno"];
/// The columns that hold a clock, the best first. PresentMon's have changed their units between
/// versions under the same names, so their unit is found from the frame times.
const CLOCKS: [(ClockUnit, &str); 5] = [
    (
        ClockUnit::Unstated,
        "timeinseconds timeinms cpustarttime cpustarttimeinseconds cpustarttimeinms \
         cpustartqpctime cpustartqpctimeinms timeindatetime cpustartdatetime",
    ),
    (ClockUnit::Ticks, "timeinqpc cpustartqpc qpctime"),
    (
        ClockUnit::Seconds(1.0),
        "starts times timesec timeseconds seconds elapseds elapsedsec elapsedseconds timestamps",
    ),
    (ClockUnit::Seconds(1e-3), "timems elapsedms timestampms startms"),
    (ClockUnit::Unstated, "elapsed elapsedtime elapsedus elapsedns timestamp time datetime t"),
];
/// From these columns on, most rows have nothing: OCAT's details of the machine, and our own note.
const MOSTLY_EMPTY: [&str; 2] = ["motherboard", "cause"];
/// The columns of our own `frames.csv` that are added up.
const COUNTED: [&str; 4] = ["fixedsteps", "gueststeps", "crossings", "emptycrossings"];
/// The columns that `frames.csv` and our recorder's captures share, and those of their pauses.
const HEAP: [&str; 2] = ["garbagebytes", "collections"];
const PAUSES: [&str; 3] = ["pausems", "modelledpausems", "measuredpausems"];

/// The sums of the [`COUNTED`] columns.
pub(crate) type Counts = [f64; COUNTED.len()];

pub(super) struct Layout {
    pub(super) header: Header,
    pub(super) tool: Tool,
    pub(super) time: FrameTime,
    pub(super) clock: Option<(usize, ClockUnit)>,
    pub(super) frame_number: Option<usize>,
    /// The application, its process and its swap chain.
    pub(super) process: [Option<usize>; 3],
    pub(super) sync_interval: Option<usize>,
    pub(super) display_time: Option<usize>,
    pub(super) frame_type: Option<usize>,
    /// MangoHud's, which tells the unit of its frame time.
    pub(super) fps: Option<usize>,
    pub(super) own: Option<OwnColumns>,
    pub(super) heap: Option<HeapColumns>,
    /// How many cells a complete row needs at most.
    pub(super) full_width: usize,
}

/// Where a row has its frame's time.
pub(super) enum FrameTime {
    /// It is the sum of these columns.
    Sum(Vec<usize>),
    /// It is how much this column has risen since the row above.
    Rise(usize),
    /// This column holds the frames a second.
    Rate(usize),
}

/// The columns that only our own `frames.csv` has.
#[derive(Clone, Copy)]
pub(super) struct OwnColumns {
    /// `model` or `wall`.
    pub(super) clock_name: Option<usize>,
    /// The time that real .NET has measured.
    pub(super) measured: Option<usize>,
    pub(super) counted: [usize; COUNTED.len()],
}

pub(super) struct HeapColumns {
    pub(super) garbage: usize,
    pub(super) collections: usize,
    /// A frame's pause is their sum.
    pub(super) pauses: Vec<usize>,
}

fn has_any(names: &[String], any: &[&str]) -> bool {
    names.iter().any(|name| any.contains(&name.as_str()))
}

fn is_fraps(names: &[String]) -> bool {
    FRAPS.iter().all(|name| has_any(names, &[name]))
}

/// Afterburner heads its clock's column with the date and time at which the log began.
fn dated_column(names: &[String]) -> Option<usize> {
    let is_date = |name: &str| name.len() >= 10 && name.bytes().all(|it| it.is_ascii_digit());
    names.iter().position(|name| is_date(name.trim_end_matches(['a', 'p', 'm'])))
}

fn is_afterburner(names: &[String]) -> bool {
    let has_sources = || names.get(2).is_some_and(|it| it.contains(char::is_alphabetic));
    dated_column(names).is_some()
        && (has_any(names, &["framerate", "frametime"]) || names[0] == "02" && has_sources())
}

fn is_summary(names: &[String]) -> bool {
    has_any(names, &SUMMARY[..2]) || has_any(names, &SUMMARY[2..]) && has_any(names, &["frames"])
}

impl Layout {
    /// Whether a row with these plain `names` is the header of a capture.
    pub(super) fn is_header(names: &[String]) -> bool {
        let has_time =
            [&PRESENT_TIMES[..], &PLAIN_TIMES, &BUSY].iter().any(|it| has_any(names, it));
        if dated_column(names).is_some() && code_column(names, AFTERBURNER_SOURCE).is_some() {
            return false;
        }
        // A lone name heads a plain column, or is a title.
        names.len() > 1
            && (has_time || is_fraps(names) || is_afterburner(names) || is_summary(names))
    }

    /// The layout of the file `name`, which has `header`.
    pub(super) fn of(header: Header, name: &str) -> Result<Self, Fault> {
        let Some(time) = frame_time(&header)? else { return Err(no_frames(&header, name)) };
        let [application, id, chain] = PROCESS.map(|name| header.column(&[name]));
        let (process, own) = ([application?, id?, chain?], own_columns(&header)?);
        let has = |name: &str| has_any(header.names(), &[name]);
        let tool = match time {
            _ if is_afterburner(header.names()) => Tool::Afterburner,
            FrameTime::Rise(_) => Tool::Fraps,
            _ if own.is_some() => Tool::Framelab,
            _ if HEAP.iter().chain(&PAUSES[..1]).all(|it| has(it)) => Tool::Recorder,
            _ if has("events") && has("frametime") => Tool::Unreal,
            _ if has("fps") && has("frametime") => Tool::MangoHud,
            _ if has("motherboard") => Tool::Ocat,
            _ if has("application") || has("msbetweenpresents") => Tool::PresentMon,
            _ => Tool::Table,
        };
        // These columns only serve checks, so a second of the same name does no harm.
        let first = |names: &[&str]| names.iter().find_map(|name| first_named(&header, name));
        let named_clock = CLOCKS
            .iter()
            .find_map(|(unit, names)| Some((first(&Vec::from_iter(names.split(' ')))?, *unit)));
        let clock = match (tool, first(&["elapsed"])) {
            (Tool::Afterburner, _) => {
                dated_column(header.names()).zip(Some(ClockUnit::Seconds(1.0)))
            }
            (Tool::MangoHud, Some(elapsed)) => Some((elapsed, ClockUnit::Seconds(1e-9))),
            _ => named_clock,
        };
        let [garbage, collections] = HEAP.map(|name| first(&[name]));
        let heap =
            garbage.zip(collections).filter(|_| matches!(tool, Tool::Framelab | Tool::Recorder));
        let pauses = PAUSES.iter().filter_map(|name| first(&[name])).collect();
        Ok(Self {
            heap: heap.map(|(garbage, collections)| HeapColumns { garbage, collections, pauses }),
            tool,
            time,
            clock,
            process,
            own,
            frame_number: first(&FRAME_NUMBER),
            display_time: first(&DISPLAY_TIMES),
            frame_type: first(&["frametype"]),
            sync_interval: header.column(&["syncinterval"])?,
            fps: if tool == Tool::MangoHud { header.column(&["fps"])? } else { None },
            full_width: header.column(&MOSTLY_EMPTY)?.unwrap_or(header.names().len()),
            header,
        })
    }
}

fn first_named(header: &Header, name: &str) -> Option<usize> {
    header.names().iter().position(|it| it == name)
}

fn frame_time(header: &Header) -> Result<Option<FrameTime>, Fault> {
    if is_afterburner(header.names()) {
        // Its `Frametime` is not the mean of a sample's frames, so it would give a wrong rate.
        let time = first_named(header, "frametime").map(|it| FrameTime::Sum(vec![it]));
        return Ok(first_named(header, "framerate").map(FrameTime::Rate).or(time));
    } else if let Some(whole) = header.column(&[&PRESENT_TIMES[..], &PLAIN_TIMES].concat())? {
        return Ok(Some(FrameTime::Sum(vec![whole])));
    } else if is_fraps(header.names()) {
        return Ok(header.column(&FRAPS[1..])?.map(FrameTime::Rise));
    }
    let parts = header.column(&BUSY)?.zip(header.column(&WAIT)?);
    Ok(parts.map(|(busy, wait)| FrameTime::Sum(vec![busy, wait])))
}

fn own_columns(header: &Header) -> Result<Option<OwnColumns>, Fault> {
    let counted =
        COUNTED.iter().map(|name| header.column(&[name])).collect::<Result<Vec<_>, _>>()?;
    let counted = counted.into_iter().flatten().collect::<Vec<_>>().try_into();
    let (Some(_), Ok(counted)) = (header.column(&["starts"])?, counted) else { return Ok(None) };
    Ok(Some(OwnColumns {
        clock_name: header.column(&["clock"])?,
        measured: header.column(&["measuredms"])?,
        counted,
    }))
}

/// Why the file `name`, which has `header`, gives no frame times.
fn no_frames(header: &Header, name: &str) -> Fault {
    let (names, line) = (header.names(), header.row().line());
    if is_afterburner(names) {
        return Fault::at(
            line,
            "this log of MSI Afterburner has neither `Framerate` nor `Frametime`",
        );
    } else if !is_summary(names) {
        return Fault::at(line, "it has `CPUBusy` but no `CPUWait`, and a frame is their sum");
    }
    // Each tool's mark in the name of its summary, and what stands there in its capture's name.
    let (tool, mark, in_capture) = match () {
        () if has_any(names, &["averagefpsapplication"]) => {
            return Fault::whole(
                "this is OCAT's summary, which holds no frames; they are in the files beside it",
            );
        }
        () if has_any(names, &["avg"]) => ("FRAPS", "minmaxavg", "frametimes"),
        () if has_any(names, &["totalframes", "duration"]) || name.contains("-stats") => {
            ("PresentMon", "-stats", "")
        }
        () => ("MangoHud", "_summary", ""),
    };
    let frames = match name.rsplit_once(mark) {
        Some((stem, extension)) => format!("{stem}{in_capture}{extension}"),
        None => "the capture that was saved beside it".to_owned(),
    };
    Fault::whole(format!("this is {tool}'s summary, which holds no frames; they are in {frames}"))
}
