//! The rows of a capture that has a header.

use std::ops::Range;

use framelab_sheet::{Fault, Numbers, Row, Sheet, plain_name};
use framelab_sim::Nanos;
use framelab_study::words::counted;

use crate::dialect::{COUNTED, Extra, Layout};
use crate::processes::Chains;
use crate::row_checks::{LastCells, Limits, cut_short};
use crate::{Capture, Selection};

/// Rows whose frame times fill less than this share of the elapsed time are samples.
const LEAST_SHARE_OF_FRAMES: f64 = 0.75;

/// The sums of the [`COUNTED`] columns.
pub(super) type Counts = [f64; COUNTED.len()];

struct Reader<'a> {
    layout: &'a Layout,
    window: Range<Nanos>,
    numbers: Vec<Numbers>,
    limits: Limits,
    chains: Chains,
    /// How many rows have no frame time, and the line of the first.
    missing: Option<(u64, u64)>,
    /// The rows whose `fps` says that their time is in milliseconds, and in microseconds.
    unit_votes: [u64; 2],
    /// The times of the first row and the last, in seconds by the file's own clock.
    span: Option<[f64; 2]>,
    counts: Counts,
    is_modelled: bool,
}

pub(super) fn read(
    sheet: &mut Sheet,
    layout: &Layout,
    selection: &Selection,
) -> Result<Capture, Fault> {
    let mut reader = Reader {
        layout,
        window: selection.window.clone(),
        numbers: vec![Numbers::default(); layout.header.names().len()],
        limits: Limits::default(),
        chains: Chains::default(),
        missing: None,
        unit_votes: [0; 2],
        span: None,
        counts: Counts::default(),
        is_modelled: false,
    };
    let (mut last_cells, mut least_width) = (LastCells::default(), None);
    // Only what follows a short row tells whether the file was cut there.
    let mut short: Option<Row> = None;
    while let Some(row) = sheet.next_row()? {
        if let Some(short) = short.take() {
            if short.cells() < least_width.unwrap_or_default() {
                let cells = counted(short.cells() as u64, "cell");
                let cause = format!("this row has only {cells}, fewer than any above it");
                return Err(Fault::at(short.line(), cause));
            }
            reader.add(&short)?;
        }
        if last_cells.is_cut(row) || row.width() < least_width.unwrap_or_default() {
            short = Some(row.clone());
        } else {
            least_width = Some(row.width().min(least_width.unwrap_or(layout.full_width)));
            reader.add(row)?;
        }
    }
    let is_whole =
        |row: &mut Row| row.has_end() && row.cells() >= least_width.unwrap_or(usize::MAX);
    short.take_if(is_whole).map(|row| reader.add(&row)).transpose()?;
    reader.finish(selection, Vec::from_iter(short.map(|row| cut_short(row.line()))))
}

impl Reader<'_> {
    fn add(&mut self, row: &Row) -> Result<(), Fault> {
        let layout = self.layout;
        layout.header.check_fits(row)?;
        let mut millis = 0.0;
        for &column in &layout.time {
            let Some(part) = self.number(row, column)? else {
                self.missing.get_or_insert((0, row.line())).0 += 1;
                return Ok(());
            };
            millis += part;
        }
        let time = self.limits.admit(millis, row.line())?;
        let names = layout.process.map(|column| column.map(|it| row.cell(it)).unwrap_or_default());
        let chain = self.chains.of(names.each_ref().map(|name| &**name), row.line())?;
        chain.times.push(time);
        chain.synced += usize::from(
            layout.sync_interval.is_some_and(|it| row.cell(it).starts_with(['1', '2', '3', '4'])),
        );

        match layout.extra {
            Extra::None => {}
            Extra::MangoHud { fps, elapsed } => {
                // A second is a thousand of one unit, and a million of the other.
                let second = self.number(row, fps)?.map(|fps| fps * millis);
                if let Some(second) = second.filter(|&it| it > 0.0) {
                    self.unit_votes[usize::from(second > 30_000.0)] += 1;
                }
                let nanos = elapsed.map(|column| self.number(row, column)).transpose()?.flatten();
                nanos.into_iter().for_each(|nanos| self.pass_time(nanos / 1e9));
            }
            Extra::Own { start, clock, counted } => {
                let start = self.number(row, start)?.unwrap_or_default();
                self.pass_time(start);
                self.is_modelled =
                    clock.is_none_or(|it| row.cell(it).eq_ignore_ascii_case("model"));
                let first = self.span.map_or(0.0, |[first, _]| first);
                if self.window.contains(&Nanos::from_seconds(start - first)) {
                    for (index, column) in counted.into_iter().enumerate() {
                        self.counts[index] += self.number(row, column)?.unwrap_or_default();
                    }
                }
            }
        }
        Ok(())
    }

    fn pass_time(&mut self, seconds: f64) {
        self.span.get_or_insert([seconds; 2])[1] = seconds;
    }

    /// `None` if the cell says that its value is missing.
    fn number(&mut self, row: &Row, column: usize) -> Result<Option<f64>, Fault> {
        let (cell, header) = (row.cell(column), &self.layout.header);
        let name = &header.names()[column];
        let cause = match self.numbers[column].read(&cell) {
            Ok(number) => return Ok(Some(number)),
            Err(_) if cell.is_empty() || plain_name(&cell) == "na" => return Ok(None),
            Err(_) if name == "fps" && cell == "inf" => return Ok(None),
            Err(_) if plain_name(&cell) == *name => {
                "the header stands here again; keep each capture in a file of its own".to_owned()
            }
            Err(cause) => format!("under `{}`, {cause}", header.row().cell(column)),
        };
        Err(Fault::at(row.line(), cause))
    }

    fn finish(self, selection: &Selection, mut warnings: Vec<String>) -> Result<Capture, Fault> {
        if let Some((count, line)) = self.missing {
            let rows = counted(count, "row");
            let warning = format!("{rows} without a frame time left out; the first is line {line}");
            warnings.push(warning);
        }
        let mut chain = self.chains.choose(selection.process.as_deref(), &mut warnings)?;
        let [in_millis, in_micros] = self.unit_votes;
        if in_millis.min(in_micros) * 20 > in_millis + in_micros {
            let cause = format!(
                "by `fps`, `frametime` is in milliseconds in {in_millis} rows and in microseconds in {in_micros}; \
                 save it with no separator of thousands"
            );
            return Err(Fault::whole(cause));
        } else if in_micros > in_millis {
            chain.times.iter_mut().for_each(|time| *time = time.scaled(1e-3));
        }

        let is_own = matches!(self.layout.extra, Extra::Own { .. });
        let stretch = self.span.and_then(|[first, last]| {
            // Our own times are of a frame's start, and MangoHud's of its end.
            let between = if is_own { chain.times.split_last() } else { chain.times.split_first() };
            let stretch = (last - first) / between?.1.iter().copied().sum::<Nanos>().seconds();
            let is_plain = if is_own {
                (stretch - 1.0).abs() < 1e-4
            } else {
                stretch < 1.0 / LEAST_SHARE_OF_FRAMES
            };
            (!is_plain && (1e-6..1e6).contains(&stretch)).then_some(stretch)
        });
        let is_sampled = stretch.is_some() && !is_own;
        if let Some(stretch) = stretch.filter(|_| is_sampled) {
            warnings.push(format!(
                "its frame times fill {:.0}% of the time that it spans, so its rows are samples and not frames, \
                 and counts of slow frames mean nothing. MangoHud's `log_interval=0` logs every frame",
                100.0 / stretch
            ));
        }
        Ok(Capture {
            source: self.layout.source,
            process: Some(chain.application).filter(|name| !name.is_empty()),
            is_modelled: self.is_modelled,
            asks_for_vsync: 2 * chain.synced > chain.times.len(),
            times: chain.times,
            stretch,
            is_sampled,
            counts: is_own.then_some(self.counts),
            warnings,
            ..Capture::default()
        })
    }
}
