//! Declared hooks: a mod described in a table, by how often each function that it hooks is called.

mod calls;
mod catalogue;
mod csv;
mod function;
mod guesses;
mod names;
mod range;
mod row;
mod totals;
mod units;

use serde::Deserialize;

pub(crate) use calls::DeclaredCalls;
pub use calls::declared_hook_warnings;
pub use catalogue::RateRule;
pub use guesses::{Column, DeclaredRanges, Played, declared_ranges};

use crate::InputError;
use crate::read::{Document, Version};
use row::{CheckedRow, Row};

/// `scan` ends its table with such a comment for each place that it could not follow.
const NOT_FOLLOWED: &str = "# not followed: ";
/// A real mod hooks a few hundred functions at most, and a frame looks at every row.
const MOST_ROWS: usize = 5_000;
/// One mistake may be in every row, and must not bury the report.
const MOST_WARNINGS_OF_A_KIND: usize = 10;

/// One mod's table, checked.
#[derive(Debug)]
pub(crate) struct HookTable {
    pub(crate) document: Document,
    rows: Vec<CheckedRow>,
    warnings: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Hooks")]
struct HooksFile {
    #[serde(default, rename = "version")]
    _version: Version,
    #[serde(default, rename = "about")]
    _about: String,
    hooks: Vec<Row>,
}

impl HookTable {
    pub(crate) fn from_ron(document: Document) -> Result<Self, InputError> {
        if document.has_field("nodes") {
            let cause = "a graph's file must have a name that ends in .flow.ron";
            return Err(InputError::new(&document.name, cause));
        }
        let rows = document.parse::<HooksFile>()?.hooks;
        check_length(&document, rows.len())?;
        let places = document.places_of(rows.iter().map(|row| format!("\"{}\"", row.hook)));
        Self::new(places.into_iter().zip(rows).collect(), Vec::new(), document)
    }

    pub(crate) fn from_csv(document: Document) -> Result<Self, InputError> {
        let (rows, warnings) =
            csv::read(&document).map_err(|it| InputError::new(it.place_in(&document.name), it))?;
        check_length(&document, rows.len())?;
        let doubts = document
            .text()
            .lines()
            .filter_map(|it| it.trim_start_matches('"').strip_prefix(NOT_FOLLOWED));
        let doubts = doubts.map(|it| {
            format!(
                "{}: the scan may have missed a hook: {}",
                document.name,
                it.trim_end_matches([',', ';', '"', '\t'])
            )
        });
        Self::new(rows, [warnings, first_few(doubts)].concat(), document)
    }

    /// Whether a RON `document` is meant as a table, and not as a scenario.
    pub(crate) fn is_in(document: &Document) -> bool {
        document.has_field("hooks")
    }

    pub(crate) fn declares(&self, function: &str) -> bool {
        self.rows.iter().any(|row| row.name == function)
    }

    fn new(
        rows: Vec<(String, Row)>,
        mut warnings: Vec<String>,
        document: Document,
    ) -> Result<Self, InputError> {
        let rows: Vec<_> =
            rows.into_iter().map(|(place, row)| row.check(place)).collect::<Result<_, _>>()?;
        warnings.extend(first_few(rows.iter().filter_map(CheckedRow::unused_costs)));
        Ok(Self { document, rows, warnings })
    }
}

/// The first few of `warnings`, which are of one kind. The last of them counts the rest.
fn first_few(warnings: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut warnings = warnings.into_iter().fuse();
    let mut few: Vec<_> = warnings.by_ref().take(MOST_WARNINGS_OF_A_KIND).collect();
    if let (Some(last), more @ 1..) = (few.last_mut(), warnings.count()) {
        *last += &format!(" (and {more} more of this kind)");
    }
    few
}

fn check_length(document: &Document, rows: usize) -> Result<(), InputError> {
    let cause = match rows {
        0 => "the table declares no hook".to_owned(),
        1..=MOST_ROWS => return Ok(()),
        _ => format!("a table holds at most {MOST_ROWS} hooks"),
    };
    Err(InputError::new(&document.name, cause))
}
