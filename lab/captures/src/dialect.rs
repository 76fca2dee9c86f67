//! Which tool wrote a capture, and so which columns hold what.

use framelab_sheet::{Fault, Header};

/// PresentMon's frame time up to 1.x and from 2.3.1 on, and then in 2.1 to 2.3.0.
const PRESENT_TIMES: [&str; 2] = ["msbetweenpresents", "frametime"];
/// In PresentMon 2.0, the frame time is the sum of these two.
const BUSY: [&str; 2] = ["cpubusy", "mscpubusy"];
const WAIT: [&str; 2] = ["cpuwait", "mscpuwait"];
const PLAIN_TIMES: [&str; 5] = ["framems", "frametimems", "frametimesms", "ms", "milliseconds"];
const SUMMARY: &str = "averagefps";
const PROCESS: [&str; 3] = ["application", "processid", "swapchainaddress"];
/// From these columns on, most rows have nothing: OCAT's details of the machine, and our own note.
const MOSTLY_EMPTY: [&str; 2] = ["motherboard", "cause"];
/// The columns of our own `frames.csv` that are added up.
pub(super) const COUNTED: [&str; 6] =
    ["fixedsteps", "gueststeps", "crossings", "emptycrossings", "garbagebytes", "collections"];

pub(super) struct Layout {
    pub(super) header: Header,
    pub(super) source: &'static str,
    /// A frame's time is the sum of these.
    pub(super) time: Vec<usize>,
    /// The application, its process and its swap chain.
    pub(super) process: [Option<usize>; 3],
    pub(super) sync_interval: Option<usize>,
    pub(super) extra: Extra,
    /// How many cells a complete row needs at most.
    pub(super) full_width: usize,
}

/// Columns that only one tool has.
pub(super) enum Extra {
    None,
    MangoHud { fps: usize, elapsed: Option<usize> },
    Own { start: usize, clock: Option<usize>, counted: [usize; COUNTED.len()] },
}

impl Layout {
    /// Whether a row with these plain `names` is the header of a capture.
    pub(super) fn is_header(names: &[String]) -> bool {
        let has = |any: &[&str]| names.iter().any(|name| any.contains(&name.as_str()));
        // A lone name heads a plain column, or is a title.
        names.len() > 1
            && (has(&PRESENT_TIMES) || has(&PLAIN_TIMES) || has(&BUSY) || has(&[SUMMARY]))
    }

    /// The layout of the file `name`, which has `header`.
    pub(super) fn of(header: Header, name: &str) -> Result<Self, Fault> {
        let Some(time) = time_columns(&header)? else { return Err(no_frames(&header, name)) };
        let [application, id, chain] = PROCESS.map(|name| header.column(&[name]));
        let (process, extra) = ([application?, id?, chain?], extra_columns(&header)?);
        let full_width = header.column(&MOSTLY_EMPTY)?.unwrap_or(header.names().len());
        let source = match extra {
            Extra::MangoHud { .. } => "MangoHud",
            Extra::Own { .. } => "framelab",
            Extra::None if header.column(&MOSTLY_EMPTY[..1])?.is_some() => "OCAT",
            Extra::None if process[0].is_some() => "PresentMon",
            Extra::None => "a table",
        };
        let sync_interval = header.column(&["syncinterval"])?;
        Ok(Self { header, source, time, process, sync_interval, extra, full_width })
    }
}

fn time_columns(header: &Header) -> Result<Option<Vec<usize>>, Fault> {
    if let Some(whole) = header.column(&[&PRESENT_TIMES[..], &PLAIN_TIMES].concat())? {
        return Ok(Some(vec![whole]));
    }
    Ok(header.column(&BUSY)?.zip(header.column(&WAIT)?).map(|(busy, wait)| vec![busy, wait]))
}

fn extra_columns(header: &Header) -> Result<Extra, Fault> {
    let counted =
        COUNTED.iter().map(|name| header.column(&[name])).collect::<Result<Vec<_>, _>>()?;
    let counted = counted.into_iter().flatten().collect::<Vec<_>>().try_into();
    if let (Some(start), Ok(counted)) = (header.column(&["starts"])?, counted) {
        return Ok(Extra::Own { start, clock: header.column(&["clock"])?, counted });
    }
    Ok(match header.column(&["fps"])?.zip(header.column(&["frametime"])?) {
        Some((fps, _)) => Extra::MangoHud { fps, elapsed: header.column(&["elapsed"])? },
        None => Extra::None,
    })
}

fn no_frames(header: &Header, name: &str) -> Fault {
    if !header.names().iter().any(|name| name == SUMMARY) {
        let cause = "it has `CPUBusy` but no `CPUWait`, and a frame is their sum";
        return Fault::at(header.row().line(), cause);
    }
    let frames = match name.rsplit_once("_summary") {
        Some((stem, extension)) => format!("{stem}{extension}"),
        None => "the log of the same name without `_summary`".to_owned(),
    };
    Fault::whole(format!("this is MangoHud's summary, which holds no frames; they are in {frames}"))
}
