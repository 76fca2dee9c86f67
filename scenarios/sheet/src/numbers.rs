//! Numbers with a decimal point or a decimal comma.

/// Reads the numbers of one column, and holds them to one decimal mark.
#[derive(Clone, Copy, Debug, Default)]
pub struct Numbers {
    mark: Option<char>,
}

impl Numbers {
    /// The finite number in `cell`. A lone `.` or `,` is the decimal mark.
    pub fn read(&mut self, cell: &str) -> Result<f64, String> {
        let refuse = || format!("`{cell:.40}` is not a number");
        let (number, mark) = match cell.parse::<f64>() {
            Ok(number) => (number, cell.contains('.').then_some('.')),
            Err(_) => with_commas_or_groups(cell).ok_or_else(refuse)?,
        };
        match (mark, self.mark) {
            _ if !number.is_finite() => Err(refuse()),
            (Some(new), Some(old)) if new != old => Err(format!(
                "`{cell:.40}` does not have `{old}` as its one decimal mark, as the numbers before it \
                 do; use one mark, and no separator of thousands"
            )),
            _ => {
                self.mark = self.mark.or(mark);
                Ok(number)
            }
        }
    }

    /// Whether the one mark in `cell` could as well separate thousands, as in `1,024`.
    pub fn could_be_grouped(cell: &str) -> bool {
        cell.split_once(['.', ','])
            .is_some_and(|(first, rest)| rest.len() == 3 && are_groups([first, rest]))
    }
}

/// The number, and its decimal mark if it shows which that is.
fn with_commas_or_groups(cell: &str) -> Option<(f64, Option<char>)> {
    const SEPARATORS: [char; 6] = ['.', ',', ' ', '\u{a0}', '\u{202f}', '\''];
    let last = cell.rfind(['.', ',']).map(|at| (at, char::from(cell.as_bytes()[at])));
    let (whole, fraction, mark) = match last {
        Some((at, mark)) if !cell[..at].contains(mark) => {
            (&cell[..at], &cell[at + 1..], Some(mark))
        }
        Some((_, separator)) => (cell, "", Some(if separator == '.' { ',' } else { '.' })),
        None => (cell, "", None),
    };
    if whole.contains(SEPARATORS) && !are_groups(whole.trim_start_matches('-').split(SEPARATORS)) {
        return None;
    }
    Some((format!("{}.{fraction}", whole.replace(SEPARATORS, "")).parse().ok()?, mark))
}

fn are_groups<'a>(groups: impl IntoIterator<Item = &'a str>) -> bool {
    groups.into_iter().enumerate().all(|(index, group)| {
        let fits = if index == 0 {
            (1..=3).contains(&group.len()) && !group.starts_with('0')
        } else {
            group.len() == 3
        };
        fits && group.bytes().all(|it| it.is_ascii_digit())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_write_a_number_gives_its_value() {
        for cell in [
            "1234.5",
            "1234,5",
            "1,234.5",
            "1.234,5",
            "1 234,5",
            "1'234.5",
            "1,2345E+03",
            "+1234.50",
        ] {
            assert_eq!(Numbers::default().read(cell), Ok(1234.5), "{cell}");
        }
        assert_eq!(Numbers::default().read("2.227.452"), Ok(2_227_452.0));
    }

    #[test]
    fn what_is_no_number_is_refused() {
        for cell in ["", "NaN", "inf", "1.2.3", "1,2.5", "16 ms", "12 5", ",", "1e999"] {
            assert!(Numbers::default().read(cell).is_err(), "{cell}");
        }
    }

    #[test]
    fn a_column_has_one_decimal_mark() {
        let mut numbers = Numbers::default();
        assert_eq!(["7", "16.5"].map(|cell| numbers.read(cell)), [Ok(7.0), Ok(16.5)]);
        assert!(numbers.read("1,234").is_err());
        assert_eq!(["1,024", "0,024", "1,02"].map(Numbers::could_be_grouped), [true, false, false]);
    }
}
