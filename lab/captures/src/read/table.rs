//! The frames of a table that has a header.

use std::ops::Range;

use framelab_sheet::{Fault, Numbers, Row, Sheet, plain_name};
use framelab_sim::Nanos;

use super::columns::{Counts, FrameTime, HeapColumns, Layout, OwnColumns};
use super::processes::Present;
use super::row_checks::Limits;
use super::rows::{self, Kind};
use super::time_of_day::TimesOfDay;
use super::tool::second_log;
use super::totals::{LeftOut, Totals};
use super::{Log, Tool};
use crate::Selection;
use crate::clock::ClockUnit;
use crate::collector::HeapRow;
use crate::generation::is_generated;

struct Reader<'a> {
    layout: &'a Layout,
    window: Range<Nanos>,
    log: Log,
    numbers: Vec<Numbers>,
    times_of_day: TimesOfDay,
    limits: Limits,
    totals: Totals,
    without_time: LeftOut,
    first_line_without_stamp: Option<u64>,
    /// The rows whose `fps` says that their time is in milliseconds, and in microseconds.
    unit_votes: [u64; 2],
    first_stamp: Option<f64>,
    last_number: Option<u64>,
    /// The last value of a column that rises by each frame's time.
    last_rising: Option<f64>,
    has_process_ids: bool,
    /// The log has these up to the last row that is surely a frame.
    counts: Counts,
}

pub(super) fn read(
    sheet: &mut Sheet,
    layout: &Layout,
    selection: &Selection,
) -> Result<Log, Fault> {
    let mut reader = Reader {
        layout,
        window: selection.window.clone(),
        log: Log { tool: layout.tool, ..Log::default() },
        numbers: vec![Numbers::default(); layout.header.names().len()],
        times_of_day: TimesOfDay::default(),
        limits: Limits::default(),
        totals: Totals::default(),
        without_time: LeftOut::default(),
        first_line_without_stamp: None,
        unit_votes: [0; 2],
        first_stamp: None,
        last_number: None,
        last_rising: None,
        has_process_ids: false,
        counts: Counts::default(),
    };
    let cut_short = rows::for_each(sheet, layout, |row, kind| match kind {
        Kind::Data => reader.add(row),
        Kind::Totals => {
            reader.totals.left_out.add(row.line());
            Ok(())
        }
    })?;
    reader.log.warnings.extend(cut_short);
    reader.finish()
}

impl Reader<'_> {
    fn add(&mut self, row: &Row) -> Result<(), Fault> {
        let (layout, line) = (self.layout, row.line());
        let mut millis = self.frame_time(row)?;
        let number = layout.frame_number.and_then(|it| self.side_number(row, it));
        if self.lacks_a_frames_marks(row, number.is_some()) {
            self.totals.left_out.add(line);
            return Ok(());
        }
        let skips_numbers = self.count_skipped_numbers(number, line);
        if let (FrameTime::Rise(_), Some(now)) = (&layout.time, millis) {
            // After missing rows, the rise is that of several frames.
            millis = self.rise(now, line)?.filter(|_| !skips_numbers);
            if millis.is_none() {
                return Ok(());
            }
        }
        let shown_ms = layout.display_time.map(|it| self.side_number(row, it).unwrap_or_default());
        let is_generated = layout.frame_type.is_some_and(|it| is_generated(&row.cell(it)));
        // The game presented no generated frame, so that has only a display time.
        let Some(millis) = millis.or(shown_ms.filter(|_| is_generated).map(|_| 0.0)) else {
            self.without_time.add(line);
            return Ok(());
        };
        let stamp = layout.clock.map(|(column, _)| self.stamp(row, column)).transpose()?;
        if matches!(layout.time, FrameTime::Sum(_)) {
            let lacks_stamp = self.first_stamp.is_some() && stamp.is_some_and(f64::is_nan);
            let lacks_number = self.last_number.is_some() && number.is_none();
            self.totals.watch(row, millis, lacks_stamp || lacks_number);
        }
        let present = Present {
            time: self.limits.admit(millis, line)?,
            stamp,
            shown_ms,
            heap: layout.heap.as_ref().map(|it| self.heap_row(row, it)).transpose()?,
            is_generated,
            sync_interval: layout.sync_interval.and_then(|it| self.side_number(row, it)),
        };
        let names = layout.process.map(|column| column.map(|it| row.cell(it)).unwrap_or_default());
        self.log.chains.of(names.each_ref().map(|name| &**name), line)?.push(present);

        if let Some(fps) = layout.fps {
            // A second is a thousand of one unit, and a million of the other.
            let second = self.number(row, fps)?.map(|fps| fps * millis);
            if let Some(second) = second.filter(|&it| it > 0.0) {
                self.unit_votes[usize::from(second > 30_000.0)] += 1;
            }
        }
        layout.own.map_or(Ok(()), |own| self.add_counts(row, own, stamp))
    }

    /// The row's milliseconds, or the value of the column that rises by them.
    fn frame_time(&mut self, row: &Row) -> Result<Option<f64>, Fault> {
        Ok(match self.layout.time {
            FrameTime::Sum(ref columns) => {
                columns.iter().map(|&it| self.number(row, it)).sum::<Result<_, _>>()?
            }
            FrameTime::Rise(column) => self.number(row, column)?,
            // The rate is 0 while no game runs.
            FrameTime::Rate(column) => {
                self.number(row, column)?.filter(|&fps| fps != 0.0).map(|fps| 1e3 / fps)
            }
        })
    }

    /// Whether it has no process, or a word for its number, unlike the frames above it. That finds
    /// a row of totals in any language.
    fn lacks_a_frames_marks(&mut self, row: &Row, has_number: bool) -> bool {
        let Layout { process: [_, id, _], frame_number, tool, .. } = *self.layout;
        let has_id = id.is_some_and(|it| row.cell(it).starts_with(|c: char| c.is_ascii_digit()));
        self.has_process_ids |= has_id;
        let is_word = |column| {
            let cell = row.cell(column);
            tool == Tool::Fraps || cell.contains(char::is_alphabetic) && plain_name(&cell) != "na"
        };
        self.has_process_ids && !has_id
            || self.last_number.is_some() && !has_number && frame_number.is_some_and(is_word)
    }

    /// Says whether any are skipped just before `number`.
    fn count_skipped_numbers(&mut self, number: Option<f64>, line: u64) -> bool {
        let expected = self.last_number.map(|last| last.saturating_add(1));
        self.last_number = number.map(|it| it as u64).or(expected);
        let skipped = self.last_number.zip(expected).map_or(0, |(it, due)| it.saturating_sub(due));
        if skipped > 0 {
            let (count, _) = self.log.skipped_numbers.get_or_insert((0, line));
            *count = count.saturating_add(skipped);
        }
        skipped > 0
    }

    fn rise(&mut self, now: f64, line: u64) -> Result<Option<f64>, Fault> {
        match self.last_rising.replace(now) {
            Some(before) if now < before => Err(Fault::at(
                line,
                "the time goes back here, and FRAPS's only rises. If the column holds each frame's \
                 own time, call it `frame_ms`",
            )),
            before => Ok(before.map(|before| now - before)),
        }
    }

    /// The row's time on the file's clock, or NaN.
    fn stamp(&mut self, row: &Row, column: usize) -> Result<f64, Fault> {
        let cell = row.cell(column);
        let time_of_day = self.times_of_day.read(&cell);
        if self.layout.tool == Tool::Afterburner && time_of_day.is_none() {
            let cause =
                format!("`{cell:.40}` has no time of day with its seconds, such as 12:00:05");
            return Err(Fault::at(row.line(), cause));
        }
        let stamp = time_of_day.or_else(|| self.side_number(row, column));
        self.first_stamp = self.first_stamp.or(stamp);
        if stamp.is_none() {
            self.first_line_without_stamp.get_or_insert(row.line());
        }
        Ok(stamp.unwrap_or(f64::NAN))
    }

    fn heap_row(&mut self, row: &Row, columns: &HeapColumns) -> Result<HeapRow, Fault> {
        let kept = |number: f64| number.clamp(0.0, 1e15) as f32;
        let pauses =
            columns.pauses.iter().map(|&it| Ok(kept(self.number(row, it)?.unwrap_or_default())));
        Ok(HeapRow {
            pause_ms: pauses.sum::<Result<_, Fault>>()?,
            garbage_bytes: kept(self.count(row, columns.garbage)?),
            collections: kept(self.count(row, columns.collections)?),
        })
    }

    fn add_counts(
        &mut self,
        row: &Row,
        own: OwnColumns,
        start_s: Option<f64>,
    ) -> Result<(), Fault> {
        self.log.is_modelled =
            own.clock_name.is_none_or(|it| row.cell(it).eq_ignore_ascii_case("model"));
        if let Some(column) = own.measured {
            self.log.has_real_runtime |= self.number(row, column)?.is_some_and(|it| it > 0.0);
        }
        let mut counts = self.counts;
        let since_first = start_s.unwrap_or_default() - self.first_stamp.unwrap_or_default();
        if self.window.contains(&Nanos::from_seconds(since_first)) {
            for (count, column) in counts.iter_mut().zip(own.counted) {
                *count += self.count(row, column)?;
            }
        }
        self.counts = counts;
        if self.totals.first_suspect().is_none() {
            self.log.counts = Some(counts);
        }
        Ok(())
    }

    /// The number in a column that only serves checks, which no bad cell there may stop.
    fn side_number(&mut self, row: &Row, column: usize) -> Option<f64> {
        self.numbers[column].read(&row.cell(column)).ok()
    }

    /// The number in a column of whole numbers, or 0 if it is missing.
    fn count(&mut self, row: &Row, column: usize) -> Result<f64, Fault> {
        let cell = row.cell(column);
        if Numbers::could_be_grouped(&cell) {
            let name = self.layout.header.row().cell(column);
            let cause = format!(
                "under `{name}`, `{cell}` may have a separator of thousands; write a plain whole number"
            );
            return Err(Fault::at(row.line(), cause));
        }
        Ok(self.number(row, column)?.unwrap_or_default())
    }

    /// `None` if the cell says that its value is missing.
    fn number(&mut self, row: &Row, column: usize) -> Result<Option<f64>, Fault> {
        let (cell, header) = (row.cell(column), &self.layout.header);
        let name = &header.names()[column];
        match self.numbers[column].read(&cell) {
            Ok(number) => Ok(Some(number)),
            Err(_) if cell.is_empty() || plain_name(&cell) == "na" => Ok(None),
            Err(_) if name == "fps" && cell == "inf" => Ok(None),
            Err(_) if plain_name(&cell) == *name => Err(second_log(row)),
            Err(cause) => Err(Fault::at(
                row.line(),
                format!("under `{}`, {cause}", header.row().cell(column)),
            )),
        }
    }

    fn finish(self) -> Result<Log, Fault> {
        let end = self.totals.first_suspect().unwrap_or(u64::MAX);
        let (mut log, (last_totals, of_totals)) = (self.log, self.totals.finish());
        log.skipped_numbers.take_if(|&mut (_, line)| line >= end);
        log.chains.remove_last(last_totals);
        log.warnings.extend(of_totals);
        log.warnings.extend(self.without_time.warning("without a frame time"));
        // In a user's own table, a column such as `time` need not be a clock.
        let has_clock = self.first_stamp.is_some() || log.tool != Tool::Table;
        if let Some(line) = self.first_line_without_stamp.filter(|&it| has_clock && it < end) {
            log.warnings.push(format!(
                "its clock cannot be read in some rows, first on line {line}, so rows that are \
                 missing there would not show"
            ));
        }
        log.clock_unit = match self.layout.clock {
            Some((_, unit)) if !self.times_of_day.has_read_any() => unit,
            _ => ClockUnit::Seconds(1.0),
        };
        let [in_millis, in_micros] = self.unit_votes;
        if in_millis.min(in_micros) * 20 > in_millis + in_micros {
            let cause = format!(
                "by `fps`, `frametime` is in milliseconds in {in_millis} rows and in microseconds in {in_micros}; \
                 save it with no separator of thousands"
            );
            return Err(Fault::whole(cause));
        } else if in_micros > in_millis {
            log.chains.scale_times(1e-3);
        }
        Ok(log)
    }
}
