//! From a capture's file to the rows that it holds, whichever tool wrote it.

mod capframex;
mod columns;
mod plain;
mod processes;
mod row_checks;
mod rows;
mod table;
mod time_of_day;
mod tool;
mod totals;

use std::io::{Cursor, Read};
use std::path::Path;

pub(crate) use columns::Counts;
use columns::Layout;
use framelab_sheet::{Fault, Sheet, decoded};
pub(crate) use processes::{Chain, Chains};
pub(crate) use tool::Tool;

use crate::Selection;
use crate::clock::ClockUnit;

/// What a file is shows within this many bytes.
const OPENING_BYTES: u64 = 1 << 16;

/// The rows of a file, as it gives them.
#[derive(Default)]
pub(crate) struct Log {
    pub(crate) tool: Tool,
    pub(crate) chains: Chains,
    pub(crate) clock_unit: ClockUnit,
    /// If its rows are numbered: how many numbers are skipped, and the line after the first skip.
    pub(crate) skipped_numbers: Option<(u64, u64)>,
    pub(crate) counts: Option<Counts>,
    pub(crate) is_modelled: bool,
    pub(crate) has_real_runtime: bool,
    pub(crate) warnings: Vec<String>,
}

impl Log {
    /// Reads the file `name` from `source`.
    pub(crate) fn read(
        source: impl Read,
        name: &str,
        selection: &Selection,
    ) -> Result<Self, Fault> {
        let mut text = decoded(source);
        let opening = opening_of(&mut text)?;
        let is_json = opening.trim_ascii_start().starts_with(b"{")
            || has_json_name(name) && opening.contains(&b'{');
        let text = Cursor::new(opening).chain(text);
        if is_json {
            return capframex::read(text);
        }
        let mut sheet = Sheet::open(text, Layout::is_header)?;
        match sheet.header().cloned() {
            Some(header) => table::read(&mut sheet, &Layout::of(header, name)?, selection),
            None => plain::read(&mut sheet),
        }
    }
}

/// Whether `path` is JSON that CapFrameX saved, and not some other JSON.
pub fn is_capframex_json(path: &Path) -> bool {
    let opening = || opening_of(decoded(std::fs::File::open(path).ok()?)).ok();
    has_json_name(&path.to_string_lossy())
        && opening().is_some_and(|it| capframex::begins_with(&String::from_utf8_lossy(&it)))
}

fn has_json_name(name: &str) -> bool {
    name.to_lowercase().ends_with(".json")
}

fn opening_of(text: impl Read) -> Result<Vec<u8>, Fault> {
    let mut opening = Vec::new();
    text.take(OPENING_BYTES).read_to_end(&mut opening).map_err(Fault::unreadable)?;
    Ok(opening)
}

/// Whether the table at `path` is one with no frame times at all, as a summary is.
pub(crate) fn lacks_frame_times(path: &Path) -> bool {
    let sheet =
        std::fs::File::open(path).ok().and_then(|it| Sheet::open(it, Layout::is_header).ok());
    sheet.is_some_and(|mut sheet| match sheet.header().cloned() {
        Some(header) => Layout::of(header, "").is_err(),
        None => !plain::read(&mut sheet).is_ok_and(|log| log.chains.frames() > 0),
    })
}
