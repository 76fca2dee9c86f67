//! Reading `steps.csv`, to find where two saved runs part.

use std::path::Path;

use framelab_study::{Error, StepDifference, StepRow, Summary, steps_by_replay};

use super::read_scenario;

pub(super) const STEPS: &str = "steps.csv";

type Steps = Box<dyn Iterator<Item = Result<StepRow, Error>>>;

/// Release 1 saved no steps, so its runs are played again. A lone summary has none.
fn read_steps(folder: &Path, summary: &Summary) -> Option<Steps> {
    let path = folder.join(STEPS);
    let Ok(reader) = csv::Reader::from_path(&path) else {
        let rows = steps_by_replay(read_scenario(folder, summary).ok()?, &summary.state_hash)?;
        return Some(Box::new(rows.into_iter().map(Ok)));
    };
    let damaged = move |error| Error::input(path.display(), error);
    Some(Box::new(reader.into_deserialize().map(move |row| row.map_err(&damaged))))
}

/// How many steps the runs in `folders` have in common, if that can be known, and how the next differs.
pub(crate) fn compare_steps(
    folders: [&Path; 2],
    runs: &[Summary; 2],
) -> Result<(Option<u64>, Option<StepDifference>), Error> {
    let steps = |side: usize| read_steps(folders[side], &runs[side]);
    let Some(pairs) = steps(0).and_then(|a| Some(a.zip(steps(1)?))) else {
        return Ok((None, None));
    };
    let mut equal = 0;
    for (a, b) in pairs {
        let (a, b) = (a?, b?);
        if a.state_hash != b.state_hash {
            let scenarios = [0, 1].map(|side| read_scenario(folders[side], &runs[side]).ok());
            return Ok((Some(equal), Some(StepDifference::of([a, b], scenarios))));
        }
        equal += 1;
    }
    Ok((Some(equal), None))
}
