//! The tools that write captures, and the lines of theirs that are no frames.

use framelab_sheet::{Fault, Header, Row, plain_name};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Tool {
    PresentMon,
    Ocat,
    CapFrameX,
    Fraps,
    Unreal,
    MangoHud,
    Afterburner,
    Framelab,
    Recorder,
    Table,
    #[default]
    Column,
}

/// Each line of Afterburner's log starts with a number that says what it holds.
const AFTERBURNER_HEADER: u8 = 2;
/// Such a line gives the unit and the range of one column.
pub(super) const AFTERBURNER_SOURCE: u8 = 3;
const AFTERBURNER_SAMPLE: u8 = 80;

/// Which of a line's plain `names` is Afterburner's `code`.
pub(super) fn code_column(names: &[String], code: u8) -> Option<usize> {
    names.iter().position(|name| name.len() <= 2 && name.parse() == Ok(code))
}

impl Tool {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::PresentMon => "PresentMon",
            Self::Ocat => "OCAT",
            Self::CapFrameX => "CapFrameX",
            Self::Fraps => "FRAPS",
            Self::Unreal => "Unreal's CSV profiler",
            Self::MangoHud => "MangoHud",
            Self::Afterburner => "MSI Afterburner",
            Self::Framelab => "framelab",
            Self::Recorder => "framelab's recorder",
            Self::Table => "a table",
            Self::Column => "a column of milliseconds",
        }
    }

    /// Whether it has a way to log a row now and then, in place of one for each frame.
    pub(crate) fn may_sample(self) -> bool {
        matches!(self, Self::MangoHud | Self::Afterburner | Self::Table)
    }
}

/// Passes over the lines that a tool writes among its rows, and holds the rows to the header.
pub(super) struct OtherLines<'a> {
    tool: Tool,
    header: &'a Header,
    /// The column in which OCAT's details of the machine start.
    details: Option<usize>,
    /// The column of Afterburner's codes, unless a user has deleted it.
    codes: Option<usize>,
    /// The width and the line of the widest row so far.
    widest: (usize, u64),
    has_closing_header: bool,
}

impl<'a> OtherLines<'a> {
    pub(super) fn new(tool: Tool, header: &'a Header) -> Self {
        let details = header.names().iter().position(|name| name == "motherboard");
        let codes = code_column(header.names(), AFTERBURNER_HEADER);
        Self { tool, header, details, codes, widest: (0, 0), has_closing_header: false }
    }

    pub(super) fn include(&mut self, row: &Row) -> Result<bool, Fault> {
        match self.tool {
            Tool::Afterburner => match self.codes.and_then(|it| row.cell(it).parse().ok()) {
                Some(AFTERBURNER_HEADER) => Err(second_log(row)),
                code => Ok(code.is_some_and(|it| it != AFTERBURNER_SAMPLE)),
            },
            Tool::Unreal => self.is_unreals_ending(row),
            _ => Ok(false),
        }
    }

    /// Unreal ends with its whole header, and then a line of `[key],value` pairs.
    fn is_unreals_ending(&mut self, row: &Row) -> Result<bool, Fault> {
        let names = &self.header.names()[..2];
        let is_header = (0..2).all(|column| plain_name(&row.cell(column)) == names[column]);
        let is_metadata = row.cell(0).eq_ignore_ascii_case("[HasHeaderRowAtEnd]")
            || self.has_closing_header && row.cell(0).starts_with('[');
        if is_header && self.has_closing_header {
            return Err(second_log(row));
        } else if is_header && row.has_end() && self.widest.0 > row.width() {
            let cause = "this row has more cells than the header at the end of the file. Where \
                         commas separate the cells, one that holds a comma needs quotes";
            return Err(Fault::at(self.widest.1, cause));
        }
        self.has_closing_header |= is_header;
        self.widest = self.widest.max((row.width(), row.line()));
        Ok(is_header || is_metadata)
    }

    /// Refuses a row whose cells may have moved.
    pub(super) fn check_fits(&self, row: &Row) -> Result<(), Fault> {
        // OCAT adds four cells of details for each further GPU.
        let has_details = self.details.is_some_and(|it| row.cell(it).contains(char::is_alphabetic));
        if self.tool == Tool::Unreal || has_details { Ok(()) } else { self.header.check_fits(row) }
    }
}

pub(super) fn second_log(row: &Row) -> Fault {
    Fault::at(row.line(), "the header stands here again; keep each capture in a file of its own")
}
