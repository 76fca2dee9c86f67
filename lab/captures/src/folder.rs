//! The captures in a folder, among the other files that their tools save there.

use std::path::{Path, PathBuf};

use framelab_study::{Error, FRAMES_FILE};

use crate::read::{is_capframex_json, lacks_frame_times};

const TABLES: [&str; 4] = ["csv", "tsv", "txt", "hml"];
/// How the files without frames are named: by MangoHud and OCAT, by PresentMon, and by FRAPS.
const SUMMARIES: [&str; 5] = ["summary", "stats", "minmaxavg", " fps", "frapslog"];

/// The captures that `paths` name. A folder that is no saved run stands for those in it.
pub(crate) fn captures_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for path in paths {
        let Some(entries) = path.read_dir().ok().filter(|_| !path.join(FRAMES_FILE).exists())
        else {
            files.push(path.clone());
            continue;
        };
        let mut inside: Vec<_> =
            entries.flatten().map(|it| it.path()).filter(|it| is_capture(it)).collect();
        if inside.is_empty() {
            let cause = format!(
                "this folder is not a saved run, as it has no {FRAMES_FILE}, and holds no capture"
            );
            return Err(Error::input(path.display(), cause));
        }
        inside.sort();
        files.extend(inside);
    }
    // A shell's `*.csv` takes in the summaries too. One that is named alone is refused when read.
    let captures: Vec<_> = files.iter().filter(|it| !is_summary(it)).cloned().collect();
    Ok(if captures.is_empty() { files } else { captures })
}

/// Whether `path` is a folder with captures in it, and no saved run.
pub fn holds_captures(path: &Path) -> bool {
    let paths = [path.to_owned()];
    captures_in(&paths).is_ok_and(|files| files != paths)
}

fn is_capture(file: &Path) -> bool {
    let is_hidden = file.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
    let is_table =
        file.extension().is_some_and(|own| TABLES.iter().any(|it| own.eq_ignore_ascii_case(it)));
    !is_hidden && file.is_file() && (is_table && !is_summary(file) || is_capframex_json(file))
}

/// A user's own capture may have such a name, so the file is asked too.
fn is_summary(file: &Path) -> bool {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    SUMMARIES.iter().any(|it| stem.ends_with(it))
        && !is_capframex_json(file)
        && lacks_frame_times(file)
}
