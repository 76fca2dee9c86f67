//! Clocks that are written as a time of day.

const DAY_S: f64 = 86_400.0;

/// Reads a column of times of day as seconds that go on rising past midnight.
#[derive(Default)]
pub(super) struct TimesOfDay {
    last_s: Option<f64>,
}

impl TimesOfDay {
    /// `cell` has `H:MM:SS`, perhaps with a fraction and `PM`. A date beside it is passed over.
    pub(super) fn read(&mut self, cell: &str) -> Option<f64> {
        let mut parts = cell.splitn(3, ':');
        let (hours, minutes, rest) = (parts.next()?, parts.next()?, parts.next()?);
        let hours: u8 = hours.rsplit(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        let end = rest.find(|c: char| !c.is_ascii_digit() && !".,".contains(c));
        let (seconds, suffix) = rest.split_at(end.unwrap_or(rest.len()));
        let hours = match suffix.trim().to_lowercase().as_str() {
            "am" => hours % 12,
            "pm" => hours % 12 + 12,
            _ => hours,
        };
        let minutes = 60.0 * f64::from(hours) + f64::from(minutes.parse::<u8>().ok()?);
        let in_day = 60.0 * minutes + seconds.replace(',', ".").parse::<f64>().ok()?;
        let days = self.last_s.map_or(0.0, |last| ((last - in_day) / DAY_S).round());
        Some(*self.last_s.insert(in_day + days * DAY_S))
    }

    pub(super) fn has_read_any(&self) -> bool {
        self.last_s.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_rise_through_midnight_however_they_are_written() {
        let mut times = TimesOfDay::default();
        let cells = [
            "31-12-2024 23:59:58",
            "11:59:59 PM",
            "2025-01-01T00:00:00.5+01:00",
            "12:00:01 am",
            "0:01",
        ];
        let expected = [Some(86_398.0), Some(86_399.0), Some(86_400.5), Some(86_401.0), None];
        assert_eq!(cells.map(|cell| times.read(cell)), expected);
    }
}
