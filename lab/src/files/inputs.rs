//! No command writes over, or removes, a file that it has read.

use std::path::Path;

use framelab_study::Error;
use same_file::Handle;

/// Refuses `path` if it is an input: by that name, by another, or as standard input.
pub(crate) fn check_not_input(path: &Path) -> Result<(), Error> {
    // Opening a pipe would wait for ever, and writing to one loses nothing.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some(output) = open(path) else { return Ok(()) };
    let inputs = framelab_sim::inputs();
    let mut inputs = inputs.iter().filter_map(|it| open(it)).chain(Handle::stdin().ok());
    if inputs.any(|input| input == output) {
        let cause =
            "this command reads that file, so not even --force replaces it; write elsewhere";
        return Err(Error::writing(path, cause));
    }
    Ok(())
}
