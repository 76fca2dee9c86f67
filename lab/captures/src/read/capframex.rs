//! CapFrameX's JSON, which has an array for each of PresentMon's columns.

use std::io::{BufReader, Read};

use framelab_sheet::Fault;
use serde::Deserialize;

use super::processes::Present;
use super::row_checks::Limits;
use super::{Log, Tool};

/// Over an hour at 300 frames a second.
const LARGEST_FILE: u64 = 512 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", expecting = "an object with `Runs`")]
struct Session {
    #[serde(alias = "info")]
    info: Option<Info>,
    #[serde(alias = "runs")]
    runs: Option<Vec<Run>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", expecting = "an object with `ProcessName`")]
struct Info {
    #[serde(alias = "processName")]
    process_name: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase", expecting = "an object with `CaptureData`")]
struct Run {
    #[serde(alias = "captureData")]
    capture_data: Option<Columns>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase", expecting = "an object with `MsBetweenPresents`")]
struct Columns {
    #[serde(alias = "msBetweenPresents")]
    ms_between_presents: Option<Vec<Cell>>,
    #[serde(alias = "timeInSeconds")]
    time_in_seconds: Option<Vec<Cell>>,
    #[serde(alias = "msBetweenDisplayChange")]
    ms_between_display_change: Option<Vec<Cell>>,
    #[serde(alias = "syncInterval")]
    sync_interval: Option<Vec<Cell>>,
}

/// A number, or NaN for one that is missing.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "serde_json::Value")]
struct Cell(f64);

impl TryFrom<serde_json::Value> for Cell {
    type Error = String;

    fn try_from(value: serde_json::Value) -> Result<Self, String> {
        // .NET writes NaN as a string.
        let number = value.as_f64().or_else(|| value.as_str()?.parse().ok());
        let number = number.or(value.is_null().then_some(f64::NAN));
        number.map(Self).ok_or_else(|| format!("`{:.40}` is not a number", value.to_string()))
    }
}

/// Whether `opening` is how its files begin.
pub(super) fn begins_with(opening: &str) -> bool {
    let keys = ["Runs", "CaptureData", "ProcessName", "captureData", "processName"];
    keys.iter().any(|key| opening.contains(&format!("\"{key}\"")))
        && !opening.contains("\"format_version\"")
}

pub(super) fn read(text: impl Read) -> Result<Log, Fault> {
    let mut text = text.take(LARGEST_FILE);
    let session: Result<Session, _> = serde_json::from_reader(BufReader::new(&mut text));
    if text.limit() == 0 {
        return Err(Fault::whole(format!(
            "a capture in JSON is at most {} MiB",
            LARGEST_FILE >> 20
        )));
    }
    let Session { info, runs } = session.map_err(|error| {
        let fault = if error.is_eof() { "is cut short" } else { "cannot be read as CapFrameX's" };
        Fault::whole(format!("this JSON {fault}: {error}"))
    })?;
    let runs = runs.ok_or(Fault::whole(
        "this JSON has no `Runs`, so it is not CapFrameX's. For a saved run, name its folder",
    ))?;
    let process = info.and_then(|it| it.process_name).unwrap_or_default();

    let (mut log, mut limits) =
        (Log { tool: Tool::CapFrameX, ..Log::default() }, Limits::default());
    let (chain, mut without_time) = (log.chains.of([&process, "", ""], 0)?, 0);
    for (number, run) in (1..).zip(&runs) {
        let refuse = |cause: String| Fault::whole(format!("in run {number}, {cause}"));
        let columns = run.capture_data.as_ref();
        let (columns, times) = columns
            .and_then(|it| Some((it, it.ms_between_presents.as_ref()?)))
            .ok_or_else(|| refuse("`CaptureData` has no `MsBetweenPresents`".to_owned()))?;
        let [stamps, shown, sync_intervals] = [
            ("TimeInSeconds", &columns.time_in_seconds),
            ("MsBetweenDisplayChange", &columns.ms_between_display_change),
            ("SyncInterval", &columns.sync_interval),
        ]
        .map(|(name, cells)| match cells.as_deref().unwrap_or_default() {
            cells if cells.is_empty() || cells.len() == times.len() => Ok(cells),
            cells => Err(refuse(format!(
                "`{name}` has {} values and `MsBetweenPresents` {}, so some are lost",
                cells.len(),
                times.len()
            ))),
        });
        let (stamps, shown, sync_intervals) = (stamps?, shown?, sync_intervals?);
        for (index, &Cell(millis)) in times.iter().enumerate() {
            if millis.is_nan() {
                without_time += 1;
                continue;
            }
            let at = |cells: &[Cell]| cells.get(index).map(|it| it.0).filter(|it| it.is_finite());
            let time = limits.admit(millis, 0);
            chain.push(Present {
                heap: None,
                time: time.map_err(|it| refuse(format!("frame {}: {it}", index + 1)))?,
                // The time between two runs is no part of the capture.
                stamp: Some(at(stamps).filter(|_| index > 0 || number == 1).unwrap_or(f64::NAN)),
                shown_ms: Some(at(shown).unwrap_or_default()),
                sync_interval: at(sync_intervals),
                is_generated: false,
            });
        }
    }
    let warnings = [
        (runs.len() > 1)
            .then(|| format!("it holds {} runs, which are counted end to end", runs.len())),
        (without_time > 0).then(|| format!("its frames with no time are left out: {without_time}")),
    ];
    log.warnings.extend(warnings.into_iter().flatten());
    Ok(log)
}
