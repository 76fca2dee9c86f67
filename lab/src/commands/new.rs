//! `framelab new`.

use std::path::PathBuf;

use framelab_study::Error;

use super::list::hook_points;
use crate::files::PendingFile;
use crate::output::print;

/// Make a folder with a scenario and a Lua mod to start from
#[derive(clap::Args)]
#[command(after_help = "Example:\n  framelab new mine && framelab run mine/scenario.ron")]
pub(crate) struct Args {
    /// The folder. No file that is in it already is replaced
    dir: PathBuf,
}

pub(crate) fn execute(args: &Args) -> Result<(), Error> {
    let definitions = framelab_script::definitions(&hook_points()?);
    let files = [
        ("scenario.ron", include_str!("../../starter/scenario.ron")),
        ("my_mod.lua", include_str!("../../starter/my_mod.lua")),
        ("framelab.d.lua", &definitions),
        (".luarc.json", include_str!("../../starter/luarc.json")),
    ]
    .map(|(name, text)| (args.dir.join(name), text));
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Error::input(path.display(), "it exists already; name another folder"));
    }
    for (path, text) in &files {
        PendingFile::create(path)?.finish_with(text.as_bytes())?;
    }
    let [scenario, own_mod] = [&files[0].0, &files[1].0].map(|path| path.display().to_string());
    let scene = framelab_study::words::shell_word(&scenario);
    print(&format!(
        "Made {scenario} and {own_mod}, with definitions for your editor. Next:\n\n  \
         framelab run {scene}        what the mod costs\n  \
         framelab compare {scene}    which fix is worth making\n  \
         framelab play {scene}       watch it; saving the mod reloads it\n"
    ))
}
